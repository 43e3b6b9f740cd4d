#include "game/ui/lab/station_panel.hpp"

#include "game/base/text/text.hpp"
#include "game/platform/fonts.hpp"
#include "game/ui/lab/buttons.hpp"
#include "game/ui/lab/meadow.hpp"
#include "game/ui/overlay/readouts.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

using readout::px;

/// The closest zoom that shows all of the ground on which the soldiers march.
int fitting_zoom_step(Rect area) {
    constexpr float kMarchingTiles = 2 * kMeadowRadiusTiles + 0.5f;
    int step = 0;
    while (step + 1 < std::ssize(kZoomSteps) &&
           2 * kMarchingTiles * kHalfTileWidthPx * kZoomSteps[step + 1] <=
               std::min(area.width, area.height * 1.6f)) {
        ++step;
    }
    return step;
}

void draw_station_title(const Lab& lab, const LabStation& station, const Wording& wording) {
    ImGui::PushFont(font(Font::Bold));
    readout::text(wording.name(station.seat), wording.colour(station.seat));
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
    readout::text(tr("turn {}", station.spells.back().kind == Spell::Kind::Turn
                                    ? station.spells.back().turn
                                    : std::max(station.status.turn, 1U) - 1));
    const std::optional<bool> agrees =
        station.alive() ? lab.hash_agrees(station.seat) : std::nullopt;
    const std::string hash =
        (agrees == false ? "≠ " : "") + tr("hash {}", short_hash(station.frame.hash));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - readout::width_of(hash));
    readout::text(hash, agrees ? (*agrees ? readout::kGood : readout::kBad) : readout::kFaint);
    readout::explain(tr("A fingerprint of this peer's whole world at tick {}. It is green while "
                        "another peer's was the same.",
                        station.frame.hash_tick));
}

void draw_trouble(const LabStation& station, const Wording& wording, Rect area) {
    std::string words = station.peer ? wording.trouble(station.status) : tr("crashed");
    if (const auto finish = station.peer ? station.peer->finish() : std::nullopt;
        finish && finish->failed) {
        words = finish->message;
    }
    if (words.empty()) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float margin = px(8);
    words = wrap_text(words, ImGui::GetFont(), area.width - 2 * margin);
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const bool absent = !station.alive() || station.status.phase != net::Phase::Playing;
    list.AddRectFilled({area.x, area.y},
                       {area.x + area.width, area.y + (absent ? area.height : size.y + margin)},
                       imgui_colour(absent ? 0xc00e1218 : 0xe0902c20));
    const ImVec2 at{area.centre().x - size.x / 2,
                    absent ? area.centre().y - size.y / 2 : area.y + margin / 2};
    list.AddText(at, IM_COL32_WHITE, words.c_str());
}

void draw_harm_buttons(Lab& lab, const LabStation& station) {
    if (!station.alive()) {
        if (small_button(tr("Restart"))) {
            lab.restart(station.seat);
        }
        readout::explain(
            tr("Start a new process for this player. It asks the others for its seat back."));
        return;
    }
    const bool crashed = small_button(tr("Crash"));
    readout::explain(tr("End this peer without a goodbye."));
    ImGui::SameLine();
    if (station.status.without_majority_for) {
        if (small_button(tr("Go on alone"))) {
            station.peer->continue_alone();
        }
        readout::explain(tr("Stop waiting, and split off a match of its own."));
    } else {
        if (small_button(tr("Corrupt"))) {
            lab.corrupt(station.seat);
        }
        readout::explain(tr("Change something in this peer's world behind the simulation's back."));
    }
    if (crashed) {
        lab.crash(station.seat);
    }
}

} // namespace

StationPanel::StationPanel(Art& art, net::Seat seat)
    : seat_{seat}, camera_{kMeadowSideTiles, kMeadowSideTiles}, painter_{art} {}

StationPanel::Outcome StationPanel::draw(Lab& lab, const Wording& wording, float frame_ms,
                                         bool overlay_open) {
    const LabStation& station = lab.station(seat_);
    overlay_.record(station.status, station.frame, frame_ms,
                    net::to_ms(lab.now().time_since_epoch()) / 1000);
    draw_station_title(lab, station, wording);

    Outcome outcome;
    outcome.ordered = draw_world(
        lab, wording, ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing());
    draw_harm_buttons(lab, station);
    ImGui::SameLine();
    ImGui::BeginDisabled(!station.peer);
    outcome.toggled_overlay = ui::checkbox(tr("Overlay"), overlay_open);
    ImGui::EndDisabled();
    return outcome;
}

bool StationPanel::draw_world(Lab& lab, const Wording& wording, float height) {
    const LabStation& station = lab.station(seat_);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    camera_.set_viewport({corner.x, corner.y, std::max(ImGui::GetContentRegionAvail().x, 1.0f),
                          std::max(height, 1.0f)});
    const Rect area = camera_.viewport();
    camera_.set_zoom_step(fitting_zoom_step(area));
    ImGui::InvisibleButton("world", {area.width, area.height});
    const bool ordered = (ImGui::IsItemClicked(ImGuiMouseButton_Left) ||
                          ImGui::IsItemClicked(ImGuiMouseButton_Right)) &&
                         station.alive() && station.status.phase == net::Phase::Playing;
    if (ordered) {
        const WorldPoint place =
            camera_.on_map(camera_.to_world({ImGui::GetMousePos().x, ImGui::GetMousePos().y}));
        lab.order(seat_, world_vec(place));
        marker_ = OrderMarker{.place = place};
    }

    Decorations decorations;
    if (station.frame.view) {
        decorations.selected_units = march_command(*station.frame.view, {}).units;
    }
    if (marker_) {
        decorations.markers = {*marker_};
        marker_->age_seconds += ImGui::GetIO().DeltaTime;
    }
    painter_.paint(*ImGui::GetWindowDrawList(), camera_, station.frame, decorations);
    draw_trouble(station, wording, area);
    return ordered;
}

void StationPanel::draw_overlay(const Lab& lab, Rect room) {
    if (const LabStation& station = lab.station(seat_); station.peer) {
        overlay_.draw(*station.peer, station.status, station.frame, room);
    }
}

} // namespace cohort::game
