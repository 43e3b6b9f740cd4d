#include "net/server/server_client.hpp"

#include "net/server/messages.hpp"
#include "net/server/tunnel.hpp"
#include "net/wire/take_first.hpp"

namespace cohort::net::server {
namespace {

using namespace std::chrono_literals;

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
    return refusal == Refusal::Replaced || refusal == Refusal::Expelled;
}

} // namespace

class ServerClient::Inner {
public:
    Inner(const Address& address, const Identity& identity, Entropy entropy)
        : server{address}, identity_{identity}, entropy_{entropy} {}

    void take(Time now, ByteView datagram);
    [[nodiscard]] std::optional<Datagram> unwrap(ByteView datagram);
    [[nodiscard]] std::optional<Datagram> wrap(const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] Time next_deadline() const;
    void ask_for(const RoomId& room, bool reopen);
    void open_star(const Roster& charter);
    void leave(Time now);
    [[nodiscard]] State state() const;
    [[nodiscard]] std::optional<Refusal> refusal() const;

    /// Sets something that the game can see.
    template <class T>
    void show(T& shown, std::type_identity_t<T> value) {
        if (shown != value) {
            shown = std::move(value);
            ++revision;
        }
    }

    Address server;
    RoomRequest room_request;
    bool browsing = false;
    RoomState room_state;
    std::optional<Address> observed;
    std::optional<Refusal> star_refusal;
    std::optional<std::uint16_t> server_version;
    std::optional<std::vector<ListedLobby>> lobbies;
    std::uint64_t revision = 0;
    std::deque<Datagram> outbox;

private:
    /// A try at a new link. An old one stays in use meanwhile, in case it was only slow.
    struct Attempt {
        std::uint32_t id = 0;
        Time next_ticket_request = kLongAgo;
        Duration gap{};
        std::optional<Dial> dial;
        Time dial_ends = kNever;
    };
    struct Wire {
        Link link;
        LinkId server_link = 0;
        Tunnel tunnel;
        Time kept_alive;
        Time answered; ///< When the server was last known to hear us, or else was dialled.
        std::optional<RoomRequest> requested;
        Time requested_at = kLongAgo;
        Time browsed_at = kLongAgo;
        bool star_asked = false;
    };

    void take_ticket_packet(Time now, const TicketPacket& ticket_packet);
    void take_admission(Time now, const TicketPacket& ticket_packet);
    void take_reply(Time now, ByteView datagram);
    void take_sealed(Time now, ByteView datagram);
    void hear(RoomState heard);
    void hear(Lobbies heard);
    void begin_attempt();
    void pursue(Time now, Attempt& attempt);
    void speak(Time now, Wire& wire);
    void keep_alive(Time now, bool leaving = false);
    [[nodiscard]] Time next_keep_alive() const;
    [[nodiscard]] Time next_room_request() const;
    [[nodiscard]] bool star_due() const;
    void send(Bytes bytes) { outbox.push_back({server, std::move(bytes)}); }

    Identity identity_;
    Entropy entropy_;
    std::optional<Attempt> attempt_;
    std::optional<Wire> wire_;
    Ticket ticket_ = 0;
    bool connected_ = false;
    std::optional<Refusal> turned_away_; ///< From the server, as opposed to from a room.
    std::optional<Roster> star_wanted_;
    bool left_ = false;
};

void ServerClient::Inner::take(Time now, ByteView datagram) {
    if (left_) {
        return;
    }
    const auto kind = kind_of(Service::Server, datagram);
    if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram);
    } else if (kind == DatagramKind::Reply) {
        take_reply(now, datagram);
    } else if (const auto ticket_packet = TicketPacket::read(datagram)) {
        take_ticket_packet(now, *ticket_packet);
    }
}

void ServerClient::Inner::take_ticket_packet(Time now, const TicketPacket& ticket_packet) {
    const bool about_link = wire_ && ticket_packet.id == wire_->server_link;
    if (attempt_ && ticket_packet.id == attempt_->id &&
        ticket_packet.is(TicketPacketKind::Admission)) {
        take_admission(now, ticket_packet);
    } else if (about_link && ticket_packet.is(TicketPacketKind::Admission)) {
        ticket_ = ticket_packet.ticket;
        keep_alive(now);
    } else if (about_link && ticket_packet.is(TicketPacketKind::Stranger) && !attempt_) {
        // Nothing proves a ticket packet, so the link stays until a new one is made or a keep-alive
        // is answered.
        begin_attempt();
        keep_alive(now);
    }
}

