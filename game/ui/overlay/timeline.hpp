#pragma once

#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// How the timeline shows one seat's bundle for one turn.
enum class TimelineCell {
    Absent, ///< The seat was no member then.
    OnTime,
    Late,    ///< The turn had to wait for it.
    Missing, ///< The turn is waiting for it now.
    Early,   ///< Here already, for a turn still to run.
    NotDue,
};

[[nodiscard]] TimelineCell timeline_cell(const net::SessionStatus& status,
                                         const net::TimelineTurn& turn, net::Seat seat);

/// Draws the scrolling timeline: a row for each player, and a column for each turn.
void draw_timeline(const net::SessionStatus& status, const Wording& wording);

} // namespace cohort::game
