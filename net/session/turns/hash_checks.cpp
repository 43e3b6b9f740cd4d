#include "net/session/turns/hash_checks.hpp"

namespace cohort::net {
namespace {

// After this long a desynced member is checked again, which names a source afresh.
constexpr std::uint32_t kRepairPatienceTicks = 600;

} // namespace

void HashChecks::open(std::uint32_t tick, SeatSet members) {
    Check check{.tick = tick};
    for (const Seat seat : members) {
        RepairState& repair = repairs_[seat];
        if (!members.contains(repair.source) || tick - repair.since_tick > kRepairPatienceTicks) {
            repair.source = Seat::None;
        }
        check.awaited.set(seat, repair.source == Seat::None);
    }
    checks_.push_back(check);
}

void HashChecks::report(Seat seat, const HashReport& report, Turn& turn) {
    RepairState& repair = repairs_[seat];
    if (report.repairs > repair.repairs) {
        repair.repairs = report.repairs;
        repair.source = Seat::None;
        repair.recent_repairs = std::min<int>(repair.recent_repairs + 1, kMostRecentRepairs);
        turn.notes.push_back({.kind = TurnNote::Kind::Repaired, .seat = seat});
    }
    for (Check& check : checks_) {
        if (check.tick == report.tick && check.awaited.contains(seat)) {
            check.reported.set(seat);
            check.hashes[seat] = report.hash;
        }
        // Reports come in order, so one that was skipped will never come.
        if (check.tick <= report.tick) {
            check.awaited.set(seat, false);
        }
    }
}

void HashChecks::forget(Seat seat) {
    repairs_[seat] = {};
    // Even if it is back by the next check, it no longer holds the world that it was to give.
    for (RepairState& repair : repairs_.values) {
        repair.source = repair.source == seat ? Seat::None : repair.source;
    }
    excuse(seat);
}

void HashChecks::excuse(Seat seat) {
    for (Check& check : checks_) {
        check.awaited.set(seat, false);
        check.reported.set(seat, false);
    }
}

bool HashChecks::awaits(Seat seat) const {
    return std::ranges::any_of(checks_,
                               [&](const Check& check) { return check.awaited.contains(seat); });
}

void HashChecks::judge(Turn& turn) {
    agreed_.clear();
    while (!checks_.empty() && (checks_.front().awaited.empty() || checks_.size() >= kMostOpen)) {
        const Check check = checks_.front();
        checks_.erase(checks_.begin());
        settle(check, turn);
    }
}

void HashChecks::settle(const Check& check, Turn& turn) {
    // In a tie the first group stands, and that is the coordinator's.
    SeatSet largest;
    for (const Seat seat : check.reported) {
        SeatSet alike;
        for (const Seat other : check.reported) {
            alike.set(other, check.hashes[other] == check.hashes[seat]);
        }
        largest = alike.size() > largest.size() ? alike : largest;
    }
    if (largest.empty()) {
        return;
    }
    agreed_.push_back({check.tick, check.hashes[largest.first()]});
    for (const Seat seat : check.reported - largest) {
        RepairState& repair = repairs_[seat];
        if (turn.first_tick - repair.since_tick > kRecentRepairTicks) {
            repair.recent_repairs = 0;
        }
        repair.source = largest.first();
        repair.since_tick = turn.first_tick;
        excuse(seat);
        const bool hopeless = repair.recent_repairs >= kMostRecentRepairs;
        turn.notes.push_back(
            {.kind = hopeless ? TurnNote::Kind::BeyondRepair : TurnNote::Kind::Desynced,
             .seat = seat,
             .source = repair.source,
             .value = check.tick});
    }
}

} // namespace cohort::net
