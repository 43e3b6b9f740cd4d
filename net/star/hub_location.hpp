#pragma once

#include "net/session/roster.hpp"

namespace cohort::net::star {

/// Set in the relay channels of stars, so that no key can be made to take a star's.
inline constexpr std::uint32_t kStarBit = 1U << 31;

/// Where a hub that the server runs is reached through that server.
[[nodiscard]] inline Address address_on_server(MatchId match) {
    return {.relay_channel = static_cast<std::uint32_t>(match ^ match >> 32) | kStarBit};
}

/// Where a match's hub is at its start. Nothing for a mesh.
[[nodiscard]] inline std::optional<HubLocation> hub_of(const Roster& roster) {
    if (!roster.options.star || roster.players.empty()) {
        return std::nullopt;
    }
    if (roster.options.on_server) {
        return HubLocation{address_on_server(roster.match)};
    }
    const RosterSeat& host = roster.players.front();
    return HubLocation::of(host.addresses.empty() ? Address{} : host.addresses.front(), host.key);
}

} // namespace cohort::net::star
