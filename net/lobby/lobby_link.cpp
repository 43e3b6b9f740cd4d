#include "net/lobby/lobby_link.hpp"

namespace cohort::net::lobby {

std::optional<Bytes> LobbyLink::open(Time now, const Datagram& datagram) {
    Bytes scratch;
    DropCounts dropped;
    const auto opened = link.open(now, datagram.bytes, scratch, dropped);
    if (!opened) {
        return std::nullopt;
    }
    // The relay is the last resort: it does not displace a direct way that still works.
    if (opened->newest &&
        (datagram.address == address || !datagram.address.is_relayed() || faltering(now))) {
        address = datagram.address;
        address_heard = now;
    }
    return Bytes(opened->payload.begin(), opened->payload.end());
}

std::optional<Bytes> LobbyLink::poll_message() {
    auto message = link.poll_message(Channel::Bulk);
    return message ? std::move(message) : link.poll_message(Channel::Control);
}

} // namespace cohort::net::lobby
