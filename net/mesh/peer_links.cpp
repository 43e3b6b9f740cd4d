#include "net/mesh/peer_links.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net {
namespace {

constexpr Duration kDirectHeadStart = 250ms;
constexpr std::size_t kMostLinks = 3 * kMaxSeats + 2 * kMaxSpectators;
constexpr std::size_t kLongestControlMessage = 4 * kMiB;
constexpr std::size_t kLongestBulkMessage = kMaxSnapshotBytes + 2 * kMiB;

PeerStatus status_of(const Peer& peer) {
    PeerStatus status{.seat = peer.seat, .route = peer.route, .link = peer.link.stats()};
    status.through = peer.route == Route::Peer ? peer.through : Seat::None;
    status.address =
        (peer.route == Route::Relay ? peer.relay : peer.direct).address().value_or(Address{});
    // Off the direct route their probes leave gaps that are no loss.
    status.loss =
        std::max(status.link.loss_out, peer.route == Route::Direct ? status.link.loss_in : 0.0);
    status.copies = copies_for(status.link.loss_out);
    return status;
}

} // namespace

void PeerLinks::dial(Time now, Seat seat, Incarnation incarnation, const SessionHello& hello) {
    auto* known = find_by(dials_, &PendingDial::seat, seat);
    if (known != nullptr && known->incarnation == incarnation) {
        return;
    }
    stop_dialling(seat);
    dials_.push_back(
        {seat, incarnation,
         Dial{Service::Session, replica_.local.identity, replica_.local.entropy, encode(hello)},
         now});
}

void PeerLinks::stop_dialling(Seat seat) {
    std::erase_if(dials_, [&](const PendingDial& pending) { return pending.seat == seat; });
}

Peer* PeerLinks::find(Seat seat, Incarnation incarnation) const {
    return find_pointee(peers_, [&](const Peer& peer) {
        return peer.seat == seat && peer.incarnation == incarnation && !peer.closed;
    });
}

Peer* PeerLinks::find(LinkId link) const {
    return find_pointee(peers_,
                        [&](const Peer& peer) { return peer.link.id() == link && !peer.closed; });
}

void PeerLinks::close(Peer& peer) {
    peer.closed = true;
    last_known_[peer.seat] = status_of(peer);
}

void PeerLinks::close_all() {
    for (const auto& peer : peers_) {
        close(*peer);
    }
    dials_.clear();
    // Handshakes that were answered under the old incarnation must not complete under the new.
    listener_ = Listener{Service::Session, replica_.local.identity, replica_.local.entropy.fork()};
}

void PeerLinks::receive(Time now, const Datagram& datagram) {
    if (datagram.bytes.size() > kMaxDatagramBytes) {
        ++replica_.drops.oversized;
        return;
    }
    dispatch(now, datagram.bytes, {.address = datagram.address});
}

void PeerLinks::dispatch(Time now, ByteView datagram, const Sender& sender) {
    const auto kind = kind_of(Service::Session, datagram);
    if (!kind || !addressee_of(datagram)) {
        ++replica_.drops.malformed;
    } else if (kind == DatagramKind::Hello) {
        take_hello(now, datagram, sender);
    } else if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram, sender);
    } else {
        take_reply(now, datagram, sender);
    }
}

void PeerLinks::take_hello(Time now, ByteView datagram, const Sender& sender) {
    const auto hello = read_hello(Service::Session, datagram);
    const bool ours = hello && hello->version == kProtocolVersion;
    const auto body = ours ? decode<SessionHello>(hello->body) : std::nullopt;
    if (!hello || (ours && !body)) {
        ++replica_.drops.malformed;
        return;
    }
    Bytes answer;
    if (ours) {
        const Seat seat = replica_.seat_of(hello->key);
        auto* crossing = find_by(dials_, &PendingDial::seat, seat);
        if (crossing != nullptr && seat != Seat::None && sender.helper == nullptr) {
            crossing->hint = sender.address;
        }
        const auto given = owner_->answer(*body, seat);
        if (!given) {
            return;
        }
        answer = encode(*given);
    }
    auto reply = listener_.reply(now, *hello, answer);
    if (reply && sender.helper != nullptr) {
        router_.forward(now, *sender.helper, {false, sender.seat, sender.incarnation, *reply});
    } else if (reply) {
        router_.emit(sender.address, std::move(*reply));
    }
}

