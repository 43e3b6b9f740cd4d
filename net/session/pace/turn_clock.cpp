#include "net/session/pace/turn_clock.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

constexpr double kLargestNudge = 0.04;
constexpr double kNudgeGain = 0.2;
constexpr double kCatchUpHaste = 0.75;
constexpr Duration kInPhase = 1ms;
constexpr Duration kStale = 1s;
constexpr Duration kJump = 100ms;
constexpr int kPhaseMemory = 4;

} // namespace

void TurnClock::set(Time due, Duration position) {
    due_ = due;
    due_position_ = position;
}

void TurnClock::started(Time now, Duration length, Duration end_position) {
    // A slightly late start keeps the schedule, or every hiccup would make our next bundle late.
    set(std::max(due_, now - length / 4) + length, end_position);
}

std::uint16_t TurnClock::stamp(Time now) const {
    return static_cast<std::uint16_t>(
        std::chrono::round<std::chrono::milliseconds>(position(now)).count());
}

void TurnClock::hear(Time now, Seat seat, std::uint16_t their_stamp, Duration one_way) {
    const std::chrono::milliseconds ahead{static_cast<std::int16_t>(their_stamp - stamp(now))};
    const Time origin = now - one_way - (position(now) + ahead);
    Other& other = others_[seat];
    const bool jumped =
        now - other.heard > kStale || std::chrono::abs(origin - other.origin) > kJump;
    other.origin += (origin - other.origin) / (jumped ? 1 : kPhaseMemory);
    other.heard = now;
}

Duration TurnClock::lead_of(Time now, Seat seat) const {
    const Other& other = others_[seat];
    return now - other.heard > kStale ? Duration{} : now - other.origin - position(now);
}

double TurnClock::haste(Time now, SeatSet others, Duration length, Duration tolerated) const {
    if (others.empty()) {
        return 0;
    }
    // The turn counts as having begun when it was due, as `started` will have it.
    const Duration kept = std::clamp(now - due_, Duration{}, length / 4);
    Duration sum{};
    Duration least = Duration::max();
    for (const Seat seat : others) {
        const Duration lead = lead_of(now - kept, seat);
        sum += lead;
        least = std::min(least, lead);
    }
    if (least > tolerated) {
        return std::min(to_ms(least) / to_ms(length), kCatchUpHaste);
    }
    const Duration mean = sum / (others.size() + 1);
    return std::chrono::abs(mean) < kInPhase ? 0
                                             : std::clamp(kNudgeGain * to_ms(mean) / to_ms(length),
                                                          -kLargestNudge, kLargestNudge);
}

} // namespace cohort::net
