#pragma once

#include "net/mesh/membership/mesh_kick_policy.hpp"
#include "net/mesh/role.hpp"

namespace cohort::net {

/// Joins the kick policy and Paxos to the links: decides when this member opens a ballot, carries
/// its messages, and tells the game about warnings and lost majorities.
class MembershipChange {
public:
    MembershipChange(Time now, Mesh& mesh, const Membership& membership)
        : mesh_{mesh}, membership_{membership},
          kick_policy_{now, mesh.seat, mesh.roster->options.kick_after},
          paxos_{mesh.seat, membership, mesh.local.flaw} {}

    /// Looks at the evidence. `waited` is how long each member has stalled us since the last look.
    void review(Time now, const PerSeat<Duration>& waited);
    /// Opens a ballot if a change is wanted and it is our turn.
    void consider(Time now, const std::optional<Admission>& candidate, Duration round_trip);
    void take(Time now, Seat from, const PaxosMessage& message, Duration round_trip);
    /// Sends Paxos's messages, and returns its decision if it has reached one.
    [[nodiscard]] std::optional<Decision> deliver();
    void begin_term(Time now, const Decision& decision);
    /// Sends `peer` the latest decision, if it may lack it.
    void bring_up_to_date(Peer& peer) const;

    void continue_alone();
    [[nodiscard]] MeshKickPolicy& kick_policy() { return kick_policy_; }
    [[nodiscard]] Paxos& paxos() { return paxos_; }
    void describe(Time now, SessionStatus& status) const;

private:
    void announce(Time now);
    [[nodiscard]] Duration stagger(SeatSet survivors, Duration round_trip) const;

    Mesh& mesh_;
    const Membership& membership_;
    MeshKickPolicy kick_policy_;
    Paxos paxos_;
    Time wanted_since_ = kNever;
    Time hold_until_ = kLongAgo;
    SeatSet warned_;
};

} // namespace cohort::net
