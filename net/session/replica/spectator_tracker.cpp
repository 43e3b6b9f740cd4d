#include "net/session/replica/spectator_tracker.hpp"

namespace cohort::net {
namespace {

constexpr Duration kSpectatorMissedAfter = 3s;
// All that may be listed at once, and as many again who are not missed yet.
constexpr std::size_t kMostTracked = 2 * kMaxSeats * kMaxSpectators;

} // namespace

void SpectatorTracker::add(const SpectatorList& list) {
    for (const std::string& name : list.past) {
        remember_spectator(past_, spectator_name(name));
    }
    for (const Spectator& spectator : list.present) {
        add(Spectator{spectator.key, spectator_name(spectator.name)});
    }
}

void SpectatorTracker::add(Spectator spectator) {
    if (auto* known = find_by(entries_, &Tracked::spectator, spectator)) {
        known->missing_since.reset();
        return;
    }
    if (entries_.size() == kMostTracked) {
        const auto longest_missed =
            std::ranges::min_element(entries_, {}, [](const Tracked& entry) {
                return entry.missing_since.value_or(kNever);
            });
        turns_.emit(SpectatorLeft{longest_missed->spectator.name});
        entries_.erase(longest_missed);
    }
    remember_spectator(past_, spectator.name);
    turns_.emit(SpectatorCame{spectator.name});
    entries_.push_back({std::move(spectator)});
}

void SpectatorTracker::update(Time now, std::vector<Spectator> listed) {
    for (Tracked& entry : entries_) {
        entry.missing_since = entry.missing_since.value_or(now);
    }
    add(SpectatorList{std::move(listed)});
    const auto gone = [&](const Tracked& entry) {
        return entry.missing_since && now - *entry.missing_since >= kSpectatorMissedAfter;
    };
    for (const Tracked& entry : entries_) {
        if (gone(entry)) {
            turns_.emit(SpectatorLeft{entry.spectator.name});
        }
    }
    std::erase_if(entries_, gone);
}

std::vector<Spectator> SpectatorTracker::listed() const {
    std::vector<Spectator> spectators;
    for (const Tracked& entry : entries_) {
        if (!entry.missing_since) {
            spectators.push_back(entry.spectator);
        }
    }
    return spectators;
}

void SpectatorTracker::describe(SessionStatus& status) const {
    for (const Tracked& entry : entries_) {
        status.spectators.push_back(entry.spectator.name);
    }
    status.past_spectators = past_;
}

} // namespace cohort::net
