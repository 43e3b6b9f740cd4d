#pragma once

// A client asks for a ticket, which shows that it hears at its address. With that it makes a
// link. On the link it sends its whole `RoomRequest` after every change, and is sent its whole
// `RoomState`. So a client that finds the server restarted has only to connect and ask again.

#include "net/link/handshake.hpp"
#include "net/server/rooms.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::server {

inline constexpr std::size_t kMaxListedLobbies = 200;
inline constexpr std::size_t kMaxExpelled = 64;
inline constexpr std::size_t kMaxClientMessageBytes = 4096;
inline constexpr Refusal kLastRefusal = Refusal::NotHost;

/// Only the server can make one, and only for one address and a minute at most.
using Ticket = std::uint64_t;

enum class TicketPacketKind : std::uint8_t {
    Request = 4, ///< From a client: asks for a ticket.
    Admission,   ///< The answer, also sent to a client that speaks from a new address.
    Stranger,    ///< The server does not know this link: it has restarted, or given the client up.
};

/// What is said outside a link. All ticket packets are equally long, so a forged source gains
/// nothing. No version may change the first three fields, or make a ticket request shorter.
struct TicketPacket {
    std::uint8_t first = 0;
    std::uint32_t id = 0; ///< The ticket request's, or the link's.
    std::uint16_t version = kProtocolVersion;
    Ticket ticket = 0;
    std::uint8_t refusal = 0; ///< One more than a `Refusal`, in place of a ticket.

    [[nodiscard]] static constexpr std::uint8_t lead(TicketPacketKind kind) {
        return first_byte(Service::Server, static_cast<std::uint8_t>(kind));
    }
    [[nodiscard]] bool is(TicketPacketKind kind) const { return first == lead(kind); }

    /// Whatever follows the fields, as it may in another version, is left unread.
    [[nodiscard]] static std::optional<TicketPacket> read(ByteView datagram) {
        TicketPacket ticket_packet;
        Reader reader{datagram};
        reader.value(ticket_packet);
        return reader.ok() ? std::optional{ticket_packet} : std::nullopt;
    }

    void fields(auto& wire) {
        wire.fixed(first);
        wire.fixed(id);
        wire.fixed(version);
        wire.fixed(ticket);
        wire.fixed(refusal);
    }
};

inline constexpr std::size_t kTicketPacketBytes = 16;

/// What a client puts in its hello.
struct ServerHello {
    Ticket ticket = 0;

    void fields(auto& wire) { wire.fixed(ticket); }
};

/// A client's keep-alive, which rides unreliably and is answered at once.
struct KeepAlive {
    Ticket ticket = 0; ///< The newest that it has. One for a new address moves it there.
    bool leaving = false;

    void fields(auto& wire) {
        wire.fixed(ticket);
        wire.flag(leaving);
    }
};

void refusal_field(auto& wire, std::optional<Refusal>& refusal) {
    bool refused = refusal.has_value();
    wire.flag(refused);
    if (refused) {
        wire.choice(refusal ? *refusal : refusal.emplace(), kLastRefusal);
    }
}

struct RoomRequest {
    std::uint32_t visit = 0; ///< Counts the rooms asked for, so that a stale answer is known.
    std::optional<RoomId> room;
    bool reopen = false;
    std::vector<Address> addresses;
    std::optional<Listing> listing;
    std::vector<PublicKey> expelled;
    std::vector<PublicKey> vouched; ///< The people in a host's lobby, or the players of a match.

    bool operator==(const RoomRequest&) const = default;

    void fields(auto& wire) {
        wire.number(visit);
        wire.optional(room);
        wire.flag(reopen);
        wire.list(addresses, kMaxAddresses);
        wire.optional(listing);
        wire.list(expelled, kMaxExpelled);
        wire.list(vouched, kMaxPeople);
    }
};

/// Answered with `Lobbies`, unless those are what the client was last sent.
struct Browse {
    void fields(auto& /*wire*/) {}
};

struct OpenStar {
    Roster charter;

    void fields(auto& wire) { wire.value(charter); }
};

using ClientMessage = std::variant<RoomRequest, Browse, OpenStar>;

struct StarRefusal {
    MatchId match = 0;
    Refusal why{};

    bool operator==(const StarRefusal&) const = default;

    void fields(auto& wire) {
        wire.fixed(match);
        wire.choice(why, kLastRefusal);
    }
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
        wire.number(visit);
        wire.value(observed);
        wire.flag(in_room);
        refusal_field(wire, refusal);
        wire.list(others, kMaxRoomMembers);
        wire.optional(star);
        wire.optional(star_refusal);
    }
};

struct Lobbies {
    std::vector<ListedLobby> all;

    void fields(auto& wire) { wire.list(all, kMaxListedLobbies); }
};

using ServerMessage = std::variant<RoomState, Lobbies>;

/// Makes a listing's words one line of printable text, within their limits.
void tidy(Listing& listing);
/// Keeps the plain addresses that each name one machine, within their limit.
void tidy(std::vector<Address>& addresses);

} // namespace cohort::net::server
