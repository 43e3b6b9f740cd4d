#pragma once

#include "game/platform/geometry.hpp"
#include "game/ui/lab/lab.hpp"
#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// Fills the rest of the ImGui window with the peers, their links and the datagrams on them. A
/// click cuts or mends a link, or drops a datagram if the clock is slow enough to aim at one.
void draw_network_map(Lab& lab, const Wording& wording, bool clock_races);

/// A datagram's colour here and in the chart: the followed command's stand out.
[[nodiscard]] Pixel hop_colour(const Hop& hop, const Wording& wording);
/// Says what a datagram is while the mouse is on it, and drops it on a click.
void offer_hop(Lab& lab, const Hop& hop, const Wording& wording);
void draw_cross(Point centre, float radius, Pixel colour);
[[nodiscard]] float distance_to_segment(Point point, Point from, Point to);

inline constexpr Pixel kFollowedColour = 0xff50ff90;

} // namespace cohort::game
