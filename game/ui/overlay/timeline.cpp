#include "game/ui/overlay/timeline.hpp"

#include <algorithm>
#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/overlay/readouts.hpp"

namespace cohort::game {
namespace {

using readout::px;

constexpr net::TurnNumber kTurnsBetweenLabels = 20;

const char* meaning_of(TimelineCell cell) {
    switch (cell) {
    case TimelineCell::OnTime:
        return tr("on time");
    case TimelineCell::Late:
        return tr("late");
    case TimelineCell::Missing:
        return tr("missing");
    case TimelineCell::Early:
        return tr("here early");
    case TimelineCell::NotDue:
        return tr("not due yet");
    case TimelineCell::Absent:
        break;
    }
    return tr("absent");
}

/// Trouble is taller as well as of another colour, for those who cannot tell the colours apart.
void draw_cell(ImDrawList& list, ImVec2 low, ImVec2 high, TimelineCell cell) {
    constexpr std::array<Pixel, 6> kColours{readout::kRule, readout::kGood,   readout::kLate,
                                            readout::kBad,  readout::kAccent, readout::kRule};
    constexpr std::array kInsets{0.46f, 0.22f, 0.0f, 0.0f, 0.22f, 0.22f};
    const auto index = static_cast<std::size_t>(cell);
    const float inset = std::floor((high.y - low.y) * kInsets[index]);
    list.AddRectFilled({low.x, low.y + inset}, {high.x, high.y - inset},
                       imgui_colour(kColours[index]));
    if (cell == TimelineCell::Missing) {
        list.AddRectFilled({low.x + 2, low.y + 2}, {high.x - 2, high.y - 2},
                           imgui_colour(readout::kWell));
    }
}

void draw_command_mark(ImDrawList& list, ImVec2 low, ImVec2 high) {
    const ImVec2 centre{(low.x + high.x) / 2, (low.y + high.y) / 2};
    list.AddRectFilled({centre.x - px(1.5f), centre.y - px(1.5f)},
                       {centre.x + px(1.5f), centre.y + px(1.5f)}, IM_COL32_WHITE);
}

void draw_legend() {
    readout::heading(
        tr("Turns"),
        tr("At the end of each turn every player sends the others a bundle of commands, empty or "
           "not, for a later turn. A turn runs only when everyone's bundle is here; until then the "
           "match stalls. The white line is now."));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto key = [&](TimelineCell cell, const char* meaning) {
        ImGui::SameLine(0, px(14));
        ImGui::Dummy({px(7), ImGui::GetTextLineHeight()});
        draw_cell(list, {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + 2},
                  {ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y - 1}, cell);
        const std::pair corners{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        ImGui::SameLine(0, px(4));
        readout::text(meaning, readout::kFaint);
        return corners;
    };
    for (const TimelineCell cell :
         {TimelineCell::OnTime, TimelineCell::Late, TimelineCell::Missing, TimelineCell::Early}) {
        key(cell, meaning_of(cell));
    }
    const auto [low, high] = key(TimelineCell::OnTime, tr("with commands"));
    draw_command_mark(list, low, high);
}

net::SeatSet seats_shown(const net::SessionStatus& status) {
    net::SeatSet seats = status.members;
    seats.set(status.seat);
    for (const net::PeerStatus& peer : status.peers) {
        seats.set(peer.seat);
    }
    return seats;
}

void explain_turn(const net::SessionStatus& status, const net::TimelineTurn& turn,
                  const Wording& wording) {
    std::string words = tr("Turn {}", turn.turn);
    if (turn.stalled > net::Duration{}) {
        words += "\n" + tr("Stalled for {:.0f} ms", net::to_ms(turn.stalled));
    }
    for (const net::Seat seat : seats_shown(status)) {
        words += "\n" + wording.name(seat) + ": " + meaning_of(timeline_cell(status, turn, seat));
        if (turn.commands[seat] > 0) {
            words += tr(", ") + tr("commands: {}", turn.commands[seat]);
        }
    }
    readout::tooltip(words);
}

} // namespace

TimelineCell timeline_cell(const net::SessionStatus& status, const net::TimelineTurn& turn,
                           net::Seat seat) {
    switch (turn.bundles[seat]) {
    case net::BundleState::OnTime:
        return turn.executed ? TimelineCell::OnTime : TimelineCell::Early;
    case net::BundleState::Late:
        return TimelineCell::Late;
    case net::BundleState::Missing:
        return turn.executed || (status.waiting && turn.turn == status.turn) ? TimelineCell::Missing
                                                                             : TimelineCell::NotDue;
    case net::BundleState::NotMember:
        break;
    }
    return TimelineCell::Absent;
}

void draw_timeline(const net::SessionStatus& status, const Wording& wording) {
    draw_legend();
    const net::SeatSet seats = seats_shown(status);
    const float row = ImGui::GetTextLineHeight() - px(2);
    const float column = std::round(px(8));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 low{corner.x + std::round(px(84)), corner.y};
    const ImVec2 high{corner.x + ImGui::GetContentRegionAvail().x,
                      low.y + row * static_cast<float>(seats.size())};
    ImGui::Dummy({high.x - corner.x, high.y - low.y + row});
    const bool hovered = ImGui::IsItemHovered();
    const float now = high.x - column * static_cast<float>(status.pace.delay + 3);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, imgui_colour(readout::kWell));
    list.PushClipRect(corner, {low.x - px(4), high.y + row}, true);
    float y = low.y;
    for (const net::Seat seat : seats) {
        readout::text_at({corner.x, y - px(1)}, wording.name(seat), wording.colour(seat));
        y += row;
    }
    list.PopClipRect();

    list.PushClipRect(low, {high.x, high.y + row}, true);
    for (const net::TimelineTurn& turn : status.timeline) {
        const float x = now + column * static_cast<float>(std::int64_t{turn.turn} - status.turn);
        if (x + column < low.x) {
            continue;
        }
        y = low.y;
        for (const net::Seat seat : seats) {
            const ImVec2 from{x + 1, y + 1};
            const ImVec2 to{x + column, y + row - 1};
            draw_cell(list, from, to, timeline_cell(status, turn, seat));
            if (turn.commands[seat] > 0) {
                draw_command_mark(list, from, to);
            }
            y += row;
        }
        if (turn.turn % kTurnsBetweenLabels == 0) {
            list.AddRectFilled({x, high.y}, {x + 1, high.y + px(6)}, imgui_colour(readout::kFaint));
            readout::text_at({x + px(3), high.y - px(1)}, std::to_string(turn.turn),
                             readout::kFaint);
        }
        if (const float mouse = ImGui::GetMousePos().x;
            hovered && mouse >= x && mouse < x + column) {
            explain_turn(status, turn, wording);
        }
    }
    list.AddRectFilled({now, low.y}, {now + 1, high.y}, IM_COL32_WHITE);
    list.PopClipRect();
}

} // namespace cohort::game
