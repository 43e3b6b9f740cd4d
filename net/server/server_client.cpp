#include "net/server/server_client.hpp"

namespace cohort::net::server {
namespace {

/// Also what keeps a router's mapping open, and finds out that it has changed.
constexpr Duration kKeepAliveGap = 1s;
constexpr Duration kUnansweredKeepAliveGap = 250ms;
constexpr Duration kServerSilence = 4s;
constexpr Duration kTicketRequestGap = 100ms;
constexpr Duration kSlowestTicketRequestGap = 1s;
/// A hello's ticket is no good if the address has changed meanwhile.
constexpr Duration kLongestDial = 3s;
constexpr Duration kRoomRequestGap = 100ms;
constexpr Duration kRefusedRoomRequestGap = 500ms;
constexpr Duration kBrowseGap = 1s;
constexpr int kGoodbyeCopies = 3;

bool is_final(Refusal refusal) {
    return refusal == Refusal::Replaced || refusal == Refusal::Kicked;
}

} // namespace

void ServerClient::take(Time now, ByteView datagram) {
    if (left_) {
        return;
    }
    const auto kind = kind_of(Service::Server, datagram);
    if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram);
    } else if (kind == DatagramKind::Reply) {
        take_reply(now, datagram);
    } else if (const auto packet = TicketPacket::read(datagram)) {
        take_ticket_packet(now, *packet);
    }
}

void ServerClient::take_ticket_packet(Time now, const TicketPacket& packet) {
    const bool about_link = wire_ && packet.id == wire_->server_link;
    if (attempt_ && packet.id == attempt_->id && packet.first == TicketPacket::kAdmission) {
        take_admission(now, packet);
    } else if (about_link && packet.first == TicketPacket::kAdmission) {
        ticket_ = packet.ticket;
        keep_alive(now);
    } else if (about_link && packet.first == TicketPacket::kStranger && !attempt_) {
        // Nothing proves a ticket packet, so the link stays until a new one is made or a keep-alive
        // is answered.
        begin_attempt();
        keep_alive(now);
    }
}

void ServerClient::take_admission(Time now, const TicketPacket& packet) {
    const bool same_version = packet.version == kProtocolVersion;
    const bool refused = packet.refusal > 0 && packet.refusal <= static_cast<int>(kLastRefusal) + 1;
    show(server_version_, same_version ? std::nullopt : std::optional{packet.version});
    show(turned_away_, same_version && refused
                           ? std::optional{static_cast<Refusal>(packet.refusal - 1)}
                           : std::nullopt);
    if (same_version && !refused && !attempt_->dial) {
        ticket_ = packet.ticket;
        attempt_->dial.emplace(Service::Server, identity_, entropy_, encode(ServerHello{ticket_}));
        attempt_->dial_ends = now + kLongestDial;
    }
}

void ServerClient::take_reply(Time now, ByteView datagram) {
    auto answered =
        attempt_ && attempt_->dial ? attempt_->dial->take_reply(now, datagram) : std::nullopt;
    if (!answered) {
        return;
    }
    attempt_.reset();
    Bytes first = answered->link.seal(now, encode(KeepAlive{ticket_}));
    const LinkId server_link = *addressee_of(first);
    const Tunnel tunnel{Tunnel::End::ServerClient, server_link, answered->link.binding()};
    wire_.emplace(Wire{std::move(answered->link), server_link, tunnel, now, now});
    send(std::move(first));
}

void ServerClient::take_sealed(Time now, ByteView datagram) {
    Bytes scratch;
    DropCounts dropped;
    const Sequence acked = wire_ ? wire_->link.newest_acked() : 0;
    if (!wire_ || !wire_->link.open(now, datagram, scratch, dropped)) {
        return;
    }
    if (wire_->link.newest_acked() > acked) {
        wire_->answered = now;
        attempt_.reset();
        show(connected_, true);
        show(turned_away_, std::nullopt);
        show(server_version_, std::nullopt);
    }
    while (auto message = wire_->link.poll<ServerMessage>(dropped)) {
        std::visit([this](auto& heard) { hear(std::move(heard)); }, *message);
    }
}

