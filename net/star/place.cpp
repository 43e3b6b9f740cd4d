#include "net/star/place.hpp"

#include "net/server/rooms.hpp"

namespace cohort::net::star {

std::optional<HubPlace> hub_of(const Roster& roster) {
    if (!roster.options.star || roster.players.empty()) {
        return std::nullopt;
    }
    if (roster.options.on_server) {
        return HubPlace{server::star_address(roster.match)};
    }
    const RosterSeat& host = roster.players.front();
    return HubPlace::of(host.addresses.empty() ? Address{} : host.addresses.front(), host.key);
}

} // namespace cohort::net::star
