#include "net/lobby/reserved_seats.hpp"

#include <algorithm>
#include <cassert>

namespace cohort::net::lobby {

std::vector<Seat> assign_seats(std::span<const ReservedSeat> reserved,
                               std::span<const ReservedSeat> claims) {
    assert(!claims.empty() && claims.size() <= reserved.size());
    std::vector<Seat> seats(claims.size(), Seat::None);
    seats.front() = reserved.front().seat;
    const auto grant = [&](const auto& suits) {
        for (std::size_t at = 0; at < claims.size(); ++at) {
            const auto place = std::ranges::find_if(reserved, [&](const ReservedSeat& offered) {
                return !is_among(offered.seat, seats) && suits(offered, claims[at]);
            });
            if (seats[at] == Seat::None && place != reserved.end()) {
                seats[at] = place->seat;
            }
        }
    };
    grant([](const ReservedSeat& place, const ReservedSeat& claim) {
        return place.key == claim.key;
    });
    grant([](const ReservedSeat& place, const ReservedSeat& claim) {
        return place.name == claim.name;
    });
    grant([](const ReservedSeat&, const ReservedSeat&) { return true; });
    return seats;
}

} // namespace cohort::net::lobby
