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

void PeerLinks::call(Time now, Seat seat, Life life, const Greeting& greeting) {
    const auto known = std::ranges::find(calls_, seat, &Call::seat);
    if (known != calls_.end() && known->life == life) {
        return;
    }
    hang_up(seat);
    calls_.push_back({seat, life,
                      Dial{Service::Session, local_.identity, local_.entropy, encode(greeting)},
                      now});
}

void PeerLinks::hang_up(Seat seat) {
    std::erase_if(calls_, [&](const Call& call) { return call.seat == seat; });
}

Peer* PeerLinks::find(Seat seat, Life life) const {
    const auto found = std::ranges::find_if(peers_, [&](const auto& peer) {
        return peer->seat == seat && peer->life == life && !peer->closed;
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
    calls_.clear();
    // Handshakes that were answered under the old life must not complete under the new.
    listener_ = Listener{Service::Session, local_.identity, local_.entropy.fork()};
}

void PeerLinks::receive(Time now, const Datagram& datagram, Owner& owner) {
    if (datagram.bytes.size() > kMaxDatagramBytes) {
        ++drops_.oversized;
        return;
    }
    dispatch(now, datagram.bytes, {.address = datagram.address}, owner);
}

void PeerLinks::dispatch(Time now, ByteView datagram, const Origin& origin, Owner& owner) {
    const auto kind = kind_of(Service::Session, datagram);
    if (!kind || !addressee_of(datagram)) {
        ++drops_.malformed;
    } else if (kind == DatagramKind::Hello) {
        take_hello(now, datagram, origin, owner);
    } else if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram, origin, owner);
    } else {
        take_reply(now, datagram, origin, owner);
    }
}

void PeerLinks::take_hello(Time now, ByteView datagram, const Origin& origin, Owner& owner) {
    const auto hello = read_hello(Service::Session, datagram);
    const bool ours = hello && hello->version == kProtocolVersion;
    const auto greeting = ours ? decode<Greeting>(hello->greeting) : std::nullopt;
    if (!hello || (ours && !greeting)) {
        ++drops_.malformed;
        return;
    }
    Bytes answer;
    if (ours) {
        const Seat seat = seat_of(hello->key);
        const auto crossing = std::ranges::find(calls_, seat, &Call::seat);
        if (crossing != calls_.end() && seat != Seat::None && origin.helper == nullptr) {
            crossing->hint = origin.address;
        }
        const auto given = owner.answer(*greeting, seat);
        if (!given) {
            return;
        }
        answer = encode(*given);
    }
    auto reply = listener_.reply(now, *hello, answer);
    if (reply && origin.helper != nullptr) {
        send_parcel(now, *origin.helper, {false, origin.seat, origin.life, *reply});
    } else if (reply) {
        emit(origin.address, std::move(*reply));
    }
}

void PeerLinks::take_reply(Time now, ByteView datagram, const Origin& origin, Owner& owner) {
    const auto call = std::ranges::find_if(
        calls_, [id = addressee_of(datagram)](const Call& one) { return one.dial.id() == id; });
    if (call == calls_.end()) {
        ++drops_.replayed;
        return;
    }
    if (const auto version = call->dial.other_version(datagram)) {
        owner.other_version(*version);
        return;
    }
    auto reply = call->dial.take_reply(now, datagram);
    const auto answer = reply ? decode<Answer>(reply->answer) : std::nullopt;
    if (!answer || answer->hub ||
        (call->seat != Seat::None && reply->link.remote_key() != keys_[call->seat])) {
        ++drops_.unauthenticated;
        return;
    }
    if (!owner.answered(*call, *answer, reply->link.remote_key())) {
        return;
    }
    calls_.erase(call);
    Peer& peer = add_peer(now, std::move(reply->link), answer->seat, answer->life, owner);
    if (origin.helper == nullptr) {
        peer.way_of(origin.address).heard(now, origin.address);
        peer.way_of(origin.address).told(now, true);
        note_seen(peer, origin.address);
    }
}