void PeerLinks::take_reply(Time now, ByteView datagram, const Sender& sender) {
    const auto pending =
        std::ranges::find_if(dials_, [id = addressee_of(datagram)](const PendingDial& one) {
            return one.dial.id() == id;
        });
    if (pending == dials_.end()) {
        ++replica_.drops.replayed;
        return;
    }
    if (const auto version = pending->dial.other_version(datagram)) {
        owner_->other_version(*version);
        return;
    }
    auto reply = pending->dial.take_reply(now, datagram);
    const auto answer = reply ? decode<SessionHelloReply>(reply->answer) : std::nullopt;
    if (!answer || answer->hub ||
        (pending->seat != Seat::None &&
         replica_.seat_of(reply->link.remote_key()) != pending->seat)) {
        ++replica_.drops.unauthenticated;
        return;
    }
    if (!owner_->answered(*pending, *answer, reply->link.remote_key())) {
        return;
    }
    dials_.erase(pending);
    Peer& peer = add_peer(now, std::move(reply->link), answer->seat, answer->incarnation);
    if (sender.helper == nullptr) {
        peer.path_of(sender.address).heard(now, sender.address);
        peer.path_of(sender.address).told(now, true);
        addresses_.note_seen(peer, sender.address);
    }
}

Peer& PeerLinks::add_peer(Time now, Link link, Seat seat, Incarnation incarnation) {
    if (Peer* replaced = seat != Seat::None ? find(seat, incarnation) : nullptr) {
        close(*replaced);
    }
    Peer& peer =
        *peers_.emplace_back(std::make_unique<Peer>(Peer{std::move(link), seat, incarnation, now}));
    if (seat != Seat::None) {
        peer.link.limit_messages(kLongestControlMessage, kLongestBulkMessage);
    }
    addresses_.tell_own(peer);
    owner_->linked(now, peer);
    return peer;
}

Peer* PeerLinks::accept(Time now, ByteView datagram) {
    auto accepted = listener_.accept(now, datagram);
    const auto hello = accepted ? decode<SessionHello>(accepted->body) : std::nullopt;
    if (!hello || hello->purpose == Purpose::Ask) {
        return nullptr;
    }
    const bool spectator = hello->purpose == Purpose::Spectate;
    const Seat seat = spectator ? Seat::None : replica_.seat_of(accepted->link.remote_key());
    // Strangers may dial as spectators, and must not crowd out a player.
    const auto strangers =
        std::ranges::count(peers_, Seat::None, [](const auto& peer) { return peer->seat; });
    const bool room = spectator ? std::cmp_less(strangers, 2 * kMaxSpectators)
                                : seat != Seat::None && peers_.size() < kMostLinks;
    return room ? &add_peer(now, std::move(accepted->link), seat, hello->incarnation) : nullptr;
}

void PeerLinks::take_sealed(Time now, ByteView datagram, const Sender& sender) {
    Peer* peer = find(*addressee_of(datagram));
    peer = peer != nullptr ? peer : accept(now, datagram);
    if (peer == nullptr) {
        ++replica_.drops.unauthenticated;
        return;
    }
    const bool indirect = sender.helper != nullptr;
    const auto opened = peer->link.open(now, datagram, opened_[indirect ? 1 : 0], replica_.drops);
    if (!opened) {
        return;
    }
    with_mail_.push_back(peer->link.id());
    const auto payload = decode<MeshPayload>(opened->payload);
    if (!payload || (indirect && payload->forwarded)) {
        ++replica_.drops.malformed;
        return;
    }
    if (!indirect) {
        PeerPath& path = peer->path_of(sender.address);
        const bool moved = path.address() != sender.address;
        path.heard(now, sender.address);
        if (moved && opened->newest && peer->seat != Seat::None) {
            addresses_.note_seen(*peer, sender.address);
        }
    }
    if (opened->newest) {
        peer->direct.told(now, payload->hears_direct);
        peer->relay.told(now, payload->hears_relay);
        if (payload->heartbeat) {
            const bool matters = !same_judgement(peer->heartbeat, *payload->heartbeat);
            peer->heartbeat = *payload->heartbeat;
            if (matters) {
                owner_->heartbeat_changed();
            }
        }
    }
    if (payload->run) {
        owner_->take_run(now, *peer, *payload->run, opened->newest);
    }
    if (payload->forwarded && peer->seat != Seat::None) {
        take_forwarded(now, *peer, *payload->forwarded);
    }
}

