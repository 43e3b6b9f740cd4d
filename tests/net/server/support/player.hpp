#pragma once

#include "net/server/server_client.hpp"
#include "net/session/session.hpp"

namespace cohort::net::server {

/// A game without a world or a socket: a real client and, once it plays, a real session whose every
/// datagram goes through the server.
class Player {
public:
    Player(const Address& server, std::uint64_t key_seed, std::uint64_t seed);

    void receive(Time now, Datagram datagram);
    /// Returns what is to be sent.
    [[nodiscard]] std::vector<Datagram> update(Time now);
    [[nodiscard]] Time next_deadline() const;

    /// Founds the match, and from then on gives an order every second.
    void play(Time now, const Roster& roster);
    [[nodiscard]] RoomId own_room() const { return pin_of(identity.key); }
    [[nodiscard]] Address relayed() const { return relay_address(identity.key); }

    Identity identity;
    ServerClient client;
    std::unique_ptr<Session> session;
    std::vector<Datagram> inbox; ///< What the client passed on while there was no session.
    std::uint64_t ticks = 0;
    std::uint64_t orders_given = 0;
    std::uint64_t orders_run = 0; ///< Its own.
    std::optional<Ending> ending;

private:
    void run(Time now, const Turn& turn);

    Entropy entropy_;
    Seat seat_{};
    std::uint64_t world_ = 0; ///< A hash of every command run.
    Time next_order_ = kNever;
};

/// A match at 50 ms turns: a star on the server, or a mesh with no route but the relay.
[[nodiscard]] Roster roster_of(const std::vector<Player*>& players, MatchId match, bool star);

} // namespace cohort::net::server