Peer& PeerLinks::add_peer(Time now, Link link, Seat seat, Life life, Owner& owner) {
    if (Peer* replaced = seat != Seat::None ? find(seat, life) : nullptr) {
        close(*replaced);
    }
    Peer& peer =
        *peers_.emplace_back(std::make_unique<Peer>(Peer{std::move(link), seat, life, now}));
    if (seat != Seat::None) {
        peer.link.set_message_limit(Channel::Control, kLongestControlMessage);
        peer.link.set_message_limit(Channel::Bulk, kLongestBulkMessage);
    }
    tell_whereabouts(peer);
    owner.linked(now, peer);
    return peer;
}

Peer* PeerLinks::accept(Time now, ByteView datagram, Owner& owner) {
    auto accepted = listener_.accept(now, datagram);
    const auto greeting = accepted ? decode<Greeting>(accepted->greeting) : std::nullopt;
    if (!greeting || greeting->purpose == Greeting::Purpose::Ask) {
        return nullptr;
    }
    const bool spectator = greeting->purpose == Greeting::Purpose::Spectate;
    const Seat seat = spectator ? Seat::None : seat_of(accepted->link.remote_key());
    // Strangers may call as spectators, and must not crowd out a player.
    const auto strangers =
        std::ranges::count(peers_, Seat::None, [](const auto& peer) { return peer->seat; });
    const bool room = spectator ? std::cmp_less(strangers, 2 * kMaxSpectators)
                                : seat != Seat::None && peers_.size() < kMostLinks;
    return room ? &add_peer(now, std::move(accepted->link), seat, greeting->life, owner) : nullptr;
}

void PeerLinks::take_sealed(Time now, ByteView datagram, const Origin& origin, Owner& owner) {
    Peer* peer = find(*addressee_of(datagram));
    peer = peer != nullptr ? peer : accept(now, datagram, owner);
    if (peer == nullptr) {
        ++drops_.unauthenticated;
        return;
    }
    const bool forwarded = origin.helper != nullptr;
    const auto opened = peer->link.open(now, datagram, opened_[forwarded ? 1 : 0], drops_);
    if (!opened) {
        return;
    }
    with_mail_.push_back(peer->link.id());
    const auto payload = decode<Payload>(opened->payload);
    if (!payload || (forwarded && payload->parcel)) {
        ++drops_.malformed;
        return;
    }
    if (!forwarded) {
        Way& way = peer->way_of(origin.address);
        const bool moved = way.address() != origin.address;
        way.heard(now, origin.address);
        if (moved && opened->newest && peer->seat != Seat::None) {
            note_seen(*peer, origin.address);
        }
    }
    if (opened->newest) {
        peer->direct.told(now, payload->hears_direct);
        peer->relay.told(now, payload->hears_relay);
        if (payload->standing) {
            const bool matters = !same_judgement(peer->standing, *payload->standing);
            peer->standing = *payload->standing;
            if (matters) {
                owner.standing_changed();
            }
        }
    }
    if (payload->run) {
        owner.take_run(now, *peer, *payload->run, opened->newest);
    }
    if (payload->parcel && peer->seat != Seat::None) {
        take_parcel(now, *peer, *payload->parcel, owner);
    }
}

void PeerLinks::take_parcel(Time now, Peer& from, const Parcel& parcel, Owner& owner) {
    if (parcel.delivered) {
        dispatch(now, parcel.datagram, {.helper = &from, .seat = parcel.seat, .life = parcel.life},
                 owner);
    } else if (parcel.datagram.size() > kMaxPayloadBytes + kLinkOverheadBytes) {
        ++drops_.oversized;
    } else if (Peer* addressee = find(parcel.seat, parcel.life)) {
        send_parcel(now, *addressee, {true, from.seat, from.life, parcel.datagram});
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
                } else if (const auto* sighting = std::get_if<Sighting>(&*message)) {
                    take_sighting(*peer, *sighting);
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
        status.joining = !newest->standing.member && newest->life != 0;
        status.loaded = newest->standing.loaded;
        status.silent_for = now - newest->link.last_acked();
        status.awaiting = newest->standing.awaiting;
        status.slow_computer = newest->standing.slow;
    }
    return status;
}

} // namespace cohort::net
