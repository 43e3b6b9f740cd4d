#pragma once

#include "game/records/plan.hpp"
#include "net/lobby/reserved_seats.hpp"

// A saved match's seats, and a scenario's, own what stands on the map. So when such a match is
// hosted again no seat moves, and people go back to the ones that they had.

namespace cohort::game {

/// The people's seats of a saved match. First comes the one for the host with this key and name.
[[nodiscard]] std::vector<net::lobby::ReservedSeat>
seats_in_save(const Plan& plan, const net::PublicKey& key, std::string_view name);

/// Names each place's seat after whoever has it now, or else after whoever had it.
void name_saved_seats(engine::MatchSetup& setup, std::span<const net::lobby::ReservedSeat> places,
                      std::span<const net::Person> people);

/// The set-up with the `players` in its first seats, in that order, and no seat for other people.
[[nodiscard]] engine::MatchSetup
with_players_first(engine::MatchSetup setup, std::span<const net::lobby::ReservedSeat> players);

} // namespace cohort::game
