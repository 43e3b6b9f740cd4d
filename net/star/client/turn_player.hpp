#pragma once

#include "net/session/pace/stall_log.hpp"
#include "net/session/turns/repair.hpp"
#include "net/star/client/jitter_buffer.hpp"
#include "net/star/client/snapshot_chunks.hpp"

namespace cohort::net::star {

/// A client's lockstep proper: it holds the hub's turns until they are due, runs them, fills the
/// orders between them, and stamps this player's bundles.
class TurnPlayer {
public:
    /// What outlasts a link to a hub, and a seat.
    struct Keep {
        std::optional<Roster> roster; ///< A joiner has none until it is welcomed.
        Seat seat{};
        TurnDispatcher turns;
        Baselines baselines;
        StallLog stalls;
        Duration hub_late{};
    };

    TurnPlayer(Keep& keep, std::optional<HubLink>& hub_link) : keep_{keep}, hub_link_{hub_link} {}
    TurnPlayer(const TurnPlayer&) = delete;
    TurnPlayer& operator=(const TurnPlayer&) = delete;
    ~TurnPlayer() = default;

    /// This process is the member at its seat from the next turn on.
    void take_seat();
    /// The world is there, so turns may run.
    void begin() { running_ = true; }
    /// What was under way with the last hub is void, and what it did not pass on is sent again.
    void change_hub();

    void hold(Time now, HubEntry entry, bool overslept);
    /// Runs what is due. A stall is put down to the game of `host`, if there is one.
    void play(Time now, Seat host);
    /// Returns whether all that there is to say is on the stream.
    bool seal(Time now);
    [[nodiscard]] Time next_deadline() const;

    void provide_snapshot(TurnTicket ticket, const Bytes& world);
    void take(const RepairSnapshot& snapshot);
    [[nodiscard]] SnapshotChunks& chunks() { return chunks_; }
    void vote(Seat seat, bool kick) { votes_.set(seat, kick); }

    [[nodiscard]] bool member() const { return repair_.has_value(); }
    [[nodiscard]] bool running() const { return running_; }
    /// The stream has told this member to leave.
    [[nodiscard]] bool beyond_repair() const { return beyond_repair_; }
    [[nodiscard]] TurnNumber turns_held() const { return turns_held_; }
    [[nodiscard]] bool has_room() const;
    [[nodiscard]] TurnNumber first_lacking() const;
    /// The session state as it will be after every turn that is held.
    [[nodiscard]] SessionState furthest_session_state() const;
    [[nodiscard]] ClientHeartbeat heartbeat() const;
    void describe(Time now, SessionStatus& status) const;

private:
    void run(Time now, const ClosedTurn& closed, Seat host);
    void after_turn(const Turn& turn);
    void fill(const SnapshotOrder& order);
    [[nodiscard]] TurnNumber stamp(Time now) const;
    void review_delay();

    Keep& keep_;
    std::optional<HubLink>& hub_link_;
    bool running_ = false;
    std::deque<HubEntry> held_;
    TurnNumber turns_held_ = 0;
    Time newest_arrived_ = kLongAgo;
    JitterBuffer jitter_buffer_;
    double haste_ = 0;
    bool blocked_ = false;
    Duration played_{}; ///< The length of the turns handed out.
    std::uint8_t delay_ = 0;
    SeatSet votes_;
    SnapshotChunks chunks_;
    std::optional<Repair> repair_; ///< Only a member has one.
    Seat source_{};
    bool beyond_repair_ = false;
};

} // namespace cohort::net::star
