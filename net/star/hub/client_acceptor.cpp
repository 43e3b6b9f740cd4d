#include "net/star/hub/client_acceptor.hpp"

namespace cohort::net::star {
namespace {

constexpr std::ptrdiff_t kMostLinksOfASeat = 4;
constexpr std::ptrdiff_t kMostStrangers = 2 * kMaxSpectators;

} // namespace

void ClientAcceptor::take_hello(Time now, const Datagram& datagram) {
    if (hub_.closed_at) {
        return;
    }
    // With no member there is no world to give, and they may have gone on under another hub.
    const bool deserted = membership_.kick_policy().heard().empty();
    if (auto answer = deserted ? std::nullopt : redirect_.answer(now, datagram, hub_.charter, {})) {
        hub_.outgoing.push_back(std::move(*answer));
        return;
    }
    const auto hello = read_hello(Service::Star, datagram.bytes);
    const auto said = hello ? decode<StarHello>(hello->body) : std::nullopt;
    if (!hello || (hello->version == kProtocolVersion && !said)) {
        ++hub_.drops.malformed;
        return;
    }
    if (said && ((said->match != 0 && said->match != hub_.charter.match) ||
                 (deserted && said->purpose != Purpose::Member))) {
        return;
    }
    const StarHelloReply answer{hub_.history, hub_.host, membership_.split(),
                                hub_.charter.seat_of(hello->key),
                                hub_.charter.options.allow_spectators};
    if (auto reply = listener_.reply(now, *hello, encode(answer))) {
        hub_.outgoing.push_back({datagram.address, std::move(*reply)});
    }
}

ClientLink* ClientAcceptor::accept(Time now, const Datagram& datagram) {
    auto accepted = listener_.accept(now, datagram.bytes);
    const auto hello = accepted ? decode<StarHello>(accepted->body) : std::nullopt;
    if (!hello || hello->purpose == Purpose::Ask) {
        return nullptr;
    }
    const bool spectator = hello->purpose == Purpose::Spectate;
    const Seat seat = spectator ? Seat::None : hub_.charter.seat_of(accepted->link.remote_key());
    if ((!spectator && seat == Seat::None) || !make_room(seat)) {
        return nullptr;
    }
    accepted->link.limit_messages(kLongestMessage, kLongestMessage);
    ClientLink& client = *hub_.clients.emplace_back(std::make_unique<ClientLink>(
        ClientLink{std::move(accepted->link), datagram.address, seat, hello->incarnation, now}));
    if (hello->purpose == Purpose::Member) {
        membership_.take_claim(now, client, *hello);
    }
    return &client;
}

/// Strangers may dial as spectators, and must crowd out neither a player nor those who watch.
bool ClientAcceptor::make_room(Seat seat) {
    if (std::ranges::count(hub_.clients, seat, &ClientLink::seat) <
        (seat == Seat::None ? kMostStrangers : kMostLinksOfASeat)) {
        return true;
    }
    const auto idle = std::ranges::find_if(hub_.clients, [&](const auto& client) {
        return client->seat == seat && !client->present();
    });
    if (idle == hub_.clients.end()) {
        return false;
    }
    relay_.cancel(**idle);
    hub_.clients.erase(idle);
    return true;
}

} // namespace cohort::net::star