void ServerClient::Inner::take_admission(Time now, const TicketPacket& ticket_packet) {
    const bool same_version = ticket_packet.version == kProtocolVersion;
    const bool refused =
        ticket_packet.refusal > 0 && ticket_packet.refusal <= static_cast<int>(kLastRefusal) + 1;
    show(server_version, same_version ? std::nullopt : std::optional{ticket_packet.version});
    show(turned_away_, same_version && refused
                           ? std::optional{static_cast<Refusal>(ticket_packet.refusal - 1)}
                           : std::nullopt);
    if (same_version && !refused && !attempt_->dial) {
        ticket_ = ticket_packet.ticket;
        attempt_->dial.emplace(Service::Server, identity_, entropy_, encode(ServerHello{ticket_}));
        attempt_->dial_ends = now + kLongestDial;
    }
}

void ServerClient::Inner::take_reply(Time now, ByteView datagram) {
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

void ServerClient::Inner::take_sealed(Time now, ByteView datagram) {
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
        show(server_version, std::nullopt);
    }
    for (const Channel channel : {Channel::Control, Channel::Bulk}) {
        while (const auto bytes = wire_->link.poll_message(channel)) {
            if (auto message = decode<ServerMessage>(*bytes)) {
                std::visit([this](auto& heard) { hear(std::move(heard)); }, *message);
            }
        }
    }
}

void ServerClient::Inner::hear(RoomState heard) {
    show(observed, heard.observed);
    if (heard.visit != room_request.visit) {
        return;
    }
    for (RoomMember& member : heard.others) {
        tidy(member.own);
    }
    std::erase_if(heard.others, [](const RoomMember& member) {
        return member.observed && member.observed->is_relayed();
    });
    room_request.reopen = room_request.reopen || heard.in_room;
    if (heard.refusal && is_final(*heard.refusal)) {
        room_request.room.reset();
    }
    // With no room asked for any more, the server has nothing to refuse. The reason must stay.
    if (!room_request.room && !heard.refusal) {
        heard.refusal = room_state.refusal;
    }
    if (star_wanted_ && heard.star_refusal && heard.star_refusal->match == star_wanted_->match) {
        show(star_refusal, heard.star_refusal->why);
        star_wanted_.reset();
    } else if (star_wanted_ && heard.star && heard.star->match == star_wanted_->match) {
        star_wanted_.reset();
    }
    show(room_state, std::move(heard));
}

void ServerClient::Inner::hear(Lobbies heard) {
    for (ListedLobby& lobby : heard.all) {
        tidy(lobby.listing);
    }
    show(lobbies, std::move(heard.all));
}

std::optional<Datagram> ServerClient::Inner::unwrap(ByteView datagram) {
    const auto parcel = wire_ ? wire_->tunnel.unwrap(datagram) : std::nullopt;
    if (!parcel) {
        return std::nullopt;
    }
    return Datagram{{.relay_channel = parcel->channel},
                    Bytes(parcel->bytes.begin(), parcel->bytes.end())};
}

std::optional<Datagram> ServerClient::Inner::wrap(const Datagram& datagram) {
    if (!wire_ || datagram.bytes.size() > Tunnel::kMaxParcelBytes) {
        return std::nullopt;
    }
    return Datagram{server, wire_->tunnel.wrap(datagram.address.relay_channel, datagram.bytes)};
}

void ServerClient::Inner::begin_attempt() {
    attempt_.emplace(Attempt{.id = static_cast<std::uint32_t>(entropy_.number())});
}

void ServerClient::Inner::update(Time now) {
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

void ServerClient::Inner::pursue(Time now, Attempt& attempt) {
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
        send(encode(TicketPacket{TicketPacket::lead(TicketPacketKind::Request), attempt.id}));
    }
}

void ServerClient::Inner::speak(Time now, Wire& wire) {
    if (now >= next_room_request()) {
        wire.link.send(Channel::Control, encode(ClientMessage{room_request}));
        wire.requested = room_request;
        wire.requested_at = now;
    }
    if (browsing && now >= wire.browsed_at + kBrowseGap) {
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

void ServerClient::Inner::keep_alive(Time now, bool leaving) {
    wire_->kept_alive = now;
    send(wire_->link.seal(now, encode(KeepAlive{ticket_, leaving})));
}

Time ServerClient::Inner::next_keep_alive() const {
    const bool unanswered = wire_->link.alive_at() < wire_->kept_alive;
    return wire_->kept_alive + (unanswered && connected_ ? kUnansweredKeepAliveGap : kKeepAliveGap);
}

Time ServerClient::Inner::next_room_request() const {
    // One at a time, so that those of an outage do not all arrive together.
    if (wire_->link.queued_bytes(Channel::Control) > 0) {
        return kNever;
    }
    if (wire_->requested != room_request) {
        return wire_->requested_at + kRoomRequestGap;
    }
    return room_request.room && room_state.refusal ? wire_->requested_at + kRefusedRoomRequestGap
                                                   : kNever;
}

bool ServerClient::Inner::star_due() const {
    return star_wanted_ && !wire_->star_asked && room_state.in_room && wire_->requested;
}

Time ServerClient::Inner::next_deadline() const {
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
                        browsing ? wire_->browsed_at + kBrowseGap : kNever,
                        star_due() ? kLongAgo : kNever});
    }
    return due;
}

