#pragma once

#include "net/star/hub/hub_membership.hpp"
#include "net/star/hub/snapshot_relay.hpp"
#include "net/star/hub_redirect.hpp"

namespace cohort::net::star {

/// A hub's side of the handshake: it answers hellos, and keeps new links while there is room.
class ClientAcceptor {
public:
    ClientAcceptor(const Identity& identity, HubState& hub, HubMembership& membership,
                   SnapshotRelay& relay)
        : hub_{hub}, membership_{membership}, relay_{relay},
          listener_{Service::Star, identity, hub.entropy.fork()},
          redirect_{identity, hub.entropy.fork()} {}

    void take_hello(Time now, const Datagram& datagram);
    /// The new client, if this sealed datagram completes a handshake.
    [[nodiscard]] ClientLink* accept(Time now, const Datagram& datagram);

private:
    [[nodiscard]] bool make_room(Seat seat);

    HubState& hub_;
    HubMembership& membership_;
    SnapshotRelay& relay_;
    Listener listener_;
    HubRedirect redirect_;
};

} // namespace cohort::net::star
