#pragma once

#include "net/session/turns/latency_gauge.hpp"
#include "net/session/turns/outbox.hpp"
#include "net/session/turns/session_state.hpp"

namespace cohort::net {

/// The side of a session that faces the game, wherever the turn records come from: it hands out
/// turns and events, takes commands and hashes, and follows how far the simulation has got.
class TurnDispatcher {
public:
    void begin(const Roster& roster) { session_state_ = SessionState{roster}; }
    /// From `first_turn` on, this process is the member at `seat`.
    void take_seat(Seat seat, TurnNumber first_turn);
    /// It no longer is, and what it had still to say is dropped.
    void lose_seat();

    /// Hands out the next turn, and returns it until the next call. `haste` from 0 to 1 is how much
    /// of its length to skip, and a negative one stretches it.
    const Turn& play(const TurnRecord& record, double haste);
    /// Asks for the world as it stands before the next turn.
    void want_snapshot();
    /// Jumps to another peer's place in the stream.
    void load(SessionState session_state, Bytes world);
    /// Keeps the turns from the next on, to hand them out again after `repair`.
    void await_repair() { since_desync_.emplace(); }
    void repair(LoadSnapshot snapshot);
    void abandon_repair() { since_desync_.reset(); }

    std::optional<CommandNumber> give(Time now, Seat seat, Bytes command);
    void say(BundleItem item);
    [[nodiscard]] Bytes seal(TurnNumber turn) {
        return outbox_.seal(turn, session_state_.paused());
    }
    void unsend() { outbox_.unsend(); }
    void change_hub(MatchId match) { session_state_.change_hub(match); }
    /// In a star, a far peer's commands take longer than the match's delay.
    void set_own_delay(std::uint8_t turns) { own_delay_ = turns; }
    void applied(Time now, TurnTicket ticket);
    void report_hash(TurnTicket ticket, std::uint64_t hash);

    void emit(Event event) { events_.push_back(std::move(event)); }
    [[nodiscard]] std::optional<Event> poll_event() { return take_first(events_); }
    void log(const LogEntry& entry);

    [[nodiscard]] const SessionState& session_state() const { return session_state_; }
    /// Whether the latest turn had this process as a member.
    [[nodiscard]] bool seated() const {
        return seat_ != Seat::None && session_state_.turn() > first_turn_;
    }
    /// How long the turns last that the simulation has not begun.
    [[nodiscard]] Duration simulation_lag() const { return lag_; }
    [[nodiscard]] bool simulation_behind() const;
    /// For a follower, which the stream does not check: its hash differed from the members'.
    [[nodiscard]] bool diverged() const { return diverged_; }
    /// Whether it has diverged so often of late that another snapshot is no use.
    [[nodiscard]] bool keeps_diverging() const {
        return diverged_ && recent_divergences_ > kMostRecentRepairs;
    }
    [[nodiscard]] std::vector<PendingCommand> pending() const { return outbox_.pending(); }
    /// After `status.peers` has been filled.
    void describe(SessionStatus& status) const;

private:
    struct Unapplied {
        TurnNumber turn = 0;
        Duration length{};
        std::vector<Time> given;
    };
    struct HashDue {
        TurnNumber turn = 0;
        std::uint32_t tick = 0;
    };

    void hand_out(Turn turn);
    void replace_world(LoadSnapshot snapshot);
    void compare_hash(std::uint32_t tick, std::uint64_t hash);

    SessionState session_state_;
    Outbox outbox_;
    Seat seat_{};
    TurnNumber first_turn_ = 0;
    std::uint32_t world_ = 0;
    std::uint32_t repairs_in_seat_ = 0;
    std::deque<Event> events_;
    Turn latest_;
    std::deque<Unapplied> unapplied_;
    Duration lag_{};
    std::deque<HashDue> hashes_due_;
    std::map<std::uint32_t, std::uint64_t> unmatched_hashes_;
    bool diverged_ = false;
    int recent_divergences_ = 0;
    std::uint32_t diverged_at_tick_ = 0;
    std::optional<std::vector<Turn>> since_desync_;
    LatencyGauge latency_;
    std::vector<LogEntry> log_;
    std::uint8_t own_delay_ = 0;
    std::uint64_t commands_given_ = 0;
    PerSeat<std::uint64_t> commands_run_;
    std::uint64_t desyncs_ = 0;
    std::uint64_t repairs_ = 0;
};

} // namespace cohort::net
