#pragma once

#include "net/session/snapshot_transfer/snapshot_receiver.hpp"
#include "net/session/snapshot_transfer/snapshot_source.hpp"
#include "net/star/client/jitter_buffer.hpp"
#include "net/star/client/snapshot_chunks.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net::star {

/// A client's lockstep proper: it holds the hub's turns until they are due, runs them, fills the
/// orders between them, and stamps this player's bundles.
class TurnPlayer : NonCopyable {
public:
    TurnPlayer(Replica& replica, std::optional<HubLink>& hub_link);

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
    [[nodiscard]] Time next_deadline() const { return blocked_ ? kNever : jitter_buffer_.due(); }

    void provide_snapshot(TurnTicket ticket, const Bytes& world);
    void take(const Credit& credit);
    [[nodiscard]] SnapshotReceiver& receiver() { return receiver_; }
    [[nodiscard]] SnapshotChunks& chunks() { return chunks_; }
    void vote(Seat seat, bool kick) { votes_.set(seat, kick); }

    [[nodiscard]] bool member() const { return member_; }
    [[nodiscard]] bool awaits_world() const { return receiver_.requested() && !running_; }
    [[nodiscard]] bool running() const { return running_; }
    /// The stream has told this member to leave.
    [[nodiscard]] bool beyond_repair() const { return beyond_repair_; }
    [[nodiscard]] TurnNumber turns_held() const { return turns_held_; }
    [[nodiscard]] bool has_room() const;
    [[nodiscard]] TurnNumber first_lacking() const { return replica_.state().turn() + turns_held_; }
    /// The session state as it will be after every turn that is held.
    [[nodiscard]] SessionState furthest_session_state() const;
    [[nodiscard]] ClientHeartbeat heartbeat() const;
    void describe(Time now, SessionStatus& status) const;

private:
    void run(Time now, const ClosedTurn& closed, Seat host);
    [[nodiscard]] TurnNumber stamp(Time now) const;
    void review_delay();

    Replica& replica_;
    std::optional<HubLink>& hub_link_;
    bool member_ = false;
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
    SnapshotSource source_;
    SnapshotReceiver receiver_{replica_};
    bool beyond_repair_ = false;
};

} // namespace cohort::net::star
