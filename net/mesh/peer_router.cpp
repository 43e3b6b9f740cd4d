#include "net/mesh/peer_router.hpp"

namespace cohort::net {
namespace {

// Longer than the longest automatic turn, so a running match sends no keep-alives.
constexpr Duration kKeepAlive = 330ms;
constexpr Duration kHeartbeatRetry = 120ms;
constexpr Duration kProbeInterval = 400ms;
constexpr std::size_t kMostOutgoing = 4096;

} // namespace

void PeerRouter::set_heartbeat(Time now, Heartbeat heartbeat) {
    if (heartbeat == heartbeat_) {
        return;
    }
    const bool urgent = !same_judgement(heartbeat, heartbeat_);
    heartbeat_ = heartbeat;
    for (const auto& peer : peers_) {
        if (peer->seat != Seat::None) {
            peer->our_heartbeat_from = peer->link.next_sequence();
            peer->send_at = urgent ? now : peer->send_at;
        }
    }
}

void PeerRouter::fill_reach(Time now, Heartbeat& heartbeat) const {
    SeatSet direct;
    heartbeat.reaches = {};
    for (const auto& peer : peers_) {
        if (!peer->closed && peer->within_reach(now)) {
            heartbeat.reaches.set(peer->seat);
        }
        if (!peer->closed && peer->direct.works(now)) {
            direct.set(peer->seat);
        }
    }
    heartbeat.relayed = heartbeat.reaches - direct;
}

Time PeerRouter::next_send(const Peer& peer) {
    const bool heartbeat_unacked = peer.link.newest_acked() < peer.our_heartbeat_from &&
                                   peer.link.last_sent() - peer.link.last_heard() < 2 * kKeepAlive;
    return std::min({peer.send_at, peer.link.next_deadline(),
                     peer.link.last_sent() + (heartbeat_unacked ? kHeartbeatRetry : kKeepAlive)});
}

Peer* PeerRouter::helper_for(Time now, Seat seat, Detour detour) const {
    Peer* best = nullptr;
    for (const auto& peer : peers_) {
        const bool by_relay = !peer->direct.works(now) || peer->heartbeat.relayed.contains(seat);
        if (!peer->closed && peer->seat != seat && peer->heartbeat.member &&
            (detour == Detour::Any || !by_relay) && peer->heartbeat.reaches.contains(seat) &&
            peer->within_reach(now) &&
            (best == nullptr || peer->link.rtt() * 5 < best->link.rtt() * 4)) {
            best = peer.get();
        }
    }
    return best;
}

ByteView PeerRouter::write_payload(Time now, const Peer& peer, MeshPayload payload) {
    payload.hears_direct = peer.direct.hears(now);
    payload.hears_relay = peer.relay.hears(now);
    if (peer.link.newest_acked() < peer.our_heartbeat_from) {
        payload.heartbeat = heartbeat_;
    }
    payload_.clear();
    Writer{payload_}.value(payload);
    return payload_;
}

void PeerRouter::send(Time now, Peer& peer, std::optional<BundleRun> run) {
    Bytes datagram = peer.link.seal(now, write_payload(now, peer, {.run = std::move(run)}));
    // A player who would have to use the relay is no better than using it ourselves.
    const Detour detour = peer.relay.works(now) ? Detour::Players : Detour::Any;
    if (peer.direct.works(now)) {
        peer.route = Route::Direct;
        emit(*peer.direct.address(), std::move(datagram));
    } else if (Peer* helper = helper_for(now, peer.seat, detour)) {
        // A silent peer is still in its helper's reach for a moment, and that is no new route.
        if (peer.direct.hears(now) || now - peer.link.last_acked() < kKeepAlive) {
            peer.route = Route::Peer;
            peer.through = helper->seat;
        }
        forward(now, *helper, {false, peer.seat, peer.incarnation, datagram});
    } else if (peer.relay.works(now)) {
        peer.route = Route::Relay;
        emit(*peer.relay.address(), std::move(datagram));
    } else if (const auto& address =
                   peer.direct.address() ? peer.direct.address() : peer.relay.address()) {
        emit(*address, std::move(datagram));
    }
}

void PeerRouter::forward(Time now, Peer& helper, const ForwardedDatagram& forwarded) {
    const PeerPath& path =
        helper.direct.works(now) || !helper.relay.address() ? helper.direct : helper.relay;
    if (path.address()) {
        emit(*path.address(),
             helper.link.seal(now, write_payload(now, helper, {.forwarded = forwarded})));
    }
}

void PeerRouter::probe(Time now, Peer& peer) {
    if (peer.direct.works(now) || now < peer.next_probe) {
        return;
    }
    peer.next_probe = now + kProbeInterval;
    if (peer.seat == Seat::None) {
        // A spectator is in no book. It finds the way, and is answered along it.
        for (const PeerPath* path : {&peer.direct, &peer.relay}) {
            if (path->hears(now)) {
                emit(*path->address(), peer.link.seal_probe(now, write_payload(now, peer, {})));
            }
        }
        return;
    }
    for (const Address& address : replica_.addresses[peer.seat]) {
        peer.path_of(address).suggest(address);
        emit(address, peer.link.seal_probe(now, write_payload(now, peer, {})));
    }
}

void PeerRouter::emit(const Address& to, Bytes bytes) {
    if (replica_.outgoing.size() < kMostOutgoing) {
        replica_.outgoing.push_back({to, std::move(bytes)});
    }
}

} // namespace cohort::net
