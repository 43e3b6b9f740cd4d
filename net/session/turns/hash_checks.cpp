#include "net/session/turns/hash_checks.hpp"

namespace cohort::net {
namespace {

// After this long the patient is checked again, which names a donor afresh.
constexpr std::uint32_t kRepairPatienceTicks = 600;

} // namespace

void HashChecks::open(std::uint32_t tick, SeatSet members) {
    Check check{.tick = tick};
    for (const Seat seat : members) {
        Patient& patient = patients_[seat];
        if (!members.contains(patient.donor) || tick - patient.since_tick > kRepairPatienceTicks) {
            patient.donor = Seat::None;
        }
        check.awaited.set(seat, patient.donor == Seat::None);
    }
    checks_.push_back(check);
}

void HashChecks::report(Seat seat, const HashReport& report, Turn& turn) {
    Patient& patient = patients_[seat];
    if (report.repairs > patient.repairs) {
        patient.repairs = report.repairs;
        patient.donor = Seat::None;
        patient.recent_repairs = std::min<int>(patient.recent_repairs + 1, kMostRecentRepairs);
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
    patients_[seat] = {};
    // Even if it is back by the next check, it no longer holds the world that it was to give.
    for (Patient& patient : patients_.values) {
        patient.donor = patient.donor == seat ? Seat::None : patient.donor;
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
        Patient& patient = patients_[seat];
        if (turn.first_tick - patient.since_tick > kRecentRepairTicks) {
            patient.recent_repairs = 0;
        }
        patient.donor = largest.first();
        patient.since_tick = turn.first_tick;
        excuse(seat);
        const bool hopeless = patient.recent_repairs >= kMostRecentRepairs;
        turn.notes.push_back(
            {.kind = hopeless ? TurnNote::Kind::BeyondRepair : TurnNote::Kind::Desynced,
             .seat = seat,
             .donor = patient.donor,
             .value = check.tick});
    }
}

} // namespace cohort::net
