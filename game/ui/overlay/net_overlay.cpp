#include "game/ui/overlay/net_overlay.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/overlay/peer_table.hpp"
#include "game/ui/overlay/readouts.hpp"
#include "game/ui/overlay/timeline.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kListLines = 4;
constexpr std::size_t kCommandsAcross = 12;

float share_of_width(int parts) {
    const auto count = static_cast<float>(parts);
    return std::floor(
        (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (count - 1)) / count);
}

float recent_mean(std::span<const float> values) {
    const auto recent = values.last(std::min<std::size_t>(values.size(), 10));
    return recent.empty() ? 0
                          : std::accumulate(recent.begin(), recent.end(), 0.0f) /
                                static_cast<float>(recent.size());
}

void draw_facts(const net::SessionStatus& status, const Frame& frame) {
    const auto fact = [](const std::string& words, const std::string& explanation) {
        readout::text(words, readout::kFaint);
        readout::explain(explanation);
        ImGui::SameLine(0, readout::px(14));
    };
    fact(
        status.pinned ? tr("Pace pinned") : tr("Pace auto"),
        status.star
            ? tr("A turn lasts {:.0f} ms, and your commands run about {} turns after the one in "
                 "which you give them. In a star that depends on your own link alone.",
                 net::to_ms(status.pace.turn), status.pace.delay)
            : tr("A turn lasts {:.0f} ms, and a command runs {} turns after the one in which it is "
                 "given. Auto makes turns as short as the worst link allows.",
                 net::to_ms(status.pace.turn), status.pace.delay));
    fact(tr("Clock {:+.1f}%", status.clock_nudge * 100),
         tr("How much faster this peer runs its turns, to stay in phase with the others."));
    fact(tr("Hash {} at tick {}", short_hash(frame.hash), frame.hash_tick),
         tr("A fingerprint of the whole world. Peers compare theirs, and one that differs is "
            "repaired."));
    fact(tr("Desyncs {}, repairs {}", status.desyncs, status.repairs),
         tr("Anyone's desyncs, and repairs of this peer's own world."));
    const net::DropCounts& bad = status.dropped;
    fact(tr("Refused {}", bad.malformed + bad.replayed + bad.unauthenticated + bad.oversized),
         tr("Datagrams thrown away: {} malformed, {} replayed, {} unauthenticated, {} oversized.",
            bad.malformed, bad.replayed, bad.unauthenticated, bad.oversized));
    ImGui::NewLine();
}

void draw_star(const net::StarStatus& star, const Wording& wording) {
    readout::heading(tr("Star"),
                     tr("A hub closes each turn on its own clock, and puts late commands into the "
                        "next. So a bad link delays only its own player."));
    ImGui::SameLine();
    const double loss = std::max(star.link.loss_in, star.link.loss_out);
    readout::text(tr("Hub: {}, {:.0f} ms away, {:.0f}% lost. Turns wait {:.0f} ms here, to ride "
                     "out jitter.",
                     wording.awaited({star.hub}), net::to_ms(star.link.rtt), loss * 100,
                     net::to_ms(star.jitter_buffer)),
                  readout::kFaint);
}

void draw_graphs(const net::SessionStatus& status, const History& history, const Wording& wording) {
    using readout::Curve;
    const float width = share_of_width(4);
    const auto milliseconds = [](double value) { return fmt::format("{:.0f} ms", value); };

    const Curve latency{status.latency.recent_ms, readout::kPlain};
    readout::graph({tr("Turn latency"),
                    status.latency.count > 0 ? milliseconds(recent_mean(latency.values)) : "",
                    tr("From giving a command to its running in the confirmed world, for each of "
                       "your last commands. Mean {:.0f} ms; 95% within {:.0f} ms.",
                       status.latency.mean_ms, status.latency.p95_ms),
                    100,
                    {&latency, 1},
                    kCommandsAcross},
                   width);

    std::vector<Curve> trips;
    float worst_trip = 0;
    for (const net::PeerStatus& peer : status.peers) {
        trips.push_back({history.peer(peer.seat).rtt_ms, wording.colour(peer.seat)});
        worst_trip = std::max(worst_trip, recent_mean(trips.back().values));
    }
    ImGui::SameLine();
    readout::graph(
        {tr("Round trip"), trips.empty() ? "" : milliseconds(worst_trip),
         status.star
             ? tr("To each peer by way of the hub, over the last twelve seconds.")
             : tr("To each peer, over the last twelve seconds. The worst one sets the pace."),
         20, trips},
        width);

    const Curve frames{history.frame_ms(), readout::kGood};
    ImGui::SameLine();
    readout::graph({tr("Frame time"),
                    fmt::format("{:.1f} ms", recent_mean(frames.values)),
                    tr("The slowest picture of each tenth of a second. Drawing holds up neither "
                       "the simulation nor the network."),
                    20,
                    {&frames, 1}},
                   width);

    const Curve corrections{history.correction_tiles(), readout::kLate};
    const float worst = corrections.values.empty() ? 0 : std::ranges::max(corrections.values);
    ImGui::SameLine();
    readout::graph({tr("Corrections"),
                    tr("{:.2f} tiles", worst),
                    tr("How far a rollback moved the worst-predicted of your units. Corrections "
                       "are blended in, so small ones go unseen."),
                    0.5f,
                    {&corrections, 1}},
                   width);
}

