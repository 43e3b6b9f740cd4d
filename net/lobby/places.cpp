#include "net/lobby/places.hpp"

#include <algorithm>
#include <cassert>

namespace cohort::net::lobby {

std::vector<Seat> share_out(std::span<const Place> places, std::span<const Place> claims) {
    assert(!claims.empty() && claims.size() <= places.size());
    std::vector<Seat> seats(claims.size(), Seat::None);
    seats.front() = places.front().seat;
    const auto grant = [&](const auto& suits) {
        for (std::size_t at = 0; at < claims.size(); ++at) {
            const auto place = std::ranges::find_if(places, [&](const Place& offered) {
                return std::ranges::count(seats, offered.seat) == 0 && suits(offered, claims[at]);
            });
            if (seats[at] == Seat::None && place != places.end()) {
                seats[at] = place->seat;
            }
        }
    };
    grant([](const Place& place, const Place& claim) { return place.key == claim.key; });
    grant([](const Place& place, const Place& claim) { return place.name == claim.name; });
    grant([](const Place&, const Place&) { return true; });
    return seats;
}

} // namespace cohort::net::lobby
