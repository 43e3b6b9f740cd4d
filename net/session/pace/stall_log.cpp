#include "net/session/pace/stall_log.hpp"

namespace cohort::net {
namespace {

constexpr Duration kShortestStall = 1ms;
constexpr std::size_t kRecentStalls = 64;
constexpr std::size_t kTimelineTurns = 128;

} // namespace

void StallLog::wait(Time now, SeatSet missing, SeatSet culprits, StallCause cause) {
    since_ = since_.value_or(now);
    late_ = late_ | missing;
    culprits_ = culprits;
    cause_ = cause == StallCause::SlowComputer ? cause : cause_;
}

void StallLog::ran(Time now, const Turn& turn) {
    TimelineTurn column{.turn = turn.number, .executed = true, .stalled = length(now)};
    for (const Seat seat : turn.members) {
        column.bundles[seat] = late_.contains(seat) ? BundleState::Late : BundleState::OnTime;
    }
    for (const Seat seat : late_ - turn.members) {
        column.bundles[seat] = BundleState::Missing;
    }
    for (const TurnCommand& command : turn.commands) {
        auto& count = column.commands[turn.drivers[command.seat]];
        count += count < 0xff ? 1 : 0;
    }
    push_bounded(timeline_, kTimelineTurns, column);
    abandon(now, turn.number);
}

void StallLog::abandon(Time now, TurnNumber turn) {
    total_ += length(now);
    if (length(now) >= kShortestStall) {
        ++count_;
        push_bounded(recent_, kRecentStalls, {turn, culprits_, length(now), cause_});
    }
    since_.reset();
    late_ = {};
    cause_ = StallCause::Link;
}

void StallLog::describe(Time now, SessionStatus& status) const {
    status.stalls = count_ + (stalled() ? 1 : 0);
    status.stalled = total_ + length(now);
    status.recent_stalls.assign(recent_.begin(), recent_.end());
    status.timeline.assign(timeline_.begin(), timeline_.end());
    if (stalled()) {
        status.waiting = Waiting{.awaited = culprits_, .length = length(now), .cause = cause_};
    }
}

} // namespace cohort::net
