#include "game/ui/lab/turn_chart.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/lab/network_map.hpp"
#include "game/ui/overlay/readouts.hpp"

namespace cohort::game {
namespace {

using readout::px;

constexpr double kTurnsShown = 7;
constexpr float kNowShare = 0.88f;

/// Where times and seats lie in the chart.
struct ChartScale {
    Rect area;
    net::Time now;
    float px_per_ms;
    float lane_height;
    std::size_t lanes;

    [[nodiscard]] float x(net::Time time) const {
        return area.x + area.width * kNowShare +
               static_cast<float>(net::to_ms(time - now)) * px_per_ms;
    }
    [[nodiscard]] float y(net::Seat seat) const {
        const float share =
            static_cast<float>(net::number_of(seat) - 1) / static_cast<float>(lanes - 1);
        return std::round(area.y + lane_height / 2 + share * (area.height - lane_height));
    }
};

std::pair<std::string, Pixel> look_of(const ActivitySpan& span, bool followed) {
    switch (span.kind) {
    case ActivitySpan::Kind::Turn:
        return {std::to_string(span.turn),
                followed ? 0xff1c7c48 : (span.turn % 2 == 0 ? 0xff344458 : 0xff40546c)};
    case ActivitySpan::Kind::Stall:
        return {tr("stalled"), 0xffb03828};
    case ActivitySpan::Kind::Joining:
        return {tr("joining"), 0xff9c7420};
    case ActivitySpan::Kind::Down:
        break;
    }
    return {tr("down"), 0xff282c34};
}

void draw_lane(const Lab& lab, const LabNode& node, const ChartScale& scale) {
    const auto& trace = lab.trace();
    const float top = scale.y(node.seat) - scale.lane_height / 2;
    for (std::size_t i = 0; i < node.spans.size(); ++i) {
        const ActivitySpan& span = node.spans[i];
        const float left = std::max(scale.x(span.since), scale.area.x);
        const float right =
            scale.x(i + 1 < node.spans.size() ? node.spans[i + 1].since : scale.now);
        if (right < left) {
            continue;
        }
        const auto [label, colour] =
            look_of(span, trace && trace->sent && span.turn == trace->stamp);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {left, top}, {std::max(right - 1, left + 2), top + scale.lane_height},
            imgui_colour(colour));
        const bool newest = i + 1 == node.spans.size();
        if (newest || readout::width_of(label) + px(5) < right - left) {
            readout::text_at({left + px(4), top}, label, readout::kPlain);
        }
    }
}

/// Returns how far the mouse is from it.
float draw_hop(const Hop& hop, const ChartScale& scale, Point mouse, const Wording& wording) {
    const float edge = (hop.to > hop.from ? 1.0f : -1.0f) * scale.lane_height / 2;
    const Point from{scale.x(hop.sent), scale.y(hop.from) + edge};
    const Point to{scale.x(hop.arrives), scale.y(hop.to) - edge};
    const double trip_ms = net::to_ms(hop.arrives - hop.sent);
    const double gone_ms = net::to_ms(std::min(scale.now, hop.ends) - hop.sent);
    const Point head = from + (to - from) * static_cast<float>(trip_ms > 0 ? gone_ms / trip_ms : 1);
    const bool flying = scale.now < hop.ends;
    const Pixel colour = hop_colour(hop, wording);
    const auto line = [](Point a, Point b, Pixel stroke, float width) {
        ImGui::GetWindowDrawList()->AddLine({a.x, a.y}, {b.x, b.y}, imgui_colour(stroke), width);
    };
    line(from, head, hop.followed || flying ? colour : colour & 0x90ffffff,
         hop.followed ? px(2.5f) : 1);
    if (flying) {
        line(head, to, colour & 0x40ffffff, 1);
        ImGui::GetWindowDrawList()->AddCircleFilled({head.x, head.y}, px(3.5f),
                                                    imgui_colour(colour));
    } else if (hop.fate != Hop::Fate::Travels) {
        draw_cross(head, px(3), readout::kBad);
    }
    return distance_to_segment(mouse, from, flying ? to : head);
}

void draw_time_ruler(const ChartScale& scale) {
    const float ruler_ms = readout::round_top(px(50) / scale.px_per_ms);
    const std::string label = fmt::format("{:.0f} ms", ruler_ms);
    const Point end = scale.area.bottom_right();
    const float left = end.x - ruler_ms * scale.px_per_ms;
    const float y = scale.area.y - px(10);
    ImGui::GetWindowDrawList()->AddRectFilled({left, y}, {end.x, y + 2},
                                              imgui_colour(readout::kFaint));
    readout::text_at({left - readout::width_of(label) - px(5), y - ImGui::GetTextLineHeight() / 2},
                     label, readout::kFaint);
}

} // namespace

void draw_turn_chart(Lab& lab, const Wording& wording) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    ImGui::Dummy(size);
    const bool hovered = ImGui::IsItemHovered();
    const Point mouse{ImGui::GetMousePos().x, ImGui::GetMousePos().y};

    net::Duration turn = 2 * net::kTickLength;
    for (const LabNode& node : lab.nodes()) {
        turn = std::max(turn, node.status.pace.turn);
    }
    const Rect area{corner.x + px(50), corner.y + px(2), std::max(size.x - px(50), 1.0f),
                    size.y - px(4)};
    const ChartScale scale{area, lab.now(),
                           area.width / static_cast<float>(net::to_ms(turn) * kTurnsShown),
                           ImGui::GetTextLineHeight(), lab.nodes().size()};
    for (const LabNode& node : lab.nodes()) {
        readout::text_at({corner.x, scale.y(node.seat) - scale.lane_height / 2},
                         wording.name(node.seat), wording.colour(node.seat));
    }
    draw_time_ruler(scale);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({area.x, corner.y}, {area.x + area.width, corner.y + size.y}, true);
    const float now = std::round(scale.x(lab.now()));
    list.AddRectFilled({now, area.y}, {now + 1, area.y + area.height},
                       imgui_colour(readout::kRule));
    const Hop* nearest = nullptr;
    float least = px(5);
    for (const Hop& hop : lab.hops()) {
        const float distance =
            scale.x(hop.arrives) >= area.x ? draw_hop(hop, scale, mouse, wording) : least;
        if (hovered && distance < least) {
            least = distance;
            nearest = &hop;
        }
    }
    for (const LabNode& node : lab.nodes()) {
        draw_lane(lab, node, scale);
    }
    if (const auto& trace = lab.trace()) {
        list.AddCircleFilled({scale.x(trace->given), scale.y(trace->seat)}, px(5),
                             imgui_colour(kFollowedColour));
    }
    list.PopClipRect();
    if (nearest != nullptr) {
        offer_hop(lab, *nearest, wording);
    }
}

} // namespace cohort::game