void ServerClient::Inner::ask_for(const RoomId& room, bool reopen) {
    if (room_request.room == room) {
        room_request.reopen = room_request.reopen || reopen;
        return;
    }
    room_request.room = room;
    room_request.reopen = reopen;
    ++room_request.visit;
    show(room_state, {});
}

void ServerClient::Inner::open_star(const Roster& charter) {
    star_wanted_.reset();
    if (room_request.room != pin_of(identity_.key)) {
        show(star_refusal, Refusal::NotHost);
    } else {
        show(star_refusal, std::nullopt);
        star_wanted_ = charter;
        // The rules are for the players alone.
        star_wanted_->welcome.clear();
        if (wire_) {
            wire_->star_asked = false;
        }
    }
}

void ServerClient::Inner::leave(Time now) {
    for (int copy = 0; wire_ && copy < kGoodbyeCopies; ++copy) {
        keep_alive(now, true);
    }
    wire_.reset();
    left_ = true;
    show(connected_, false);
}

std::optional<Refusal> ServerClient::Inner::refusal() const {
    return turned_away_ ? turned_away_ : room_state.refusal;
}

ServerClient::State ServerClient::Inner::state() const {
    if (server_version) {
        return State::OtherVersion;
    }
    if (refusal()) {
        return State::Refused;
    }
    if (!connected_ || !observed) {
        return State::Connecting;
    }
    return room_state.in_room ? State::InRoom : State::Connected;
}

ServerClient::ServerClient(const Address& server, const Identity& identity, Entropy entropy)
    : inner_{std::make_unique<Inner>(server, identity, entropy)} {}

ServerClient::~ServerClient() = default;

std::optional<Datagram> ServerClient::receive(Time now, Datagram datagram) {
    if (is_for(Service::Relay, datagram.bytes)) {
        return inner_->unwrap(datagram.bytes);
    }
    if (is_for(Service::Server, datagram.bytes)) {
        inner_->take(now, datagram.bytes);
        return std::nullopt;
    }
    return datagram;
}

std::optional<Datagram> ServerClient::route(Datagram datagram) {
    if (datagram.address.is_relayed()) {
        return inner_->wrap(datagram);
    }
    return datagram;
}

void ServerClient::update(Time now) {
    inner_->update(now);
}

std::optional<Datagram> ServerClient::poll_datagram() {
    return take_first(inner_->outbox);
}

Time ServerClient::next_deadline() const {
    return inner_->next_deadline();
}

void ServerClient::enter(const RoomId& room) {
    inner_->ask_for(room, false);
}

void ServerClient::come_back(const RoomId& room) {
    inner_->ask_for(room, true);
}

void ServerClient::set_addresses(std::vector<Address> own) {
    tidy(own);
    inner_->room_request.addresses = std::move(own);
}

void ServerClient::vouch_for(std::vector<PublicKey> keys) {
    assert(keys.size() <= kMaxPeople);
    inner_->room_request.vouched = std::move(keys);
}

void ServerClient::set_listing(std::optional<Listing> listing) {
    if (listing) {
        tidy(*listing);
    }
    inner_->room_request.listing = std::move(listing);
}

void ServerClient::expel(const PublicKey& key) {
    std::vector<PublicKey>& expelled = inner_->room_request.expelled;
    std::erase(expelled, key);
    if (expelled.size() == kMaxExpelled) {
        expelled.erase(expelled.begin());
    }
    expelled.push_back(key);
}

void ServerClient::open_star(const Roster& charter) {
    inner_->open_star(charter);
}

void ServerClient::browse(bool on) {
    inner_->browsing = on;
}

void ServerClient::leave(Time now) {
    inner_->leave(now);
}

const Address& ServerClient::server() const {
    return inner_->server;
}

ServerClient::State ServerClient::state() const {
    return inner_->state();
}

std::optional<Refusal> ServerClient::refusal() const {
    return inner_->refusal();
}

std::optional<std::uint16_t> ServerClient::server_version() const {
    return inner_->server_version;
}

std::optional<Address> ServerClient::observed() const {
    return inner_->observed;
}

const std::vector<RoomMember>& ServerClient::members() const {
    return inner_->room_state.others;
}

const std::optional<Star>& ServerClient::star() const {
    return inner_->room_state.star;
}

std::optional<Refusal> ServerClient::star_refusal() const {
    return inner_->star_refusal;
}

const std::optional<std::vector<ListedLobby>>& ServerClient::lobbies() const {
    return inner_->lobbies;
}

std::uint64_t ServerClient::revision() const {
    return inner_->revision;
}

} // namespace cohort::net::server
