#pragma once

#include "engine/core/seat.hpp"
#include "net/session/seats.hpp"

namespace cohort::game {

// The engine and the network each have a type of their own for a seat.

[[nodiscard]] constexpr net::Seat to_net(engine::Seat seat) {
    return net::seat_at(seat.number);
}

[[nodiscard]] constexpr engine::Seat to_engine(net::Seat seat) {
    return {static_cast<std::uint8_t>(net::number_of(seat))};
}

} // namespace cohort::game
