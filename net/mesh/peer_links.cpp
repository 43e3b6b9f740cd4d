// The peer links's links, and all that comes in. What goes out is in peer_links_sending.cpp, and
// where the players are in peer_links_addresses.cpp.

#include "net/mesh/peer_links.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kMostLinks = 3 * kMaxSeats + 2 * kMaxSpectators;
constexpr std::size_t kLongestControlMessage = std::size_t{4} << 20;
constexpr std::size_t kLongestBulkMessage = kMaxSnapshotBytes + (std::size_t{2} << 20);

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

PeerLinks::PeerLinks(LocalPeer& local)
    : local_{local}, listener_{Service::Session, local.identity, local.entropy.fork()} {}

Seat PeerLinks::seat_of(const PublicKey& key) const {
    for (const Seat seat : SeatSet::all()) {
        if (keys_[seat] == key) {
            return seat;
        }
    }
    return Seat::None;
}

void PeerLinks::dial(Time now, Seat seat, Incarnation incarnation, const SessionHello& hello) {
    const auto known = std::ranges::find(dials_, seat, &PendingDial::seat);
    if (known != dials_.end() && known->incarnation == incarnation) {
        return;
    }
    stop_dialling(seat);
    dials_.push_back({seat, incarnation,
                      Dial{Service::Session, local_.identity, local_.entropy, encode(hello)}, now});
}

void PeerLinks::stop_dialling(Seat seat) {
    std::erase_if(dials_, [&](const PendingDial& pending) { return pending.seat == seat; });
}

Peer* PeerLinks::find(Seat seat, Incarnation incarnation) const {
    const auto found = std::ranges::find_if(peers_, [&](const auto& peer) {
        return peer->seat == seat && peer->incarnation == incarnation && !peer->closed;
    });
    return found != peers_.end() ? found->get() : nullptr;
}

Peer* PeerLinks::find(LinkId link) const {
    const auto found = std::ranges::find_if(
        peers_, [&](const auto& peer) { return peer->link.id() == link && !peer->closed; });
    return found != peers_.end() ? found->get() : nullptr;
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
    listener_ = Listener{Service::Session, local_.identity, local_.entropy.fork()};
}

void PeerLinks::receive(Time now, const Datagram& datagram, Owner& owner) {
    if (datagram.bytes.size() > kMaxDatagramBytes) {
        ++drops_.oversized;
        return;
    }
    dispatch(now, datagram.bytes, {.address = datagram.address}, owner);
}

void PeerLinks::dispatch(Time now, ByteView datagram, const Sender& sender, Owner& owner) {
    const auto kind = kind_of(Service::Session, datagram);
    if (!kind || !addressee_of(datagram)) {
        ++drops_.malformed;
    } else if (kind == DatagramKind::Hello) {
        take_hello(now, datagram, sender, owner);
    } else if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram, sender, owner);
    } else {
        take_reply(now, datagram, sender, owner);
    }
}

void PeerLinks::take_hello(Time now, ByteView datagram, const Sender& sender, Owner& owner) {
    const auto hello = read_hello(Service::Session, datagram);
    const bool ours = hello && hello->version == kProtocolVersion;
    const auto body = ours ? decode<SessionHello>(hello->greeting) : std::nullopt;
    if (!hello || (ours && !body)) {
        ++drops_.malformed;
        return;
    }
    Bytes answer;
    if (ours) {
        const Seat seat = seat_of(hello->key);
        const auto crossing = std::ranges::find(dials_, seat, &PendingDial::seat);
        if (crossing != dials_.end() && seat != Seat::None && sender.helper == nullptr) {
            crossing->hint = sender.address;
        }
        const auto given = owner.answer(*body, seat);
        if (!given) {
            return;
        }
        answer = encode(*given);
    }
    auto reply = listener_.reply(now, *hello, answer);
    if (reply && sender.helper != nullptr) {
        send_forwarded(now, *sender.helper, {false, sender.seat, sender.incarnation, *reply});
    } else if (reply) {
        emit(sender.address, std::move(*reply));
    }
}

void PeerLinks::take_reply(Time now, ByteView datagram, const Sender& sender, Owner& owner) {
    const auto pending =
        std::ranges::find_if(dials_, [id = addressee_of(datagram)](const PendingDial& one) {
            return one.dial.id() == id;
        });
    if (pending == dials_.end()) {
        ++drops_.replayed;
        return;
    }
    if (const auto version = pending->dial.other_version(datagram)) {
        owner.other_version(*version);
        return;
    }
    auto reply = pending->dial.take_reply(now, datagram);
    const auto answer = reply ? decode<SessionHelloReply>(reply->answer) : std::nullopt;
    if (!answer || answer->hub ||
        (pending->seat != Seat::None && reply->link.remote_key() != keys_[pending->seat])) {
        ++drops_.unauthenticated;
        return;
    }
    if (!owner.answered(*pending, *answer, reply->link.remote_key())) {
        return;
    }
    dials_.erase(pending);
    Peer& peer = add_peer(now, std::move(reply->link), answer->seat, answer->incarnation, owner);
    if (sender.helper == nullptr) {
        peer.path_of(sender.address).heard(now, sender.address);
        peer.path_of(sender.address).told(now, true);
        note_seen(peer, sender.address);
    }
}

