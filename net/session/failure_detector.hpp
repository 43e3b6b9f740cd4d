#pragma once

#include "net/link/link.hpp"
#include "net/session/seats.hpp"

namespace cohort::net {

/// A link is in contact for so long, and a round trip, after each new ack. On an idle link they can
/// be most of a second apart.
inline constexpr Duration kContactWindow = 1s;
/// Whoever has never been heard is waited for this much longer.
inline constexpr Duration kFirstContactGrace = 5s;
inline constexpr Duration kLongestLoad = 120s;
/// With kicks turned off, a side without a majority still has to be offered a way out.
inline constexpr Duration kWaitWithoutKicks = 10s;

[[nodiscard]] inline bool in_contact(Time now, const Link& link) {
    return link.answered() && now - link.last_acked() < kContactWindow + link.rtt();
}

/// Measures each seat's silence, leaving out what may be this process's own fault. A mesh's member
/// and a star's hub watch the members with it, and a star's client its hub and the other electors.
class FailureDetector {
public:
    /// A gap of more than `suspension` between two looks means that this process stood still.
    FailureDetector(Time now, Duration kick_after, Duration suspension);

    /// Call it often. Returns for how long this process has stood still, if it has.
    Duration look(Time now);
    /// We hear too few, or have only just come back to them, so the fault may be ours.
    void doubt(Time now) { doubted_at_ = now; }
    /// The seat's silence counts from `when`.
    void heard(Seat seat, Time when) { heard_[seat] = when; }

    /// Zero for never, and otherwise no less than a link needs to show that it works.
    [[nodiscard]] Duration kick_after() const { return kick_after_; }
    [[nodiscard]] Time last_heard(Seat seat) const { return heard_[seat]; }
    [[nodiscard]] Duration silence(Time now, Seat seat) const { return now - heard_[seat]; }
    /// Whether the last doubt is long enough ago to remove anyone who has had `patience`.
    [[nodiscard]] bool may_judge(Time now, Duration patience) const;

private:
    Duration kick_after_;
    Duration suspension_;
    Time looked_at_;
    Time doubted_at_;
    PerSeat<Time> heard_;
};

[[nodiscard]] constexpr int votes_needed(SeatSet electorate) {
    return electorate.size() / 2 + 1;
}

[[nodiscard]] constexpr bool is_majority(SeatSet some, SeatSet electorate) {
    return some.size() >= votes_needed(electorate);
}

/// Who votes against whom.
class VoteTally {
public:
    void cast(Seat voter, SeatSet against);

    [[nodiscard]] SeatSet voters(Seat against) const { return voters_[against]; }
    /// Those whom more than half of the electorate vote against.
    [[nodiscard]] SeatSet outvoted(SeatSet electorate) const;

private:
    PerSeat<SeatSet> voters_;
};

} // namespace cohort::net
