#include "net/star/hub_location.hpp"

namespace cohort::net::star {

Address address_on_server(MatchId match) {
    return {.relay_channel = static_cast<std::uint32_t>(match ^ match >> 32) | kStarBit};
}

std::optional<HubLocation> hub_of(const Roster& roster) {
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
