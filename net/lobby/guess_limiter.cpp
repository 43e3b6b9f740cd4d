#include "net/lobby/guess_limiter.hpp"

#include "net/wire/containers.hpp"

#include <algorithm>

namespace cohort::net::lobby {
namespace {

constexpr Duration kFirstBackOff = 1s;
constexpr Duration kLongestBackOff = 30s;
constexpr int kMostDoublings = 8;
constexpr Duration kGuessesForgottenAfter = 15min;
/// More than can guess before the first is forgotten.
constexpr std::size_t kMostGuessers = 1024;

} // namespace

GuessLimiter::Record GuessLimiter::record_of(Time now, std::uint64_t origin) const {
    auto* found = find_by(records_, &Record::origin, origin);
    return found != nullptr && now - found->last < kGuessesForgottenAfter ? *found : Record{origin};
}

bool GuessLimiter::allows(Time now, std::uint64_t origin) const {
    const Record record = record_of(now, origin);
    const Duration back_off =
        kFirstBackOff * (1 << std::clamp(record.wrong - 1, 0, kMostDoublings));
    return now >= record.last + std::min(back_off, kLongestBackOff) && all_origins_.allows(now);
}

void GuessLimiter::note_wrong(Time now, std::uint64_t origin) {
    const int wrong = wrong_guesses(now, origin) + 1;
    std::erase_if(records_, [&](const Record& record) { return record.origin == origin; });
    push_bounded(records_, kMostGuessers, {origin, wrong, now});
    all_origins_.charge(now);
}

} // namespace cohort::net::lobby
