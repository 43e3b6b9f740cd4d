#pragma once

#include "net/mesh/peer.hpp"
#include "net/session/replica/replica.hpp"

#include <map>

namespace cohort::net {

/// Keeps the address book up to date from a server, our own ears and the other players', and tells
/// those players what is new.
class PeerAddresses {
public:
    PeerAddresses(Replica& replica, const Peers& peers) : replica_{replica}, peers_{peers} {}

    /// See `Session::introduce`. One that comes before the roster waits for `roster_arrived`.
    void introduce(const PublicKey& key, std::span<const Address> addresses);
    void roster_arrived();
    void tell_own(Peer& peer) const;
    void note_seen(const Peer& peer, const Address& address);
    void take(const Peer& from, const AddressUpdate& update);

private:
    Replica& replica_;
    const Peers& peers_;
    std::map<PublicKey, std::vector<Address>> early_introductions_;
    bool tells_own_ = false;
};

} // namespace cohort::net
