#include "net/lobby/guess_limiter.hpp"

#include <algorithm>

namespace cohort::net::lobby {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFirstBackOff = 1s;
constexpr Duration kLongestBackOff = 30s;
constexpr int kMostDoublings = 8;
constexpr Duration kGuessesForgottenAfter = 15min;
constexpr Duration kGuessCost = 1s;
constexpr Duration kGuessBurst = 10s;
/// More than can guess before the first is forgotten.
constexpr std::size_t kMostGuessers = 1024;

} // namespace

GuessLimiter::Record GuessLimiter::record_of(Time now, std::uint64_t origin) const {
    const auto found = std::ranges::find(records_, origin, &Record::origin);
    return found != records_.end() && now - found->last < kGuessesForgottenAfter ? *found
                                                                                 : Record{origin};
}

bool GuessLimiter::allows(Time now, std::uint64_t origin) const {
    const Record record = record_of(now, origin);
    const Duration back_off =
        kFirstBackOff * (1 << std::clamp(record.wrong - 1, 0, kMostDoublings));
    return now >= record.last + std::min(back_off, kLongestBackOff) &&
           busy_until_ + kGuessCost <= now + kGuessBurst;
}

int GuessLimiter::wrong_guesses(Time now, std::uint64_t origin) const {
    return record_of(now, origin).wrong;
}

void GuessLimiter::note_wrong(Time now, std::uint64_t origin) {
    const int wrong = wrong_guesses(now, origin) + 1;
    std::erase_if(records_, [&](const Record& record) { return record.origin == origin; });
    if (records_.size() == kMostGuessers) {
        records_.erase(records_.begin());
    }
    records_.push_back({origin, wrong, now});
    busy_until_ = std::max(busy_until_, now) + kGuessCost;
}

} // namespace cohort::net::lobby
