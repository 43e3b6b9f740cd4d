#pragma once

// A client asks for a ticket, which shows that it hears at its address. With that it makes a
// link. On the link it sends its whole `RoomRequest` after every change, and is sent its whole
// `RoomState`. So a client that finds the server restarted has only to connect and ask again.

#include "net/link/handshake.hpp"
#include "net/server/rooms.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::server {

inline constexpr std::size_t kMaxListedLobbies = 200;
inline constexpr std::size_t kMaxKicked = 64;
inline constexpr std::size_t kMaxClientMessageBytes = 4096;
inline constexpr Refusal kLastRefusal = Refusal::NotHost;

/// Only the server can make one, and only for one address and a minute at most.
using Ticket = std::uint64_t;

/// What is said outside a link. All ticket packets are equally long, so a forged source gains
/// nothing. No version may change the first three fields, or make a ticket request shorter.
struct TicketPacket {
    /// From a client: asks for a ticket.
    static constexpr std::uint8_t kRequest = first_byte(Service::Server, 4);
    /// The answer, also sent to a client that speaks from a new address.
    static constexpr std::uint8_t kAdmission = first_byte(Service::Server, 5);
    /// The server does not know this link: it has restarted, or given the client up.
    static constexpr std::uint8_t kStranger = first_byte(Service::Server, 6);

    std::uint8_t first = 0;
    std::uint32_t id = 0; ///< The ticket request's, or the link's.
    std::uint16_t version = kProtocolVersion;
    Ticket ticket = 0;
    std::uint8_t refusal = 0; ///< One more than a `Refusal`, in place of a ticket.

    /// Whatever follows the fields, as it may in another version, is left unread.
    [[nodiscard]] static std::optional<TicketPacket> read(ByteView datagram) {
        TicketPacket packet;
        Reader reader{datagram};
        reader.value(packet);
        return reader.ok() ? std::optional{packet} : std::nullopt;
    }

    void fields(auto& wire) {
        wire(fixed(first), fixed(id), fixed(version), fixed(ticket), fixed(refusal));
    }
};

inline constexpr std::size_t kTicketPacketBytes = 16;

/// What a client puts in its hello.
struct ServerHello {
    Ticket ticket = 0;

    void fields(auto& wire) { wire(fixed(ticket)); }
};

/// A client's keep-alive, which rides unreliably and is answered at once.
struct KeepAlive {
    Ticket ticket = 0; ///< The newest that it has. One for a new address moves it there.
    bool leaving = false;

    void fields(auto& wire) { wire(fixed(ticket), leaving); }
};

struct RoomRequest {
    std::uint32_t visit = 0; ///< Counts the rooms asked for, so that a stale answer is known.
    std::optional<RoomId> room;
    bool reopen = false;
    std::vector<Address> addresses;
    std::optional<Listing> listing;
    std::vector<PublicKey> kicked;
    std::vector<PublicKey> vouched; ///< The people in a host's lobby, or the players of a match.

    bool operator==(const RoomRequest&) const = default;

    void fields(auto& wire) {
        wire(visit, room, reopen, at_most(addresses, kMaxAddresses), listing,
             at_most(kicked, kMaxKicked), at_most(vouched, kMaxPeople));
    }
};

/// Answered with `Lobbies`, unless those are what the client was last sent.
struct Browse {
    void fields(auto& /*wire*/) {}
};

struct OpenStar {
    Roster charter;

    void fields(auto& wire) { wire(charter); }
};

using ClientMessage = std::variant<RoomRequest, Browse, OpenStar>;

struct StarRefusal {
    MatchId match = 0;
    Refusal why{};

    bool operator==(const StarRefusal&) const = default;

    void fields(auto& wire) { wire(fixed(match), at_most(why, kLastRefusal)); }
};

struct RoomState {
    std::uint32_t visit = 0;
    Address observed;
    bool in_room = false;
    std::optional<Refusal> refusal;
    std::vector<RoomMember> others;
    std::optional<Star> star;
    std::optional<StarRefusal> star_refusal;

    bool operator==(const RoomState&) const = default;

    void fields(auto& wire) {
        wire(visit, observed, in_room);
        bool refused = refusal.has_value();
        wire(refused);
        if (refused) {
            wire(at_most(refusal ? *refusal : refusal.emplace(), kLastRefusal));
        }
        wire(at_most(others, kMaxRoomMembers), star, star_refusal);
    }
};

struct Lobbies {
    std::vector<ListedLobby> all;

    void fields(auto& wire) { wire(at_most(all, kMaxListedLobbies)); }
};

using ServerMessage = std::variant<RoomState, Lobbies>;

/// Keeps the plain addresses that each name one machine, within their limit.
inline void tidy(std::vector<Address>& addresses) {
    constexpr std::uint32_t kFirstMulticast = 0xe0000000;
    std::erase_if(addresses, [](const Address& address) {
        return address.is_relayed() || address.port == 0 || address.ip >> 24 == 0 ||
               address.ip >= kFirstMulticast;
    });
    keep_first(addresses, kMaxAddresses);
}

} // namespace cohort::net::server