void PeerLinks::take_forwarded(Time now, Peer& from, const ForwardedDatagram& forwarded) {
    if (forwarded.delivered) {
        dispatch(now, forwarded.datagram,
                 {.helper = &from, .seat = forwarded.seat, .incarnation = forwarded.incarnation});
    } else if (forwarded.datagram.size() > kMaxPayloadBytes + kLinkOverheadBytes) {
        ++replica_.drops.oversized;
    } else if (Peer* addressee = find(forwarded.seat, forwarded.incarnation)) {
        router_.forward(now, *addressee, {true, from.seat, from.incarnation, forwarded.datagram});
    }
}

std::optional<PeerLinks::Mail> PeerLinks::poll_mail() {
    for (; !with_mail_.empty(); with_mail_.pop_back()) {
        Peer* peer = find(with_mail_.back());
        if (peer == nullptr) {
            continue;
        }
        while (auto message = peer->link.poll<MeshMessage>(replica_.drops)) {
            if (const auto* update = std::get_if<AddressUpdate>(&*message)) {
                addresses_.take(*peer, *update);
            } else {
                return Mail{*peer, std::move(*message)};
            }
        }
        if (peer->link.broken()) {
            ++replica_.drops.oversized;
            close(*peer);
        }
    }
    return std::nullopt;
}

void PeerLinks::flush(Time now) {
    std::erase_if(peers_, [](const auto& peer) { return peer->closed; });
    deadline_ = kNever;
    for (PendingDial& pending : dials_) {
        if (pending.dial.take_turn(now)) {
            send_hello(now, pending);
        }
        deadline_ = std::min(deadline_, pending.dial.next_deadline());
    }
    for (const auto& peer : peers_) {
        if (PeerRouter::next_send(*peer) <= now) {
            peer->send_at = kNever;
            owner_->transmit(now, *peer);
            while (peer->link.next_deadline() <= now) {
                router_.send(now, *peer);
            }
            router_.probe(now, *peer);
        }
        deadline_ = std::min(deadline_, PeerRouter::next_send(*peer));
    }
}

void PeerLinks::send_hello(Time now, PendingDial& pending) {
    const Bytes& hello = pending.dial.hello();
    const SeatSet others = SeatSet::all() - replica_.own_seat();
    std::vector<Address> addresses = replica_.addresses[pending.seat];
    if (pending.hint) {
        addresses.push_back(*pending.hint);
    }
    for (const Address& address : replica_.addresses.gather(
             pending.seat == Seat::None ? others : SeatSet{}, std::move(addresses))) {
        router_.emit(address, hello);
    }
    Peer* helper = now - pending.since >= kDirectHeadStart
                       ? router_.helper_for(now, pending.seat, PeerRouter::Detour::Any)
                       : nullptr;
    if (helper != nullptr) {
        router_.forward(now, *helper, {false, pending.seat, pending.incarnation, hello});
    }
}

PeerStatus PeerLinks::describe(Time now, Seat seat) const {
    const Peer* newest = nullptr;
    for (const auto& peer : peers_) {
        newest = peer->seat == seat && !peer->closed ? peer.get() : newest;
    }
    PeerStatus status = newest != nullptr ? status_of(*newest) : last_known_[seat];
    status.seat = seat;
    if (newest != nullptr) {
        status.joining = !newest->heartbeat.member && newest->incarnation != 0;
        status.loaded = newest->heartbeat.loaded;
        status.silent_for = now - newest->link.last_acked();
        status.awaiting = newest->heartbeat.awaiting;
        status.slow_computer = newest->heartbeat.slow;
    }
    return status;
}

} // namespace cohort::net
