#pragma once

#include "net/star/hub/client_link.hpp"

#include <memory>

namespace cohort::net::star {

/// What a player's game opens a hub with.
struct HubSetup {
    Seat host{}; ///< The hub closes when this seat's player goes.
    TermHistory history;
    SessionState session_state;        ///< As the hub before left it.
    std::vector<MemberChange> changes; ///< Who is left behind.
    SeatSet electors; ///< The members who could have opened another hub in its place.
    int quorum = 0;   ///< Once so many of them have come, the rest are too few for that.
    std::vector<std::string> past_spectators;
};

/// What the parts of a hub share.
struct HubState {
    Entropy entropy;
    Roster charter;
    Seat host{};
    TermHistory history;
    SessionState session_state;
    Time heard_at; ///< When a member last spoke.
    Time deadline;
    std::optional<Time> closed_at;
    std::vector<std::unique_ptr<ClientLink>> clients;
    RedundantStream stream;
    std::deque<Datagram> outgoing;
    DropCounts drops;

    void write(const HubEntry& entry) { stream.append(encode(entry)); }

    /// The next to close.
    [[nodiscard]] TurnNumber turn() const { return session_state.turn(); }
    /// How many turns a client's play is behind those closed.
    [[nodiscard]] TurnNumber turns_behind(const ClientLink& client) const {
        return turn() - std::min(client.heartbeat.turn, turn());
    }
    [[nodiscard]] Duration lag_of(const ClientLink& client) const {
        return session_state.turn_length() * turns_behind(client);
    }
    [[nodiscard]] std::ptrdiff_t spectators() const {
        return std::ranges::count_if(clients, &ClientLink::watching);
    }

    /// The first client that `matches`, if any.
    [[nodiscard]] ClientLink* find(auto matches) const { return find_pointee(clients, matches); }
    /// The member at `seat`, if it has linked.
    [[nodiscard]] ClientLink* member_at(Seat seat) const {
        return find(
            [&](const ClientLink& client) { return client.seat == seat && client.member(); });
    }
};

} // namespace cohort::net::star
