#include "game/online/lobby/rematch_seats.hpp"

#include <algorithm>

#include "engine/core/seat.hpp"
#include "game/base/text/text.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

void RematchSeats::welcome(engine::MatchSetup& setup, std::size_t place, const net::PublicKey& key,
                           bool may_add) {
    if (awaited_.empty()) {
        return;
    }
    const auto bring_forward = [&](std::size_t from) {
        const auto seats = setup.seats.begin();
        std::rotate(seats + place, seats + from, seats + from + 1);
    };
    const auto awaited = std::ranges::find(awaited_, key, &net::lobby::ReservedSeat::key);
    if (awaited != awaited_.end()) {
        bring_forward(place + (awaited - awaited_.begin()));
        awaited_.erase(awaited);
    } else if (may_add && setup.seats.size() < engine::kMaxSeats) {
        engine::add_seat(setup, engine::Controller::Person);
        bring_forward(setup.seats.size() - 1);
        refit_map(setup, setup.seats.size() - 1);
    } else {
        awaited_.erase(awaited_.begin());
    }
}

void RematchSeats::label_seats(engine::MatchSetup& setup, std::size_t place) const {
    for (const net::lobby::ReservedSeat& awaited : awaited_) {
        setup.seats[place++].name = tr("Kept for {}", awaited.name);
    }
}

} // namespace cohort::game
