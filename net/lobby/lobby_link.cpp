#include "net/lobby/lobby_link.hpp"

#include "net/lobby/participant.hpp"

namespace cohort::net::lobby {
namespace {

constexpr Duration kKeepAlive = std::chrono::milliseconds{200};
constexpr Duration kFaltersAfter = std::chrono::seconds{1};
constexpr std::size_t kMostQueuedBytes = std::size_t{64} << 10;

} // namespace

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

bool LobbyLink::needs_keep_alive(Time now) const {
    return now - link.last_sent() >= kKeepAlive;
}

Datagram LobbyLink::seal(Time now, ByteView payload) {
    return {address, link.seal(now, payload)};
}

std::uint8_t LobbyLink::loss_percent() const {
    return static_cast<std::uint8_t>(100 * link.stats().loss_out);
}

bool LobbyLink::delivered() const {
    return link.queued_bytes(Channel::Control) == 0 && link.queued_bytes(Channel::Bulk) == 0;
}

bool LobbyLink::congested() const {
    return link.queued_bytes(Channel::Control) > kMostQueuedBytes;
}

bool LobbyLink::faltering(Time now) const {
    return now - address_heard > kFaltersAfter;
}

bool LobbyLink::dead(Time now) const {
    return link.broken() || now - link.last_acked() > kLongestSilence;
}

} // namespace cohort::net::lobby
