#pragma once

#include "game/match/frame.hpp"
#include "net/lockstep/events.hpp"

namespace cohort::engine {
struct MatchSetup;
}

namespace cohort::game {

/// Puts a session's news into words for the player at one seat.
struct Herald {
    const engine::MatchSetup& setup;
    net::Seat listener;
    bool at_the_start = false; ///< Whoever is dropped as silent now has never been heard from.

    /// Nothing for a note that is only worth a line in the overlay's log.
    [[nodiscard]] std::optional<Notice> tell(const net::TurnNote& note) const;
    [[nodiscard]] Notice tell(const net::Warned& warned) const;
    [[nodiscard]] std::string name_of(net::Seat seat) const;
};

[[nodiscard]] Finish finish_for(net::Ending ending);

} // namespace cohort::game
