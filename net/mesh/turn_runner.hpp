#pragma once

#include "net/mesh/membership/paxos.hpp"
#include "net/mesh/role.hpp"
#include "net/session/pace/pace_choice.hpp"
#include "net/session/pace/turn_clock.hpp"

namespace cohort::net {

/// A member's lockstep proper: it seals and sends bundles, takes the others', and runs each turn
/// when it is due and complete.
class TurnRunner {
public:
    struct Ran {
        const Turn& turn;
        TurnRecord record;
    };

    TurnRunner(Time now, Mesh& mesh, Membership& membership, const Paxos& paxos);

    /// Runs at most one turn.
    [[nodiscard]] std::optional<Ran> run(Time now);
    [[nodiscard]] Time next_deadline() const {
        return blocked_since_ ? next_reminder_ : clock_.due();
    }
    /// Asks for the pace that the links to `peers` allow.
    void review_pace(Time now, SeatSet peers);

    void take_run(Time now, Peer& peer, const BundleRun& run, bool newest);
    void transmit(Time now, Peer& peer);
    /// Seals enough bundles for the others to play on while they agree on our going.
    void seal_last(Time now);
    [[nodiscard]] bool delivered_to(const Peer& peer) const {
        return first_unacked(peer) == membership_.log(mesh_.seat).held;
    }

    /// How long each member has stalled us without excuse since the last call.
    [[nodiscard]] PerSeat<Duration> take_waited(Time now);
    [[nodiscard]] Duration worst_round_trip() const;
    void fill(Heartbeat& heartbeat) const;
    void describe(Time now, SessionStatus& status) const;

private:
    [[nodiscard]] bool announce(Time now);
    void seal_before(Time now, TurnNumber end);
    void stall(Time now, SeatSet missing);
    void account(Time now);
    [[nodiscard]] Peer* peer_at(Seat seat) const {
        return membership_.members().contains(seat) ? mesh_.links.find(membership_, seat) : nullptr;
    }
    [[nodiscard]] TurnNumber first_unacked(const Peer& peer) const;
    [[nodiscard]] SeatSet others() const { return membership_.members() - mesh_.seat; }

    Mesh& mesh_;
    Membership& membership_;
    const Paxos& paxos_;
    TurnClock clock_;
    PaceChoice pace_;
    bool announced_ = false;
    double haste_ = 0;
    std::optional<Time> blocked_since_;
    bool slow_ = false;
    SeatSet missing_;
    SeatSet to_blame_;
    Time accounted_;
    PerSeat<Duration> waited_;
    Time next_reminder_ = kNever;
};

} // namespace cohort::net
