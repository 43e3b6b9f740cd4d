#pragma once

#include <span>

#include "game/online/lobby/lobby_view.hpp"

// How a lobby's people sit in a plan. Players have the first seats, in order of arrival. Seats of a
// generated map come and go with them; a scenario's stay, since its units belong to them.

namespace cohort::game {

[[nodiscard]] std::size_t count_players(std::span<const net::Person> people);

/// The seats that are for people, whether taken or open.
[[nodiscard]] std::size_t count_peoples_seats(const engine::MatchSetup& setup);

/// The seats that none of the `people` has. In a match, bots and caretakers play them.
[[nodiscard]] net::SeatSet seats_without(const engine::MatchSetup& setup,
                                         std::span<const net::Person> people);

/// How many players there is room for, if more seats may be made.
[[nodiscard]] std::size_t room_to_grow(const engine::MatchSetup& setup);

/// Frees the seats of those who have gone since `before`, and seats those who have come. Unless the
/// seats are fixed, only `kept_open` of them stay open.
void reseat(engine::MatchSetup& setup, std::span<const net::Person> before,
            std::span<const net::Person> people, bool fixed_seats, std::size_t kept_open = 0);

/// Drops the seats that are for people, after the first `players`.
void close_open_seats(engine::MatchSetup& setup, std::size_t players);

/// Grants what may be granted of a player's choice.
void grant(Plan& plan, std::span<const net::Person> people, net::Seat seat,
           const SeatChoice& choice);

[[nodiscard]] net::Bytes encode(const SeatChoice& choice);
/// Nothing is chosen if the bytes are damaged.
[[nodiscard]] SeatChoice decode_choice(net::ByteView bytes);

} // namespace cohort::game
