#pragma once

#include "net/link/identity.hpp"
#include "net/lobby/people.hpp"

#include <span>

namespace cohort::net::lobby {

/// A seat that was somebody's in an earlier match.
struct ReservedSeat {
    Seat seat{};
    PublicKey key{};
    std::string name;
};

/// A seat for each of the `claims`, whose own seats are ignored. The first claim, the host's, gets
/// the first place. The others get theirs by key, or else by name, or else in order of arrival.
/// There must be as many places as claims, or more.
[[nodiscard]] std::vector<Seat> assign_seats(std::span<const ReservedSeat> reserved,
                                             std::span<const ReservedSeat> claims);

} // namespace cohort::net::lobby
