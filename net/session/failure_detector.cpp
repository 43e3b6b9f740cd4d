#include "net/session/failure_detector.hpp"

#include <algorithm>
#include <utility>

namespace cohort::net {
namespace {

// When a partition heals, links come back one by one. The first back must not kick the last.
constexpr Duration kLongestHealingGrace = 2s;

} // namespace

FailureDetector::FailureDetector(Time now, Duration kick_after, Duration suspension)
    : kick_after_{kick_after > Duration{} ? std::max(kick_after, kContactWindow) : Duration{}},
      suspension_{suspension}, looked_at_{now}, doubted_at_{now} {
    heard_.values.fill(kLongAgo);
}

Duration FailureDetector::look(Time now) {
    const Duration gap = now - std::exchange(looked_at_, now);
    if (gap <= suspension_) {
        return {};
    }
    // While this process was suspended it could hear nobody, which is no fault of theirs.
    doubt(now);
    return gap;
}

bool FailureDetector::may_judge(Time now, Duration patience) const {
    return patience > Duration{} && now - doubted_at_ >= std::min(patience, kLongestHealingGrace);
}

void VoteTally::cast(Seat voter, SeatSet against) {
    for (const Seat seat : against) {
        voters_[seat].set(voter);
    }
}

SeatSet VoteTally::outvoted(SeatSet electorate) const {
    SeatSet seats;
    for (const Seat seat : SeatSet::all()) {
        seats.set(seat, is_majority(voters_[seat], electorate));
    }
    return seats;
}

} // namespace cohort::net
