#pragma once

#include "game/base/text/text.hpp"
#include "game/match/frame.hpp"
#include "net/session/events.hpp"
#include "net/session/status.hpp"

namespace cohort::engine {
struct MatchSetup;
}

namespace cohort::game {

/// A chat line that the game says for a player. It travels in English, and each reader translates
/// it.
inline constexpr const char* kRematchCall = tr_noop("Rematch? See you in the lobby.");

/// Puts a session's news into words for the player at one seat.
struct NoticeWriter {
    const engine::MatchSetup& setup;
    net::Seat listener;
    bool at_the_start = false; ///< Whoever is dropped as silent now has never been heard from.

    /// Nothing for a note that is only worth a line in the overlay's log.
    [[nodiscard]] std::optional<Notice> tell(const net::TurnNote& note) const;
    [[nodiscard]] Notice tell(const net::Warned& warned) const;
    [[nodiscard]] static Notice tell(const net::SpectatorCame& came);
    [[nodiscard]] static Notice tell(const net::SpectatorLeft& left);
    [[nodiscard]] std::string name_of(net::Seat seat) const;
};

/// The other players whom a match that has not begun is waiting for. None for someone who joins
/// later.
[[nodiscard]] net::SeatSet still_loading(const net::SessionStatus& status);

[[nodiscard]] Finish finish_for(net::Ending ending);

} // namespace cohort::game
