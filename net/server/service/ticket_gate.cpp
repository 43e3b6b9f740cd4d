#include "net/server/service/ticket_gate.hpp"

namespace cohort::net::server {
namespace {

constexpr Duration kTicketPeriod = 30s;
/// A handshake may take so long, and an idle address's allowance of hellos is full again by then.
constexpr Duration kOriginMemory = 10s;
constexpr std::size_t kMostIdleOrigins = 16'384;
/// A second's worth of key exchanges, so that none is pushed out within a round trip.
constexpr std::size_t kMostUnproven = 1024;

} // namespace

TicketGate::TicketGate(const Identity& identity, Entropy entropy, const Limits& limits)
    : limits_{limits}, ticket_key_{entropy.key()},
      listener_{Service::Server, identity, entropy.fork(), kMostUnproven} {}

Ticket TicketGate::ticket_in(std::int64_t period, const Address& address) const {
    Bytes text = encode(address);
    Writer{text}.fixed(static_cast<std::uint64_t>(period));
    return keyed_hash(ticket_key_, text);
}

Ticket TicketGate::ticket_for(Time now, const Address& address) const {
    return ticket_in(now.time_since_epoch() / kTicketPeriod, address);
}

bool TicketGate::honours(Time now, const Address& address, Ticket ticket) const {
    return ticket == ticket_for(now, address) || ticket == ticket_for(now - kTicketPeriod, address);
}

bool TicketGate::honours(Time now, const Address& address, ByteView body) const {
    const auto read = decode<ServerHello>(body);
    return read && honours(now, address, read->ticket);
}

bool TicketGate::has_too_many(const Address& address) const {
    const auto found = origins_.find(address.ip);
    return found != origins_.end() && !found->second.exempt &&
           found->second.clients >= limits_.clients_per_address;
}

std::optional<Bytes> TicketGate::answer_hello(Time now, const Datagram& datagram) {
    const Address& from = datagram.address;
    const auto hello = read_hello(Service::Server, datagram.bytes);
    if (!hello || !honours(now, from, hello->body) ||
        (origins_.size() >= limits_.clients + limits_.lobbies + kMostIdleOrigins &&
         !origins_.contains(from.ip))) {
        return std::nullopt;
    }
    Origin& origin = origins_[from.ip];
    origin.number = static_cast<std::uint32_t>(ticket_in(-1, {from.ip}));
    origin.exempt = from.is_loopback();
    origin.last_hello = now;
    if (!origin.exempt && !origin.hellos.take(now, limits_.hellos_per_address)) {
        return std::nullopt;
    }
    return listener_.reply(now, *hello, {});
}

std::optional<TicketGate::Entrant> TicketGate::admit(Time now, const Datagram& datagram) {
    const auto found = origins_.find(datagram.address.ip);
    if (found == origins_.end() || now > found->second.last_hello + kOriginMemory) {
        return std::nullopt;
    }
    auto accepted = listener_.accept(now, datagram.bytes);
    // The ticket once more: whoever made a handshake could send this from any address.
    if (!accepted || !honours(now, datagram.address, accepted->body)) {
        return std::nullopt;
    }
    return Entrant{std::move(accepted->link), found->second};
}

void TicketGate::forget_idle(Time now) {
    std::erase_if(origins_, [now](const auto& entry) {
        const Origin& origin = entry.second;
        return origin.clients == 0 && origin.lobbies == 0 &&
               now > origin.last_hello + kOriginMemory;
    });
}

} // namespace cohort::net::server
