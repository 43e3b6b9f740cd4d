#include "game/ui/lab/node_panel.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/platform/fonts.hpp"
#include "game/ui/lab/buttons.hpp"
#include "game/ui/lab/lab_map.hpp"
#include "game/ui/overlay/readouts.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

using readout::px;

/// The closest zoom that shows all of the ground on which the soldiers march.
int fitting_zoom_step(Rect area) {
    constexpr float kMarchingTiles = 2 * kClearingRadiusTiles + 0.5f;
    int step = 0;
    while (step + 1 < std::ssize(kZoomSteps) &&
           2 * kMarchingTiles * kHalfTileWidthPx * kZoomSteps[step + 1] <=
               std::min(area.width, area.height * 1.6f)) {
        ++step;
    }
    return step;
}

void draw_node_title(const Lab& lab, const LabNode& node, const Wording& wording) {
    ImGui::PushFont(font(Font::Bold));
    readout::text(wording.name(node.seat), wording.colour(node.seat));
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
    readout::text(tr("turn {}", node.spans.back().kind == ActivitySpan::Kind::Turn
                                    ? node.spans.back().turn
                                    : std::max(node.status.turn, 1U) - 1));
    const std::optional<bool> agrees = node.alive() ? lab.hash_agrees(node.seat) : std::nullopt;
    const std::string hash =
        (agrees == false ? "≠ " : "") + tr("hash {}", short_hash(node.frame.hash));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - readout::width_of(hash));
    readout::text(hash, agrees ? (*agrees ? readout::kGood : readout::kBad) : readout::kFaint);
    readout::explain(tr("A fingerprint of this peer's whole world at tick {}. It is green while "
                        "another peer's was the same.",
                        node.frame.hash_tick));
}

void draw_trouble(const LabNode& node, const Wording& wording, Rect area) {
    std::string words = node.peer ? wording.trouble(node.status) : tr("crashed");
    if (const auto finish = node.peer ? node.peer->finish() : std::nullopt;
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
    const bool absent = !node.alive() || node.status.phase != net::Phase::Playing;
    list.AddRectFilled({area.x, area.y},
                       {area.x + area.width, area.y + (absent ? area.height : size.y + margin)},
                       imgui_colour(absent ? 0xc00e1218 : 0xe0902c20));
    const ImVec2 at{area.centre().x - size.x / 2,
                    absent ? area.centre().y - size.y / 2 : area.y + margin / 2};
    list.AddText(at, IM_COL32_WHITE, words.c_str());
}

void draw_harm_buttons(Lab& lab, const LabNode& node) {
    if (!node.alive()) {
        if (small_button(tr("Restart"))) {
            lab.restart(node.seat);
        }
        readout::explain(
            tr("Start a new process for this player. It asks the others for its seat back."));
        return;
    }
    const bool crashed = small_button(tr("Crash"));
    readout::explain(tr("End this peer without a goodbye."));
    ImGui::SameLine();
    if (node.status.without_majority_for) {
        if (small_button(tr("Go on alone"))) {
            node.peer->continue_alone();
        }
        readout::explain(tr("Stop waiting, and split off a match of its own."));
    } else {
        if (small_button(tr("Desync"))) {
            lab.corrupt(node.seat);
        }
        readout::explain(tr("Change something in this peer's world behind the simulation's back."));
    }
    if (crashed) {
        lab.crash(node.seat);
    }
}

} // namespace

NodePanel::NodePanel(Art& art, net::Seat seat)
    : seat_{seat}, camera_{kLabMapSideTiles, kLabMapSideTiles}, painter_{art} {}

NodePanel::Outcome NodePanel::draw(Lab& lab, const Wording& wording, float frame_ms,
                                   bool overlay_open) {
    const LabNode& node = lab.node(seat_);
    overlay_.record(node.status, node.frame, frame_ms,
                    net::to_ms(lab.now().time_since_epoch()) / 1000);
    draw_node_title(lab, node, wording);

    Outcome outcome;
    outcome.ordered = draw_world(
        lab, wording, ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing());
    draw_harm_buttons(lab, node);
    ImGui::SameLine();
    ImGui::BeginDisabled(!node.peer);
    outcome.toggled_overlay = ui::checkbox(tr("Overlay"), overlay_open);
    ImGui::EndDisabled();
    return outcome;
}

bool NodePanel::draw_world(Lab& lab, const Wording& wording, float height) {
    const LabNode& node = lab.node(seat_);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    camera_.set_viewport({corner.x, corner.y, std::max(ImGui::GetContentRegionAvail().x, 1.0f),
                          std::max(height, 1.0f)});
    const Rect area = camera_.viewport();
    camera_.set_zoom_step(fitting_zoom_step(area));
    ImGui::InvisibleButton("world", {area.width, area.height});
    const bool ordered = (ImGui::IsItemClicked(ImGuiMouseButton_Left) ||
                          ImGui::IsItemClicked(ImGuiMouseButton_Right)) &&
                         node.alive() && node.status.phase == net::Phase::Playing;
    if (ordered) {
        const WorldPoint place =
            camera_.on_map(camera_.to_world({ImGui::GetMousePos().x, ImGui::GetMousePos().y}));
        lab.order(seat_, world_vec(place));
        marker_ = OrderMarker{.place = place};
    }

    Decorations decorations;
    if (node.frame.view) {
        decorations.selected_units = march_command(*node.frame.view, {}).units;
    }
    if (marker_) {
        decorations.markers = {*marker_};
        marker_->age_seconds += ImGui::GetIO().DeltaTime;
    }
    painter_.paint(*ImGui::GetWindowDrawList(), camera_, node.frame, decorations);
    draw_trouble(node, wording, area);
    return ordered;
}

void NodePanel::draw_overlay(const Lab& lab, Rect room) {
    if (const LabNode& node = lab.node(seat_); node.peer) {
        overlay_.draw(*node.peer, node.status, node.frame, room);
    }
}

} // namespace cohort::game