void ServerClient::hear(RoomState heard) {
    show(observed_, heard.observed);
    if (heard.visit != room_request_.visit) {
        return;
    }
    for (RoomMember& member : heard.others) {
        tidy(member.own);
    }
    std::erase_if(heard.others, [](const RoomMember& member) {
        return member.observed && member.observed->is_relayed();
    });
    room_request_.reopen = room_request_.reopen || heard.in_room;
    if (heard.refusal && is_final(*heard.refusal)) {
        room_request_.room.reset();
    }
    // With no room asked for any more, the server has nothing to refuse. The reason must stay.
    if (!room_request_.room && !heard.refusal) {
        heard.refusal = room_state_.refusal;
    }
    if (star_wanted_ && heard.star_refusal && heard.star_refusal->match == star_wanted_->match) {
        show(star_refusal_, heard.star_refusal->why);
        star_wanted_.reset();
    } else if (star_wanted_ && heard.star && heard.star->match == star_wanted_->match) {
        star_wanted_.reset();
    }
    show(room_state_, std::move(heard));
}

void ServerClient::hear(Lobbies heard) {
    for (ListedLobby& lobby : heard.all) {
        tidy(lobby.listing);
    }
    show(lobbies_, std::move(heard.all));
}

std::optional<Datagram> ServerClient::receive(Time now, Datagram datagram) {
    if (is_for(Service::Server, datagram.bytes)) {
        take(now, datagram.bytes);
        return std::nullopt;
    }
    if (!is_for(Service::Relay, datagram.bytes)) {
        return datagram;
    }
    const auto parcel = wire_ ? wire_->tunnel.unwrap(datagram.bytes) : std::nullopt;
    if (!parcel) {
        return std::nullopt;
    }
    return Datagram{{.relay_channel = parcel->channel},
                    Bytes(parcel->bytes.begin(), parcel->bytes.end())};
}

std::optional<Datagram> ServerClient::route(Datagram datagram) {
    if (!datagram.address.is_relayed()) {
        return datagram;
    }
    if (!wire_ || datagram.bytes.size() > Tunnel::kMaxParcelBytes) {
        return std::nullopt;
    }
    return Datagram{server_, wire_->tunnel.wrap(datagram.address.relay_channel, datagram.bytes)};
}

void ServerClient::update(Time now) {
    if (left_) {
        return;
    }
    if (wire_ && wire_->link.broken()) {
        wire_.reset();
    }
    if (!wire_ || now >= wire_->answered + kServerSilence) {
        show(connected_, false);
        if (!attempt_) {
            begin_attempt();
        }
    }
    if (attempt_) {
        pursue(now, *attempt_);
    }
    if (wire_) {
        speak(now, *wire_);
    }
}

void ServerClient::pursue(Time now, Attempt& attempt) {
    if (now >= attempt.dial_ends) {
        attempt.dial.reset();
        attempt.dial_ends = kNever;
    }
    if (attempt.dial) {
        if (attempt.dial->take_turn(now)) {
            send(attempt.dial->hello());
        }
    } else if (now >= attempt.next_ticket_request) {
        attempt.gap = std::min(attempt.gap + kTicketRequestGap, kSlowestTicketRequestGap);
        attempt.next_ticket_request = now + attempt.gap;
        send(encode(TicketPacket{TicketPacket::kRequest, attempt.id}));
    }
}

void ServerClient::speak(Time now, Wire& wire) {
    if (now >= next_room_request()) {
        wire.link.send(Channel::Control, encode(ClientMessage{room_request_}));
        wire.requested = room_request_;
        wire.requested_at = now;
    }
    if (browsing_ && now >= wire.browsed_at + kBrowseGap) {
        wire.browsed_at = now;
        if (wire.link.queued_bytes(Channel::Control) == 0 || wire.requested_at == now) {
            wire.link.send(Channel::Control, encode(ClientMessage{Browse{}}));
        }
    }
    if (star_due()) {
        wire.link.send(Channel::Control, encode(ClientMessage{OpenStar{*star_wanted_}}));
        wire.star_asked = true;
    }
    if (now >= next_keep_alive()) {
        keep_alive(now);
    }
    while (now >= wire.link.next_deadline()) {
        send(wire.link.seal(now));
    }
}

