#pragma once

#include "net/link/link_stats.hpp"
#include "net/session/events.hpp"

namespace cohort::net {

enum class Phase : std::uint8_t {
    Connecting,  ///< A joiner that no member has welcomed yet.
    Loading,     ///< Waiting for `start`, here or on another peer.
    Downloading, ///< A joiner receiving the snapshot.
    CatchingUp,  ///< A joiner running the turns since the snapshot.
    Playing,
    Watching,
    Leaving,
    Ended,
};

enum class Route : std::uint8_t { Direct, Peer, Relay };

/// The report's word for it: "direct", "peer" or "relay".
[[nodiscard]] inline std::string_view to_string(Route route) {
    constexpr std::array<std::string_view, 3> kNames{"direct", "peer", "relay"};
    return kNames.at(static_cast<std::size_t>(route));
}

enum class StallCause : std::uint8_t { Link, SlowComputer };

/// Another player, present or not.
struct PeerStatus {
    Seat seat{};
    bool member = false;  ///< Turns wait for it.
    bool joining = false; ///< Its new process is catching up.
    bool loaded = false;
    Route route{};
    Seat through{}; ///< Who forwards, on the route `Peer`.
    Address address;
    LinkStats link;
    double loss = 0; ///< The worse of the two directions.
    int copies = 1;  ///< How often each bundle is sent to it.
    Duration silent_for{};
    Duration clock_lead{}; ///< How far its turn clock is ahead of ours.
    SeatSet awaiting;      ///< Whom it says it waits for.
    bool slow_computer = false;
    double lateness = 0; ///< The share of its stall budget that it has used, from 0 to 1.
    bool warned = false;
    SeatSet voters;             ///< Who votes to kick it.
    std::uint64_t commands = 0; ///< Those that it gave for its own seat, in the turns run here.
};

/// How one seat's bundle for one turn arrived.
enum class BundleState : std::uint8_t { NotMember, OnTime, Late, Missing };

/// A column of the timeline. Those of turns still to run show which bundles are already here.
struct TimelineTurn {
    TurnNumber turn = 0;
    bool executed = false;
    Duration stalled{};
    PerSeat<BundleState> bundles;
    PerSeat<std::uint8_t> commands; ///< How many each bundle held, once executed.
};

struct Stall {
    TurnNumber turn = 0;
    SeatSet culprits; ///< This peer's own seat, if its simulation was behind.
    Duration length{};
    StallCause cause{};
};

/// The stall in progress, for the banner.
struct Waiting {
    SeatSet awaited; ///< Leaves out those who only wait for someone else.
    Duration length{};
    StallCause cause{};
    std::optional<Duration> kick_in; ///< Until a silent one is kicked, if that is coming.
};

/// A line of the log of kicks, rejoins, repairs and changes of pace.
struct LogEntry {
    TurnNumber turn = 0;
    std::uint32_t tick = 0;
    TurnNote note;
};

/// From a local command's being given to its being applied to the confirmed world.
struct Latency {
    std::uint64_t count = 0;
    double mean_ms = 0;
    double p95_ms = 0;
    std::vector<float> recent_ms; ///< The last 120, oldest first.
};

/// What only a match in a star has.
struct StarStatus {
    Seat hub{}; ///< Whose game runs the hub. None for a server.
    Address address;
    LinkStats link;
    int copies = 1;
    Duration silent_for{};
    Duration jitter_buffer{}; ///< How long a turn waits here before it runs, to ride out jitter.
    Duration hub_late{};      ///< In all, how long the hub's computer has kept due turns waiting.
};

/// All that the overlay, the banners and the report show.
struct SessionStatus {
    Phase phase{};
    MatchId match = 0;
    bool split = false; ///< This side continued without a majority.
    Seat seat{};
    SeatSet members;
    PerSeat<Seat> drivers;
    std::vector<std::string> spectators;      ///< The names of those who watch now, as they came.
    std::vector<std::string> past_spectators; ///< Of all who have watched, each once.
    std::string own_name;                     ///< A spectator's.
    std::optional<StarStatus> star;

    TurnNumber turn = 0; ///< The next to run.
    std::uint32_t tick = 0;
    Pace pace; ///< In real time, at the present speed.
    bool pinned = false;
    Duration kick_after{};
    std::uint16_t speed_percent = kNormalSpeedPercent;
    std::optional<Seat> paused_by;
    int pauses_left = 0;
    double clock_nudge = 0; ///< 0.02: this turn is 2% shorter, to get back in phase.

    std::optional<Waiting> waiting;
    std::optional<Duration> without_majority_for;
    bool warned = false; ///< This peer is about to be kicked as late.
    int votes_needed = 0;
    std::optional<Transfer> transfer;
    double join_progress = 0; ///< From 0 to 1 over a joiner's phases, for one progress bar.

    Latency latency;
    std::uint64_t commands_given = 0; ///< For this peer's own seat.
    std::uint64_t stalls = 0;
    Duration stalled{};
    std::uint64_t desyncs = 0; ///< Anyone's.
    std::uint64_t repairs = 0; ///< This process's own.
    DropCounts dropped;

    std::vector<PeerStatus> peers;
    std::vector<TimelineTurn> timeline; ///< The last 128 turns and those under way, oldest first.
    std::vector<Stall> recent_stalls;   ///< The last 64, oldest first.
    std::vector<LogEntry> log;          ///< The last 1,024; kicks and rejoins are dropped last.
};

/// A local command that has not come back in a turn yet.
struct PendingCommand {
    TurnCommand command;
    Time given;
    std::optional<TurnNumber> turn; ///< Its stamp, once its bundle has been sent.
};

} // namespace cohort::net
