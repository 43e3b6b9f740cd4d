#pragma once

// A client dials, reads the `StarHelloReply`, and is then linked. Turns go down to it
// on the hub's stream and its bundles go up on its own; what is only worth its newest value rides
// on each datagram; the rest takes the link's channels.

#include "net/session/chat_line.hpp"
#include "net/session/failure_detector.hpp"
#include "net/session/messages.hpp"
#include "net/session/snapshot_transfer/messages.hpp"
#include "net/session/spectators.hpp"
#include "net/star/redundant_stream.hpp"
#include "net/star/term_history.hpp"

namespace cohort::net::star {

/// What a client says of itself: to a hub in a hello, and to a player in an election message.
struct StarHello {
    /// A hub's game asks whether the others have gone on under another hub.
    Purpose purpose = Purpose::Member;
    MatchId match = 0; ///< The id that the match began with, or zero for whichever runs there.
    Incarnation incarnation = 0;
    HubTerm term;        ///< Of the hub that a member last had,
    TurnNumber turn = 0; ///< and the first turn that it lacks.
    HubTerm promise;     ///< The hub that it wants next, if any. To name its own seat is to bid.

    bool operator==(const StarHello&) const = default;

    void fields(auto& wire) {
        wire(at_most(purpose, Purpose::Spectate), fixed(match), fixed(incarnation), term, turn,
             promise);
    }
};

/// What a hub puts in its reply to a hello.
struct StarHelloReply {
    TermHistory history;
    Seat host{};        ///< Whose game runs it. None for a server.
    bool split = false; ///< It has no majority behind it.
    Seat your_seat{};
    bool spectators_allowed = false;

    void fields(auto& wire) {
        wire(history, at_most(host, kLastSeat), split, at_most(your_seat, kLastSeat),
             spectators_allowed);
    }
};

// The hub's stream.

struct ClosedTurn {
    TurnRecord record;
    std::uint64_t position_ms = 0; ///< Where it starts, on the session state's clock.
    std::uint16_t overdue_ms = 0;  ///< How long the hub's computer kept it waiting.
    SeatSet passed_over;           ///< Members that were silent, or whose commands came late.

    void fields(auto& wire) {
        wire(record, at_most(position_ms, std::uint64_t{1} << 40), overdue_ms, passed_over);
    }
};

/// The first entry of a hub that has taken over.
struct HubOpened {
    MatchId match = 0;

    void fields(auto& wire) { wire(fixed(match)); }
};

/// A hub's last entry.
struct HubClosed {
    Seat successor{}; ///< None if nobody is left to take over.

    void fields(auto& wire) { wire(at_most(successor, kLastSeat)); }
};

using HubEntry =
    std::variant<ClosedTurn, SnapshotOrder, AddressUpdate, HubOpened, HubClosed, SpectatorList>;
inline constexpr std::size_t kLongestHubEntry = 2 * kMaxSeats * kMaxBundleBytes;
static_assert((kMostPastSpectators + 2 * kMaxSpectators) * (kMaxNameBytes + 1) < kLongestHubEntry);

// A member's stream.

struct StampedBundle {
    TurnNumber turn = 0;
    Bytes bundle;

    void fields(auto& wire) { wire(turn, at_most(bundle, kMaxBundleBytes)); }
};

struct ClientGoodbye {
    void fields(auto& /*wire*/) {}
};

using MemberEntry = std::variant<StampedBundle, ClientGoodbye>;
inline constexpr std::size_t kLongestMemberEntry = 2 * kMaxBundleBytes;

// The channels.

inline constexpr std::size_t kMaxChunkBytes = 4096;
/// So much of a transfer may be at the hub, or on its way there.
inline constexpr std::uint32_t kTransferWindowBytes = 128 << 10;

/// The next bytes of a `TransferPayload`, from its source to the hub and from there to whoever
/// asked.
struct Chunk {
    TransferId id = 0;
    std::uint32_t total_bytes = 0;
    Bytes bytes;

    void fields(auto& wire) {
        wire(id, at_most(total_bytes, 2 * kMaxSnapshotBytes), at_most(bytes, kMaxChunkBytes));
    }
};

/// Lets a source go on with a transfer.
struct Credit {
    TransferId id = 0;
    std::uint32_t up_to = 0; ///< Zero: it is no longer wanted.

    void fields(auto& wire) { wire(id, up_to); }
};

using StarMessage = std::variant<ChatLine, JoinRequest, SnapshotRequest, RepairRequest, Chunk,
                                 Credit, ClientGoodbye>;
inline constexpr std::size_t kLongestMessage = 2 * kMaxChunkBytes;

inline void post(Link& link, const StarMessage& message) {
    link.send(std::holds_alternative<Chunk>(message) ? Channel::Bulk : Channel::Control,
              encode(message));
}

// Each datagram.

/// How a client stands.
struct ClientHeartbeat {
    bool loaded = false;
    bool keeping_up = false; ///< Its simulation runs the turns as they come.
    TurnNumber turn = 0;     ///< The next that it will run.
    SeatSet votes;

    bool operator==(const ClientHeartbeat&) const = default;

    void fields(auto& wire) { wire(loaded, keeping_up, turn, votes); }
};

struct ClientPayload {
    Offset has = 0;
    ClientHeartbeat heartbeat;
    Slice slice;

    void fields(auto& wire) { wire(has, heartbeat, slice); }
};

/// What the hub knows of each player, sent twice a second.
struct StatusTable {
    struct Row {
        Seat seat{};
        bool joining = false;
        bool loaded = false;
        bool slow = false;
        bool warned = false;
        std::uint16_t rtt_tenths_ms = 0;
        std::uint16_t jitter_tenths_ms = 0;
        std::uint16_t silent_tenths_s = 0;
        std::uint8_t loss_percent = 0;
        std::uint8_t lateness_percent = 0;
        SeatSet voters;

        void fields(auto& wire) {
            wire(SomeSeat{seat}, joining, loaded, slow, warned, fixed(rtt_tenths_ms),
                 fixed(jitter_tenths_ms), fixed(silent_tenths_s), at_most(loss_percent, 100),
                 at_most(lateness_percent, 100), voters);
        }
    };

    std::vector<Row> rows;

    void fields(auto& wire) { wire(at_most(rows, kMaxSeats)); }
};

struct HubPayload {
    Offset has = 0;
    std::optional<Dismissal> dismissal;
    std::optional<StatusTable> table;
    Slice slice;
    /// A dismissed player has missed the stream's news of where the others are.
    std::vector<AddressUpdate> players;

    void fields(auto& wire) {
        wire(has, dismissal, table);
        if (dismissal) {
            wire(at_most(players, kMaxSeats));
        }
        wire(slice);
    }
};

} // namespace cohort::net::star
