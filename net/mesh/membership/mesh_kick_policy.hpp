#pragma once

#include "net/mesh/membership/heartbeat.hpp"
#include "net/mesh/membership/paxos.hpp"
#include "net/session/failure_detector.hpp"
#include "net/session/status.hpp"

namespace cohort::net {

/// What this peer itself has seen of another member.
struct Evidence {
    Time last_acked = kLongAgo; ///< Over any route.
    bool in_contact = false;
    Duration round_trip{};
    Duration waited{}; ///< How long it has stalled us since the last update, without excuse.
    Heartbeat heartbeat;
};

/// Judges the other members: who is silent, who is late, who is voted out, and whether enough of
/// them answer to do anything about it.
class MeshKickPolicy {
public:
    struct Situation {
        SeatSet members;
        Term term = 0;
        SeatSet leavers;
        SeatSet unstarted; ///< Joiners, later than us, that have yet to send a bundle.
        bool running = false;
        PerSeat<Evidence> evidence;
    };

    MeshKickPolicy(Time now, Seat self, Duration kick_after);

    void update(Time now, const Situation& situation);
    /// A seat has a new member, or none.
    void reset(Time now, Seat seat);

    void vote(Seat seat, bool kick) { votes_.set(seat, kick && seat != self_); }
    void note_replaced(Seat seat) { replaced_.set(seat); }
    /// Gives up on everyone who is out of contact.
    void split() { outsiders_ = outsiders_ | (members_ - in_contact_ - leavers_); }
    void join_split(SeatSet outsiders) { outsiders_ = outsiders_ | (outsiders & members_); }

    /// Whom to remove now, perhaps nobody. Nothing if no ballot could succeed at present.
    [[nodiscard]] std::optional<WantedChange> wanted(Time now) const;
    /// Includes this peer.
    [[nodiscard]] SeatSet in_contact() const { return in_contact_; }
    [[nodiscard]] SeatSet outsiders() const { return outsiders_; }
    /// Those that most members warn, perhaps this one.
    [[nodiscard]] SeatSet warned() const { return warned_; }
    [[nodiscard]] Time member_since(Seat seat) const { return suspects_[seat].since; }
    /// When the majority was last heard, if that is now too long ago.
    [[nodiscard]] std::optional<Time> majority_lost_at() const { return majority_lost_at_; }

    void fill(Heartbeat& heartbeat) const;
    void describe(Time now, SessionStatus& status) const;

private:
    struct Suspect {
        Time since;
        Duration patience{}; ///< How long it may be silent.
        Duration debt{};     ///< Stall time that it has caused and not yet worked off.
        Duration debt_this_outage{};
        Time warned_at = kNever;
    };

    void check_contact(Seat seat, const Situation& situation);
    void charge(Seat seat, Duration elapsed, const Situation& situation);
    void judge_lateness(Time now);
    void count_opinions(Time now, const Situation& situation);
    void check_majority(Time now);
    [[nodiscard]] SeatSet voters(SeatSet present) const;
    [[nodiscard]] SeatSet electorate() const {
        return members_ - leavers_ - replaced_ - outsiders_;
    }
    [[nodiscard]] std::optional<WantedChange> wanted_sparing(Time now, SeatSet spared) const;

    Seat self_;
    FailureDetector detector_;
    Duration kick_after_ = detector_.kick_after();
    Time updated_;
    std::optional<Time> majority_lost_at_;
    PerSeat<Suspect> suspects_;
    SeatSet members_;
    SeatSet leavers_;
    SeatSet unstarted_;
    SeatSet in_contact_;
    SeatSet warns_;
    SeatSet accuses_;
    SeatSet votes_;
    SeatSet replaced_;
    SeatSet outsiders_;
    SeatSet warned_;
    SeatSet condemned_;
    SeatSet outvoted_;
    VoteTally kick_votes_;
};

} // namespace cohort::net
