#pragma once

#include <vector>

#include "engine/rules/setup.hpp"
#include "net/lobby/reserved_seats.hpp"

namespace cohort::game {

/// The players of the last match who are not back in its rematch's lobby yet, on a generated map.
/// Their seats are the open ones, in this order, and keep their colours, civilisations and teams.
class RematchSeats {
public:
    RematchSeats() = default;
    explicit RematchSeats(std::vector<net::lobby::ReservedSeat> awaited)
        : awaited_{std::move(awaited)} {}

    [[nodiscard]] std::size_t count() const { return awaited_.size(); }

    /// Makes the seat at `place`, the first open one, right for the player who is about to take it.
    /// An awaited player gets their own. Anyone else gets a new one if `may_add`, or else one of
    /// theirs.
    void welcome(engine::MatchSetup& setup, std::size_t place, const net::PublicKey& key,
                 bool may_add);
    /// Says whom the open seats wait for. The first of them is at `place`.
    void label_seats(engine::MatchSetup& setup, std::size_t place) const;

private:
    std::vector<net::lobby::ReservedSeat> awaited_;
};

} // namespace cohort::game