/// A scrolling list, newest first. `line` gives an entry's words and colour.
template <class Entry, class Line>
void draw_list(const char* id, const std::vector<Entry>& entries, ImVec2 size, Line line) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, imgui_colour(readout::kWell));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {readout::px(6), 0});
    ImGui::BeginChild(id, size);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries.size()), ImGui::GetTextLineHeight());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Entry& entry = entries[entries.size() - 1 - row];
            const auto [words, colour] = line(entry);
            readout::text(fmt::format(" {}", entry.turn), readout::kFaint);
            ImGui::SameLine();
            readout::text(words, colour);
            readout::explain(tr("Turn {}", entry.turn) + ": " + words);
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

Pixel colour_of(const net::TurnNote& note) {
    using Kind = net::TurnNote::Kind;
    if (note.kind == Kind::Joined || note.kind == Kind::Repaired) {
        return readout::kGood;
    }
    const bool grave = note.kind == Kind::Kicked || note.kind == Kind::Split ||
                       note.kind == Kind::Desynced || note.kind == Kind::BeyondRepair;
    return grave ? readout::kBad : readout::kPlain;
}

void draw_stalls_and_log(const net::SessionStatus& status, const Wording& wording) {
    const auto lines = std::clamp<std::size_t>(
        std::max(status.recent_stalls.size(), status.log.size()), 1, kListLines);
    const ImVec2 size{share_of_width(2),
                      ImGui::GetTextLineHeight() * static_cast<float>(lines) + 2};
    ImGui::BeginGroup();
    readout::heading(
        tr("Stalls: {}, {:.1f} s in all", status.stalls, net::to_ms(status.stalled) / 1000),
        tr("Turns that had to wait, for whom, and why. Longer turns help a slow link, but not a "
           "slow computer."));
    draw_list("stalls", status.recent_stalls, size, [&](const net::Stall& stall) {
        return std::pair{wording.stall(stall), readout::kLate};
    });
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::BeginGroup();
    readout::heading(
        tr("Kicks, rejoins, repairs and pace"),
        tr("These travel in the turns, so every peer meets each of them in the same one."));
    draw_list("log", status.log, size, [&](const net::LogEntry& entry) {
        return std::pair{wording.note(entry.note), colour_of(entry.note)};
    });
    ImGui::EndGroup();
}

void draw_prediction(const PredictionStatus& prediction) {
    readout::heading(tr("Prediction"),
                     tr("A copy of the world runs ahead with your pending commands, so that your "
                        "units answer at once. It is rolled back and rebuilt as turns are "
                        "confirmed, and changes only what is drawn."));
    ImGui::SameLine();
    readout::text(prediction.active ? tr("{} ticks ahead, {} rollbacks; the last corrected by "
                                         "{:.2f} tiles, {:.2f} at worst",
                                         prediction.lead_ticks, prediction.rollbacks,
                                         prediction.mean_correction, prediction.worst_correction)
                                    : tr("off"),
                  readout::kFaint);
}

void draw_faults(Match& match) {
    ImGui::AlignTextToFramePadding();
    readout::heading(tr("Faults"), tr("Spoil what this peer sends, on purpose, as --fault does."));
    ImGui::SameLine();
    ImGui::BeginDisabled(!match.networked());
    if (net::Faults faults = match.faults(); readout::fault_sliders(faults, readout::px(104))) {
        match.set_faults(faults);
    }
    ImGui::SameLine();
    if (ImGui::Button(tr("Desync"))) {
        match.corrupt();
    }
    readout::explain(tr("Corrupt this peer's world once, and watch it being repaired."));
    ImGui::EndDisabled();
}

} // namespace

void NetOverlay::record(const net::SessionStatus& status, const Frame& frame, float frame_ms) {
    record(status, frame, frame_ms, ImGui::GetTime());
}

void NetOverlay::record(const net::SessionStatus& status, const Frame& frame, float frame_ms,
                        double seconds) {
    history_.record(status, frame.prediction, frame_ms, seconds);
}

void NetOverlay::follow_drag() {
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_ = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive();
    }
    dragged_ = dragged_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const ImGuiIO& io = ImGui::GetIO();
    if (dragged_) {
        place_ = place_ + Point{io.MouseDelta.x, io.MouseDelta.y};
    }
    place_ = {std::max(std::min(place_.x, io.DisplaySize.x - ImGui::GetWindowWidth()), 0.0f),
              std::max(std::min(place_.y, io.DisplaySize.y - ImGui::GetWindowHeight()), 0.0f)};
}

void NetOverlay::draw(Match& match, const net::SessionStatus& status, const Frame& frame,
                      Rect room) {
    const readout::Style style;
    const Wording wording{frame};
    const float width = std::min(std::round(readout::px(kWidthPx)), room.width);
    if (std::exchange(room_, room) != room) {
        place_ = room.top_left();
    }
    ImGui::SetNextWindowPos({place_.x, place_.y});
    ImGui::SetNextWindowSizeConstraints({collapsed_ ? 0 : width, 0},
                                        {collapsed_ ? room.width : width, room.height});
    ImGui::Begin("net overlay", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    const bool toggled =
        ImGui::ArrowButton("collapse", collapsed_ ? ImGuiDir_Right : ImGuiDir_Down);
    ImGui::SameLine();
    readout::text(wording.summary(status));
    if (const std::string trouble = wording.trouble(status); !trouble.empty()) {
        ImGui::SameLine();
        readout::text(trouble, readout::kLate);
    }
    if (!collapsed_) {
        draw_facts(status, frame);
        if (status.star) {
            draw_star(*status.star, wording);
        }
        ImGui::Separator();
        draw_timeline(status, wording);
        draw_graphs(status, history_, wording);
        draw_peer_table(status, history_, wording);
        draw_stalls_and_log(status, wording);
        draw_prediction(frame.prediction);
        draw_faults(match);
    }
    follow_drag();
    ImGui::End();
    collapsed_ = collapsed_ != toggled;
}

} // namespace cohort::game
