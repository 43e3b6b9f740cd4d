#include "game/ui/lab/network_map.hpp"

#include <numbers>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/overlay/readouts.hpp"

namespace cohort::game {
namespace {

using readout::px;

/// One direction of a link, as it is drawn.
struct Wire {
    net::Seat from;
    net::Seat to;
    Point start;
    Point end;
};

Point node_place(Rect area, net::Seat seat, std::size_t peers) {
    // The first is at the top left, and the rest follow clockwise.
    const float turn = 2 * std::numbers::pi_v<float> / static_cast<float>(peers);
    const float angle = turn * (static_cast<float>(net::number_of(seat)) - 1.5f);
    const Point way{std::sin(angle), -std::cos(angle)};
    const Point corner{std::round(way.x * 1.1f),
                       way.y < -0.1f ? -1.0f : (way.y > 0.1f ? 1.0f : 0.0f)};
    return area.centre() +
           Point{corner.x * (area.width / 2 - px(34)), corner.y * (area.height / 2 - px(22))};
}

Wire wire_between(Rect area, net::Seat from, net::Seat to, std::size_t peers) {
    const Point a = node_place(area, from, peers);
    const Point b = node_place(area, to, peers);
    const Point along = (b - a) * (1 / std::max(length(b - a), 1.0f));
    const Point aside = Point{-along.y, along.x} * px(6);
    const Point clear{along.x * px(32), along.y * px(20)};
    return {from, to, a + clear + aside, b - clear + aside};
}

void draw_wire(const Wire& wire, bool cut, bool hovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = imgui_colour(hovered ? readout::kPlain : (cut ? 0xff883830 : 0xff586678));
    const Point back =
        (wire.start - wire.end) * (px(7) / std::max(length(wire.end - wire.start), 1.0f));
    const Point wing = wire.end + back + Point{back.y, -back.x} * 0.6f;
    list.AddLine({wire.start.x, wire.start.y}, {wire.end.x, wire.end.y}, colour, px(1.5f));
    list.AddLine({wire.end.x, wire.end.y}, {wing.x, wing.y}, colour, px(1.5f));
    if (cut) {
        draw_cross((wire.start + wire.end) * 0.5f, px(5), readout::kBad);
    }
}

void draw_node(const LabNode& node, Point at, const Wording& wording) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string& name = wording.name(node.seat);
    const Point half{std::max(readout::width_of(name) / 2 + px(5), px(22)), px(12)};
    const Pixel colour = node.alive() ? wording.colour(node.seat) : readout::kRule;
    list.AddRectFilled({at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y},
                       imgui_colour(colour), px(4));
    readout::text_at({at.x - readout::width_of(name) / 2, at.y - ImGui::GetTextLineHeight() / 2},
                     name, readout::kWell);
}

/// Draws the datagrams in flight, and returns the one under the mouse.
const Hop* draw_datagrams(const Lab& lab, Rect area, Point mouse, const Wording& wording) {
    const Hop* hovered = nullptr;
    float nearest = px(7);
    for (const Hop& hop : lab.hops()) {
        if (lab.now() >= hop.arrives) {
            continue;
        }
        const Wire wire = wire_between(area, hop.from, hop.to, lab.nodes().size());
        const auto share = static_cast<float>(net::to_ms(std::min(lab.now(), hop.ends) - hop.sent) /
                                              net::to_ms(hop.arrives - hop.sent));
        const Point at = wire.start + (wire.end - wire.start) * share;
        if (hop.fate != Hop::Fate::Travels && lab.now() >= hop.ends) {
            draw_cross(at, px(3.5f), readout::kBad);
            continue;
        }
        ImGui::GetWindowDrawList()->AddCircleFilled({at.x, at.y}, px(hop.followed ? 5.5f : 4),
                                                    imgui_colour(hop_colour(hop, wording)));
        if (length(at - mouse) < nearest) {
            nearest = length(at - mouse);
            hovered = &hop;
        }
    }
    return hovered;
}

void offer_wire(Lab& lab, const Wire& wire, const Wording& wording) {
    const bool cut = lab.is_cut(wire.from, wire.to);
    readout::tooltip(
        tr("{} to {}", wording.name(wire.from), wording.name(wire.to)) + "\n" +
        (cut ? tr("Click to mend both directions, or right-click for this one alone.")
             : tr("Click to cut both directions, or right-click for this one alone.")));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        lab.set_cut(wire.to, wire.from, !cut);
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
        ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        lab.set_cut(wire.from, wire.to, !cut);
    }
}

} // namespace

Pixel hop_colour(const Hop& hop, const Wording& wording) {
    return hop.followed ? kFollowedColour : wording.colour(hop.from);
}

void offer_hop(Lab& lab, const Hop& hop, const Wording& wording) {
    std::string words = tr("{} to {}", wording.name(hop.from), wording.name(hop.to)) + ": " +
                        tr("{} bytes, {:.0f} ms", hop.bytes, net::to_ms(hop.arrives - hop.sent));
    if (hop.followed) {
        words += std::string{"\n"} + tr("It carries the command that you are following.");
    }
    if (hop.fate != Hop::Fate::Travels) {
        words += std::string{"\n"} +
                 tr("It is lost. The next datagram repeats all that is not yet acked.");
    } else if (lab.now() < hop.arrives) {
        words += std::string{"\n"} + tr("Click to drop it.");
    }
    readout::tooltip(words);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        lab.drop(hop.id);
    }
}

void draw_cross(Point centre, float radius, Pixel colour) {
    for (const float slope : {radius, -radius}) {
        ImGui::GetWindowDrawList()->AddLine({centre.x - radius, centre.y - slope},
                                            {centre.x + radius, centre.y + slope},
                                            imgui_colour(colour), px(2));
    }
}

float distance_to_segment(Point point, Point from, Point to) {
    const Point way = to - from;
    const Point offset = point - from;
    const float share =
        (offset.x * way.x + offset.y * way.y) / std::max(way.x * way.x + way.y * way.y, 1e-6f);
    return length(offset - way * std::clamp(share, 0.0f, 1.0f));
}

void draw_network_map(Lab& lab, const Wording& wording, bool clock_races) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    const Rect area{corner.x, corner.y, size.x, size.y};
    ImGui::Dummy(size);
    const Point mouse = ImGui::IsItemHovered()
                            ? Point{ImGui::GetMousePos().x, ImGui::GetMousePos().y}
                            : Point{-1e6f, -1e6f};

    std::optional<Wire> hovered_wire;
    for (const LabNode& from : lab.nodes()) {
        for (const LabNode& to : lab.nodes()) {
            if (from.seat != to.seat) {
                const Wire wire = wire_between(area, from.seat, to.seat, lab.nodes().size());
                const bool hovered =
                    !hovered_wire && distance_to_segment(mouse, wire.start, wire.end) <= px(6.5f);
                hovered_wire = hovered ? wire : hovered_wire;
                draw_wire(wire, lab.is_cut(from.seat, to.seat), hovered);
            }
        }
    }
    const Hop* hovered_hop = draw_datagrams(lab, area, mouse, wording);
    for (const LabNode& node : lab.nodes()) {
        draw_node(node, node_place(area, node.seat, lab.nodes().size()), wording);
    }
    // While datagrams race past, a click is meant for the link.
    if (hovered_hop != nullptr && !clock_races) {
        offer_hop(lab, *hovered_hop, wording);
    } else if (hovered_wire) {
        offer_wire(lab, *hovered_wire, wording);
    }
}

} // namespace cohort::game
