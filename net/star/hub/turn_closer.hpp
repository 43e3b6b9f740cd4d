#pragma once

#include "net/star/hub/hub_membership.hpp"

namespace cohort::net::star {

/// A hub's turn clock: it closes each turn with the commands that have come for it, and writes it
/// on the stream.
class TurnCloser {
public:
    TurnCloser(HubState& hub, HubMembership& membership) : hub_{hub}, membership_{membership} {}

    /// Closes the turns that are due.
    void update(Time now);
    /// Ends the stream, and names the member whose game is to take over.
    void close_hub(Time now);
    /// Never while the clock is held.
    [[nodiscard]] Time due() const { return due_; }

private:
    [[nodiscard]] bool may_close_turn(Time now) const;
    void close_turn(Time now);

    HubState& hub_;
    HubMembership& membership_;
    Time due_ = kNever;
};

} // namespace cohort::net::star