Peer& PeerLinks::add_peer(Time now, Link link, Seat seat, Incarnation incarnation, Owner& owner) {
    if (Peer* replaced = seat != Seat::None ? find(seat, incarnation) : nullptr) {
        close(*replaced);
    }
    Peer& peer =
        *peers_.emplace_back(std::make_unique<Peer>(Peer{std::move(link), seat, incarnation, now}));
    if (seat != Seat::None) {
        peer.link.set_message_limit(Channel::Control, kLongestControlMessage);
        peer.link.set_message_limit(Channel::Bulk, kLongestBulkMessage);
    }
    tell_own_addresses(peer);
    owner.linked(now, peer);
    return peer;
}

Peer* PeerLinks::accept(Time now, ByteView datagram, Owner& owner) {
    auto accepted = listener_.accept(now, datagram);
    const auto hello = accepted ? decode<SessionHello>(accepted->greeting) : std::nullopt;
    if (!hello || hello->purpose == SessionHello::Purpose::Ask) {
        return nullptr;
    }
    const bool spectator = hello->purpose == SessionHello::Purpose::Spectate;
    const Seat seat = spectator ? Seat::None : seat_of(accepted->link.remote_key());
    // Strangers may call as spectators, and must not crowd out a player.
    const auto strangers =
        std::ranges::count(peers_, Seat::None, [](const auto& peer) { return peer->seat; });
    const bool room = spectator ? std::cmp_less(strangers, 2 * kMaxSpectators)
                                : seat != Seat::None && peers_.size() < kMostLinks;
    return room ? &add_peer(now, std::move(accepted->link), seat, hello->incarnation, owner)
                : nullptr;
}

void PeerLinks::take_sealed(Time now, ByteView datagram, const Sender& sender, Owner& owner) {
    Peer* peer = find(*addressee_of(datagram));
    peer = peer != nullptr ? peer : accept(now, datagram, owner);
    if (peer == nullptr) {
        ++drops_.unauthenticated;
        return;
    }
    const bool indirect = sender.helper != nullptr;
    const auto opened = peer->link.open(now, datagram, opened_[indirect ? 1 : 0], drops_);
    if (!opened) {
        return;
    }
    with_mail_.push_back(peer->link.id());
    const auto payload = decode<Payload>(opened->payload);
    if (!payload || (indirect && payload->forwarded)) {
        ++drops_.malformed;
        return;
    }
    if (!indirect) {
        Path& path = peer->path_of(sender.address);
        const bool moved = path.address() != sender.address;
        path.heard(now, sender.address);
        if (moved && opened->newest && peer->seat != Seat::None) {
            note_seen(*peer, sender.address);
        }
    }
    if (opened->newest) {
        peer->direct.told(now, payload->hears_direct);
        peer->relay.told(now, payload->hears_relay);
        if (payload->heartbeat) {
            const bool matters = !same_judgement(peer->heartbeat, *payload->heartbeat);
            peer->heartbeat = *payload->heartbeat;
            if (matters) {
                owner.heartbeat_changed();
            }
        }
    }
    if (payload->run) {
        owner.take_run(now, *peer, *payload->run, opened->newest);
    }
    if (payload->forwarded && peer->seat != Seat::None) {
        take_forwarded(now, *peer, *payload->forwarded, owner);
    }
}

void PeerLinks::take_forwarded(Time now, Peer& from, const ForwardedDatagram& forwarded,
                               Owner& owner) {
    if (forwarded.delivered) {
        dispatch(now, forwarded.datagram,
                 {.helper = &from, .seat = forwarded.seat, .incarnation = forwarded.incarnation},
                 owner);
    } else if (forwarded.datagram.size() > kMaxPayloadBytes + kLinkOverheadBytes) {
        ++drops_.oversized;
    } else if (Peer* addressee = find(forwarded.seat, forwarded.incarnation)) {
        send_forwarded(now, *addressee, {true, from.seat, from.incarnation, forwarded.datagram});
    }
}

std::optional<PeerLinks::Mail> PeerLinks::poll_mail() {
    for (; !with_mail_.empty(); with_mail_.pop_back()) {
        Peer* peer = find(with_mail_.back());
        if (peer == nullptr) {
            continue;
        }
        for (const Channel channel : {Channel::Control, Channel::Bulk}) {
            while (const auto bytes = peer->link.poll_message(channel)) {
                auto message = decode_message(*bytes);
                if (!message) {
                    ++drops_.malformed;
                } else if (const auto* update = std::get_if<AddressUpdate>(&*message)) {
                    take_update(*peer, *update);
                } else {
                    return Mail{*peer, std::move(*message)};
                }
            }
        }
        if (peer->link.broken()) {
            ++drops_.oversized;
            close(*peer);
        }
    }
    return std::nullopt;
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
