#pragma once

#include "net/server/messages.hpp"
#include "net/server/tunnel.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net::server {

/// A game's end of `cohort serve`. It does no I/O, reads no clock and is not thread-safe. Say what
/// is wanted at any time: it is asked for once connected, and again after the server has restarted.
/// It stands between the socket and everything else:
///
///     in:   if (auto other = client.receive(now, arrived)) pass it on;
///     out:  if (auto wrapped = client.route(datagram)) socket.send(*wrapped);
///     then: client.update(now); while (auto own = client.poll_datagram()) socket.send(*own);
class ServerClient : NonCopyable {
public:
    enum class State : std::uint8_t {
        Connecting,   ///< No answer yet, or none of late. It never gives up.
        Connected,    ///< In no room, or not yet.
        InRoom,       ///< `members` is current.
        Refused,      ///< See `refusal`. It goes on asking, unless `Replaced` or `Kicked`.
        OtherVersion, ///< See `server_version`.
    };

    ServerClient(const Address& server, const Identity& identity, Entropy entropy)
        : server_{server}, identity_{identity}, entropy_{entropy} {}

    /// What is not the server's comes back as it is, and what the server relayed comes back
    /// unwrapped, from its sender's `relay_address`.
    [[nodiscard]] std::optional<Datagram> receive(Time now, Datagram datagram);
    /// A datagram for a plain address comes back as it is. One for a relayed address comes back
    /// wrapped for the server, or not at all if there is no connection.
    [[nodiscard]] std::optional<Datagram> route(Datagram datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram() { return take_first(outbox_); }
    /// When `update` is next due. After any other call it may be at once.
    [[nodiscard]] Time next_deadline() const;

    /// Enters a room, and leaves any other. The pin of one's own key opens one, as its host.
    void enter(const RoomId& room) { ask_for(room, false); }
    /// Like `enter`, for a member of a running match: the room is opened if it is gone.
    void come_back(const RoomId& room) { ask_for(room, true); }
    /// Where else the other members may try this one.
    void set_addresses(std::vector<Address> own);
    /// Vouches for these, at most `kMaxPeople`: a host for the people in its lobby, and each player
    /// for the players of its match. Others are not told where this one is, unless it is the host.
    void vouch_for(std::vector<PublicKey> keys);
    /// For the host: makes the lobby public, or with nothing private.
    void set_listing(std::optional<Listing> listing);
    /// For the host: puts somebody out of the room, and keeps them out.
    void kick(const PublicKey& key);
    /// For the host: has the server run the match of this `star::charter_of`. It then shows in
    /// every member's `star`, or the host gets a `star_refusal`.
    void open_star(const Roster& charter);
    /// While on, `lobbies` is kept fresh.
    void browse(bool on) { browsing_ = on; }
    /// Says goodbye, in datagrams that are ready at once. Nothing more is sent after those.
    void leave(Time now);

    [[nodiscard]] const Address& server() const { return server_; }
    [[nodiscard]] State state() const;
    [[nodiscard]] std::optional<Refusal> refusal() const;
    /// To compare with `kProtocolVersion`: the lower must update.
    [[nodiscard]] std::optional<std::uint16_t> server_version() const { return server_version_; }
    /// This socket's public address.
    [[nodiscard]] std::optional<Address> observed() const { return observed_; }
    /// Those in the room whom it can talk to, in order of arrival. Kept while the server is away.
    [[nodiscard]] const std::vector<RoomMember>& members() const { return room_state_.others; }
    /// The newest star that runs in the room.
    [[nodiscard]] const std::optional<Star>& star() const { return room_state_.star; }
    [[nodiscard]] std::optional<Refusal> star_refusal() const { return star_refusal_; }
    /// Once the server has answered `browse`. Those that have not started come first.
    [[nodiscard]] const std::optional<std::vector<ListedLobby>>& lobbies() const {
        return lobbies_;
    }
    /// Rises whenever any of the above changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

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

    void take(Time now, ByteView datagram);
    void ask_for(const RoomId& room, bool reopen);
    void take_ticket_packet(Time now, const TicketPacket& packet);
    void take_admission(Time now, const TicketPacket& packet);
    void take_reply(Time now, ByteView datagram);
    void take_sealed(Time now, ByteView datagram);
    void hear(RoomState heard);
    void hear(Lobbies heard);
    void begin_attempt() {
        attempt_.emplace(Attempt{.id = static_cast<std::uint32_t>(entropy_.number())});
    }
    void pursue(Time now, Attempt& attempt);
    void speak(Time now, Wire& wire);
    void keep_alive(Time now, bool leaving = false);
    [[nodiscard]] Time next_keep_alive() const;
    [[nodiscard]] Time next_room_request() const;
    [[nodiscard]] bool star_due() const {
        return star_wanted_ && !wire_->star_asked && room_state_.in_room && wire_->requested;
    }
    void send(Bytes bytes) { outbox_.push_back({server_, std::move(bytes)}); }

    /// Sets something that the game can see.
    template <class T>
    void show(T& shown, std::type_identity_t<T> value) {
        if (shown != value) {
            shown = std::move(value);
            ++revision_;
        }
    }

    Address server_;
    RoomRequest room_request_;
    bool browsing_ = false;
    RoomState room_state_;
    std::optional<Address> observed_;
    std::optional<Refusal> star_refusal_;
    std::optional<std::uint16_t> server_version_;
    std::optional<std::vector<ListedLobby>> lobbies_;
    std::uint64_t revision_ = 0;
    std::deque<Datagram> outbox_;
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

} // namespace cohort::net::server
