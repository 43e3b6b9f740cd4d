#pragma once

#include "net/mesh/peer_links.hpp"

namespace cohort::net {

/// What a mesh session keeps through all its roles.
struct Mesh : Replica {
    /// Start again as a follower, under a new incarnation.
    struct Rejoin {};
    /// What a role asks to become. A `Handover` makes a follower a member.
    using Change = std::variant<Rejoin, Handover, Ending>;

    using Replica::Replica;

    Peers peers;
    PeerAddresses peer_addresses{*this, peers};
    PeerRouter router{*this, peers};
    PeerLinks links{*this, peers, peer_addresses, router};
    std::optional<Change> change;
};

/// A mesh session is at each moment either a member, whom turns wait for, or a follower.
class MeshRole : public PeerLinks::Owner {
public:
    virtual void take(Time now, Peer& from, MeshMessage& message) = 0;
    virtual void update(Time now) = 0;
    [[nodiscard]] virtual Time next_deadline() const = 0;

    virtual void provide_snapshot(TurnTicket /*ticket*/, const Bytes& /*world*/) {}
    virtual void vote_kick(Seat /*seat*/, bool /*kick*/) {}
    virtual void continue_alone() {}
    virtual void leave(Time now) = 0;
    virtual void describe(Time now, SessionStatus& status) const = 0;
    /// Whether `peer` is a spectator or a joiner that has been let in.
    [[nodiscard]] virtual bool serves(const Peer& /*peer*/) const { return false; }
};

} // namespace cohort::net
