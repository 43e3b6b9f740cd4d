#include "net/session/audience.hpp"

namespace cohort::net {
namespace {

constexpr Duration kSpectatorMissedAfter = std::chrono::seconds{3};
// All that may be listed at once, and as many again who are not missed yet.
constexpr std::size_t kLargestAudience = 2 * kMaxSeats * kMaxSpectators;

} // namespace

void Audience::add(const SpectatorList& list) {
    for (const std::string& name : list.past) {
        remember_spectator(past_, spectator_name(name));
    }
    for (const Spectator& spectator : list.present) {
        add(Spectator{spectator.key, spectator_name(spectator.name)});
    }
}

void Audience::add(Spectator spectator) {
    const auto known = std::ranges::find(entries_, spectator, &Entry::spectator);
    if (known != entries_.end()) {
        known->missing_since.reset();
        return;
    }
    if (entries_.size() == kLargestAudience) {
        const auto longest_missed = std::ranges::min_element(
            entries_, {}, [](const Entry& entry) { return entry.missing_since.value_or(kNever); });
        playback_.emit(SpectatorLeft{longest_missed->spectator.name});
        entries_.erase(longest_missed);
    }
    remember_spectator(past_, spectator.name);
    playback_.emit(SpectatorCame{spectator.name});
    entries_.push_back({std::move(spectator)});
}

void Audience::update(Time now, std::vector<Spectator> listed) {
    for (Entry& entry : entries_) {
        entry.missing_since = entry.missing_since.value_or(now);
    }
    add(SpectatorList{std::move(listed)});
    const auto gone = [&](const Entry& entry) {
        return entry.missing_since && now - *entry.missing_since >= kSpectatorMissedAfter;
    };
    for (const Entry& entry : entries_) {
        if (gone(entry)) {
            playback_.emit(SpectatorLeft{entry.spectator.name});
        }
    }
    std::erase_if(entries_, gone);
}

std::vector<Spectator> Audience::listed() const {
    std::vector<Spectator> spectators;
    for (const Entry& entry : entries_) {
        if (!entry.missing_since) {
            spectators.push_back(entry.spectator);
        }
    }
    return spectators;
}

void Audience::describe(SessionStatus& status) const {
    for (const Entry& entry : entries_) {
        status.spectators.push_back(entry.spectator.name);
    }
    status.past_spectators = past_;
}

} // namespace cohort::net
