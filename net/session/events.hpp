#pragma once

#include "net/session/roster.hpp"

#include <variant>

namespace cohort::net {

using TurnNumber = std::uint32_t;
using CommandNumber = std::uint32_t;

/// Counts a mesh's changes of members, each agreed among those that the one before left, or a
/// star's changes of hub.
using Term = std::uint32_t;

/// Tells apart the processes that hold one seat in turn. The founders' is zero.
using Incarnation = std::uint32_t;

/// Why a member went.
enum class KickReason : std::uint8_t { Silent, Late, Left, Vote };

/// The report's word for it: "silent", "late", "left" or "vote".
[[nodiscard]] inline std::string_view to_string(KickReason reason) {
    constexpr std::array<std::string_view, 4> kNames{"silent", "late", "left", "vote"};
    return kNames.at(static_cast<std::size_t>(reason));
}

/// One command of a turn. The session has checked that its sender drives `seat`.
struct TurnCommand {
    Seat seat{};
    CommandNumber number = 0;
    Bytes bytes;

    bool operator==(const TurnCommand&) const = default;
};

/// Something that every peer learns in the same turn.
struct TurnNote {
    enum class Kind : std::uint8_t {
        Joined,       ///< `seat` is its player's again.
        Kicked,       ///< `seat` went, for `reason`.
        Split,        ///< This side went on without a majority, under a new match id.
        Paused,       ///< By `seat`.
        Resumed,      ///< By `seat`.
        SpeedChanged, ///< By `seat`, to `value` percent.
        Refused,      ///< `seat` has paused or changed the speed too often.
        PaceChanged,  ///< To turns of `value` ms and a delay of `delay`.
        Desynced,     ///< `seat`'s world differed at tick `value`; `source` repairs it.
        Repaired,     ///< `seat` has loaded the source's world.
        BeyondRepair, ///< `seat` keeps desyncing, and will leave.
    };

    Kind kind{};
    Seat seat{};
    KickReason reason{};
    Seat source{};
    std::uint8_t delay = 0;
    std::uint32_t value = 0;

    bool operator==(const TurnNote&) const = default;
};

/// Names a handed-out turn to `Session::applied` and `Session::report_hash`.
struct TurnTicket {
    TurnNumber turn = 0;
    std::uint32_t world = 0; ///< Counts loaded snapshots, so that late reports are told apart.
};

/// Run this: apply the commands on the first of `ticks` ticks. While paused `ticks` is zero and
/// there are no commands: those given meanwhile come with the first turn that has ticks.
struct Turn {
    TurnNumber number = 0;
    std::uint32_t first_tick = 0; ///< The world's tick before this turn.
    std::uint32_t ticks = 0;
    Duration duration{}; ///< Real time until the next turn is due. Zero while catching up.
    std::vector<TurnCommand> commands; ///< By sender's seat, then as given.
    std::vector<TurnCommand> waiting;  ///< In a pause: all that have arrived for that first turn.
    std::vector<TurnNote> notes;
    SeatSet members;        ///< Seats whose players are present.
    PerSeat<Seat> drivers;  ///< Whose process gives each seat's commands.
    SeatSet mine;           ///< The seats that this process drives: its own, bots, absent players.
    std::uint8_t delay = 0; ///< How many turns a command given now is expected to take.
    bool hash_wanted = false; ///< Call `report_hash` after the last tick.
    bool repeated = false;    ///< Handed out before, and run again now on a repaired world.
    TurnTicket ticket;
};

/// To a joiner, once: build the starting world from `roster.welcome`, then call `start`.
struct Welcomed {
    Roster roster;
    Seat seat{}; ///< None for a spectator.
};

/// Save the world as it is after all earlier turns, and pass it to `provide_snapshot`.
struct SnapshotWanted {
    TurnTicket ticket;
};

/// Replace the world with this one, which stands before `turn`. Turns go on from there, so forget
/// hashes and recorded turns after `tick`.
struct LoadSnapshot {
    TurnNumber turn = 0;
    std::uint32_t tick = 0;
    Bytes world;
    /// Only in a repair: this peer's own world at the same tick, to compare for the dump.
    std::optional<Bytes> desynced_world;
    std::uint32_t desync_tick = 0; ///< In a repair: the tick whose hashes differed.
};

/// A chat line from another peer. The text is untrusted.
struct ChatHeard {
    Seat from{}; ///< None for a spectator.
    SeatSet to;
    std::string text;
    std::string spectator; ///< The speaker's name, if it has no seat.
};

/// Somebody watches, and is about to be sent the world. A joiner gets one for each who is there.
struct SpectatorCame {
    std::string name; ///< One tidy line, of its owner's choosing.
};

struct SpectatorLeft {
    std::string name;
};

/// `seat`, perhaps this one, keeps stalling the others and will be kicked if it goes on.
struct Warned {
    Seat seat{};
};

/// Too few members answer to agree on a kick. Offer to wait, `continue_alone` or quit.
struct MajorityLost {};
struct MajorityRegained {};

/// This peer was kicked: its turns from `turn` on never counted. If `rejoining`, it is already on
/// its way back and a `LoadSnapshot` will follow; otherwise `Ended` does.
struct WasKicked {
    KickReason reason{};
    TurnNumber turn = 0;
    bool rejoining = false;
};

/// Why a session is over.
enum class Ending : std::uint8_t {
    Left, ///< After `leave`: the goodbye is delivered, or nobody is there to take it.
    KickedLate,
    KickedByVote,
    SeatTaken,    ///< Another process with this identity took the seat.
    BeyondRepair, ///< The world kept desyncing.
    Unreachable,  ///< Nobody answered a joiner, or everybody that a spectator watched has gone.
    NoSeat,       ///< This identity has no seat in the match.
    NotAdmitted,  ///< A spectator's pass is not this match's.
    NoSpectators, ///< They are not allowed, or there is no room.
    TheyAreNewer, ///< Another protocol version: this side must update.
    TheyAreOlder,
};

/// The last event. Send the remaining datagrams, and drop the session.
struct Ended {
    Ending why{};
};

/// Handle these in order: snapshots are wanted and loaded between particular turns.
using Event = std::variant<Turn, Welcomed, SnapshotWanted, LoadSnapshot, ChatHeard, SpectatorCame,
                           SpectatorLeft, Warned, MajorityLost, MajorityRegained, WasKicked, Ended>;

} // namespace cohort::net
