#pragma once

#include "net/virtual/network.hpp"
#include "tests/net/server/support/impostor.hpp"
#include "tests/net/server/support/player.hpp"

#include <gmock/gmock.h>

#include <list>

namespace cohort::net::server {

using namespace std::chrono_literals;
using State = ServerClient::State;

inline constexpr Address kServerAddress{0x0b000001, kDefaultPort};

/// An address in the `home`th home.
constexpr Address at_home(std::uint32_t home, std::uint16_t port = 1000) {
    return {0x0c000000 + home, port};
}

/// A server and its players on the virtual network.
class Testbed {
public:
    struct Placed : Player {
        using Player::Player;
        Address address;
        bool crashed = false;
        std::vector<PublicKey> guests;
    };

    explicit Testbed(const Limits& limits = {}, const Faults& faults = {.delay = 10ms})
        : network{1, faults}, limits_{limits} {
        restart_server();
    }

    void restart_server() {
        server = std::make_unique<Server>(Entropy::from_seed(++seed_), limits_);
    }

    /// In a home of its own and with a key of its own, unless told otherwise.
    Placed& arrive(std::optional<Address> address = {}, std::optional<std::uint64_t> key = {}) {
        ++seed_;
        Placed& player = players_.emplace_back(kServerAddress, key.value_or(seed_), seed_);
        player.address = address.value_or(at_home(static_cast<std::uint32_t>(seed_)));
        return player;
    }

    Placed& host(std::optional<Address> address = {}) {
        Placed& player = arrive(address);
        player.client.enter(player.own_room());
        settle(player);
        return player;
    }

    /// Has the lobby's code, and has not been let in.
    Placed& caller_on(const Player& host) {
        Placed& player = arrive();
        player.client.enter(host.own_room());
        settle(player);
        return player;
    }

    /// One whom the host vouches for.
    Placed& guest_of(Placed& host, std::optional<Address> address = {},
                     std::optional<std::uint64_t> key = {}) {
        Placed& player = arrive(address, key);
        host.guests.push_back(player.identity.key);
        host.client.vouch_for(host.guests);
        player.client.enter(host.own_room());
        settle(player);
        return player;
    }

    /// Each vouches for all, as the players of a running match do.
    void seat_together(const std::vector<Placed*>& players) {
        std::vector<PublicKey> keys(players.size());
        std::ranges::transform(players, keys.begin(), [](auto* one) { return one->identity.key; });
        for (Placed* player : players) {
            player->client.vouch_for(keys);
        }
        run_for(200ms);
    }

    /// Whether a datagram that one sends through the server reaches the other, as it was sent.
    bool relays(Placed& from, Placed& to) {
        const Bytes bytes(40, static_cast<std::uint8_t>(++seed_));
        to.inbox.clear();
        send(from, {to.relayed(), bytes});
        run_for(100ms);
        return to.inbox.size() == 1 && to.inbox[0].address == from.relayed() &&
               to.inbox[0].bytes == bytes;
    }

    void send(Placed& from, Datagram datagram) {
        if (auto routed = from.client.route(std::move(datagram))) {
            network.send(now, from.address, std::move(*routed));
        }
    }

    /// Everyone wakes only at their deadline or for a datagram, so a wrong deadline shows.
    void run_for(Duration span) {
        const Time end = now + span;
        for (; now <= end; now = std::max(next_deadline(), now + 1us)) {
            step();
        }
        now = end;
    }

    Time now{1h};
    VirtualNetwork network;
    std::unique_ptr<Server> server; ///< Null while it is down.
    std::string log;

private:
    void settle(const Player& player) {
        const auto answered = [&] {
            return player.client.state() == State::InRoom || player.client.refusal();
        };
        for (int round = 0; round < 200 && !answered(); ++round) {
            run_for(50ms);
        }
        run_for(50ms);
    }

    [[nodiscard]] Time next_deadline() const {
        Time next = std::min(network.next_deadline(), server ? server->next_deadline() : kNever);
        for (const Placed& player : players_) {
            next = player.crashed ? next : std::min(next, player.next_deadline());
        }
        return next;
    }

    void step() {
        while (auto flight = network.poll(now)) {
            EXPECT_LE(flight->bytes.size(), kMaxDatagramBytes);
            if (flight->to == kServerAddress && server) {
                server->receive(now, {flight->from, flight->bytes});
            }
            for (Placed& player : players_) {
                if (player.address == flight->to && !player.crashed) {
                    player.receive(now, {flight->from, flight->bytes});
                }
            }
        }
        if (server) {
            step_server();
        }
        for (Placed& player : players_) {
            if (!player.crashed && now >= player.next_deadline()) {
                for (Datagram& datagram : player.update(now)) {
                    network.send(now, player.address, std::move(datagram));
                }
            }
        }
    }

    void step_server() {
        if (now >= server->next_deadline()) {
            server->update(now);
        }
        while (auto datagram = server->poll_datagram()) {
            network.send(now, kServerAddress, std::move(*datagram));
        }
        while (const auto line = server->poll_log()) {
            log += *line + '\n';
        }
    }

    Limits limits_;
    std::list<Placed> players_;
    std::uint64_t seed_ = 1000;
};

} // namespace cohort::net::server
