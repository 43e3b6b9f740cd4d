#include "net/star/hub/announcer.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kBetweenMoves = 100ms;
constexpr Duration kBetweenSpectatorLists = 250ms;

} // namespace

void Announcer::announce_address(ClientLink& client) {
    client.announced_address = client.address;
    if (client.seat != Seat::None && client.seat != hub_.host) {
        std::erase_if(addresses_, [&](const auto& old) { return old.seat == client.seat; });
        hub_.write(addresses_.emplace_back(AddressUpdate{client.seat, client.address}));
    }
}

void Announcer::announce_move(Time now, ClientLink& client) {
    if (client.present() && client.address != client.announced_address &&
        now - client.moved_at >= kBetweenMoves && !hub_.closed_at) {
        client.moved_at = hub_.deadline = now;
        announce_address(client);
    }
}

void Announcer::announce_spectators(Time now) {
    if (now - listed_at_ < kBetweenSpectatorLists) {
        return;
    }
    SpectatorList list;
    bool newcomer = false;
    for (const auto& client : hub_.clients) {
        if (client->watching()) {
            client->listed = true;
            list.present.push_back({client->link.remote_key(), client->name});
            remember_spectator(past_spectators_, client->name);
        }
        if (client->fed() && !std::exchange(client->knows_spectators, true)) {
            newcomer = true;
            // Spectators may come without end, so they must not make the stream grow by this much.
            list.past = client->seat != Seat::None ? past_spectators_ : list.past;
        }
    }
    if (std::exchange(spectators_, list.present) != list.present || (newcomer && !list.empty())) {
        hub_.write(std::move(list));
        listed_at_ = now;
    }
}

} // namespace cohort::net::star