void ServerClient::keep_alive(Time now, bool leaving) {
    wire_->kept_alive = now;
    send(wire_->link.seal(now, encode(KeepAlive{ticket_, leaving})));
}

Time ServerClient::next_keep_alive() const {
    const bool unanswered = wire_->link.alive_at() < wire_->kept_alive;
    return wire_->kept_alive + (unanswered && connected_ ? kUnansweredKeepAliveGap : kKeepAliveGap);
}

Time ServerClient::next_room_request() const {
    // One at a time, so that those of an outage do not all arrive together.
    if (wire_->link.queued_bytes(Channel::Control) > 0) {
        return kNever;
    }
    if (wire_->requested != room_request_) {
        return wire_->requested_at + kRoomRequestGap;
    }
    return room_request_.room && room_state_.refusal ? wire_->requested_at + kRefusedRoomRequestGap
                                                     : kNever;
}

Time ServerClient::next_deadline() const {
    if (left_) {
        return kNever;
    }
    Time due = kNever;
    if (attempt_) {
        due = attempt_->dial ? std::min(attempt_->dial->next_deadline(), attempt_->dial_ends)
                             : attempt_->next_ticket_request;
    } else if (!wire_) {
        return kLongAgo;
    }
    if (wire_) {
        due = std::min({due, wire_->link.next_deadline(), next_keep_alive(), next_room_request(),
                        browsing_ ? wire_->browsed_at + kBrowseGap : kNever,
                        star_due() ? kLongAgo : kNever});
    }
    return due;
}

void ServerClient::ask_for(const RoomId& room, bool reopen) {
    if (room_request_.room == room) {
        room_request_.reopen = room_request_.reopen || reopen;
        return;
    }
    room_request_.room = room;
    room_request_.reopen = reopen;
    ++room_request_.visit;
    show(room_state_, {});
}

void ServerClient::open_star(const Roster& charter) {
    star_wanted_.reset();
    if (room_request_.room != pin_of(identity_.key)) {
        show(star_refusal_, Refusal::NotHost);
    } else {
        show(star_refusal_, std::nullopt);
        star_wanted_ = charter;
        // The rules are for the players alone.
        star_wanted_->welcome.clear();
        if (wire_) {
            wire_->star_asked = false;
        }
    }
}

void ServerClient::leave(Time now) {
    for (int copy = 0; wire_ && copy < kGoodbyeCopies; ++copy) {
        keep_alive(now, true);
    }
    wire_.reset();
    left_ = true;
    show(connected_, false);
}

std::optional<Refusal> ServerClient::refusal() const {
    return turned_away_ ? turned_away_ : room_state_.refusal;
}

ServerClient::State ServerClient::state() const {
    if (server_version_) {
        return State::OtherVersion;
    }
    if (refusal()) {
        return State::Refused;
    }
    if (!connected_ || !observed_) {
        return State::Connecting;
    }
    return room_state_.in_room ? State::InRoom : State::Connected;
}

void ServerClient::set_addresses(std::vector<Address> own) {
    tidy(own);
    room_request_.addresses = std::move(own);
}

void ServerClient::vouch_for(std::vector<PublicKey> keys) {
    assert(keys.size() <= kMaxPeople);
    room_request_.vouched = std::move(keys);
}

void ServerClient::set_listing(std::optional<Listing> listing) {
    if (listing) {
        tidy(*listing);
    }
    room_request_.listing = std::move(listing);
}

void ServerClient::kick(const PublicKey& key) {
    std::vector<PublicKey>& kicked = room_request_.kicked;
    std::erase(kicked, key);
    push_bounded(kicked, kMaxKicked, key);
}

} // namespace cohort::net::server
