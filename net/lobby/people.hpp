#pragma once

#include "net/session/roster.hpp"

#include <string>

namespace cohort::net {

inline constexpr std::size_t kMaxLobbySpectators = 8;
inline constexpr std::size_t kMaxPeople = kMaxSeats + kMaxLobbySpectators;

/// Names a person for as long as they stay. Seats will not do: they close up when someone goes.
using PersonId = std::uint32_t;
inline constexpr PersonId kHostId = 1;

/// Somebody in a lobby.
struct Person {
    PersonId id = 0;
    std::string name; ///< Printable UTF-8, and unlike anyone else's.
    Seat seat{}; ///< In order of arrival, unless there are `ReservedSeat`s. None for a spectator.
    bool ready = false;
    std::uint16_t ping_ms = 0;     ///< The round trip to the host.
    std::uint8_t loss_percent = 0; ///< Of the datagrams between it and the host, the worse way.

    bool operator==(const Person&) const = default;

    void fields(auto& wire) {
        wire(id, at_most(name, kMaxNameBytes), at_most(seat, kLastSeat), ready, ping_ms,
             loss_percent);
    }
};

} // namespace cohort::net
