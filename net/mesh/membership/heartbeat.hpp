#pragma once

#include "net/mesh/membership/decision.hpp"

namespace cohort::net {

/// What a peer says about itself outside the turn stream, so that it is heard in a stall too. It
/// rides on every datagram from each change until one is acked.
struct Heartbeat {
    bool member = false;
    bool loaded = false;
    bool slow = false; ///< Its simulation is holding it back.
    Term term = 0;     ///< The sets that judge members count only within one term.
    SeatSet reaches;   ///< Whom it can forward to.
    SeatSet relayed;   ///< Those of them that it reaches only by the relay.
    SeatSet awaiting;
    SeatSet warns;
    SeatSet accuses;
    SeatSet votes;
    SeatSet replaced;  ///< Members whose new process has asked to join.
    SeatSet outsiders; ///< Members that its side has chosen to continue without.

    bool operator==(const Heartbeat&) const = default;

    void fields(auto& wire) {
        wire(member, loaded, slow, term, reaches, relayed, awaiting, warns, accuses, votes,
             replaced, outsiders);
    }
};

/// Whether two differ only in what changes from one turn to the next.
[[nodiscard]] inline bool same_judgement(Heartbeat one, const Heartbeat& other) {
    one.awaiting = other.awaiting;
    one.slow = other.slow;
    return one == other;
}

} // namespace cohort::net
