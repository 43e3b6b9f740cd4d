#pragma once

#include "net/mesh/peer.hpp"
#include "net/session/replica/replica.hpp"

namespace cohort::net {

/// Sends each datagram to a peer by the best route that works: directly, through another player or
/// by the relay. Our heartbeat rides along until it is acked.
class PeerRouter {
public:
    PeerRouter(Replica& replica, const Peers& peers) : replica_{replica}, peers_{peers} {}

    void set_heartbeat(Time now, Heartbeat heartbeat);
    /// Writes whom we can forward to, and how.
    void fill_reach(Time now, Heartbeat& heartbeat) const;

    void send(Time now, Peer& peer, std::optional<BundleRun> run = {});
    void forward(Time now, Peer& helper, const ForwardedDatagram& forwarded);
    void emit(const Address& to, Bytes bytes);
    /// Off the direct route, every known address is tried now and then. That also punches holes.
    void probe(Time now, Peer& peer);

    /// Through players alone, or also through one that needs the relay.
    enum class Detour : std::uint8_t { Players, Any };
    [[nodiscard]] Peer* helper_for(Time now, Seat seat, Detour detour) const;
    /// When something is next due to `peer`, if only a keep-alive.
    [[nodiscard]] static Time next_send(const Peer& peer);

private:
    [[nodiscard]] ByteView write_payload(Time now, const Peer& peer, MeshPayload payload);

    Replica& replica_;
    const Peers& peers_;
    Heartbeat heartbeat_;
    Bytes payload_;
};

} // namespace cohort::net
