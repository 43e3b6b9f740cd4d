#include "net/session/pace/pace_choice.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

constexpr int kMostCopies = 20;
constexpr double kNegligibleLoss = 0.001;
constexpr double kAllCopiesLost = 0.0002;
constexpr Duration kFallMargin = 2ms;
constexpr Duration kLongestCalm = 48s;
constexpr Duration kFallRegretted = 20s;

} // namespace

int copies_for(double loss) {
    int copies = 1;
    for (double all_lost = loss;
         loss > kNegligibleLoss && all_lost > kAllCopiesLost && copies < kMostCopies;
         all_lost *= loss) {
        ++copies;
    }
    return copies;
}

Duration crossing_time(Duration round_trip, Duration deviation, double loss) {
    // The last copies are needed so seldom that a short stall costs less than waiting for them.
    const int awaited_copies = std::max(copies_for(loss) - 2, 0);
    return round_trip / 2 + deviation + kCopySpacing * awaited_copies / 2;
}

Pace pace_for(Duration crossing, const Pace& floor) {
    Pace pace = floor;
    const auto allowed = [&] { return pace.turn * std::max(pace.delay - 1, 1); };
    while (allowed() < crossing && pace.turn + kTickLength <= kLongestAutoTurn) {
        pace.turn += kTickLength;
    }
    while (allowed() < crossing && pace.delay < kMaxDelay) {
        ++pace.delay;
    }
    return pace;
}

std::optional<Pace> PaceChoice::update(Time now, Duration crossing) {
    if (const Pace needed = pace_for(crossing, floor_); slower(needed, requested_)) {
        calm_needed_ = now - last_fall_ < kFallRegretted ? std::min(calm_needed_ * 2, kLongestCalm)
                                                         : kShortestCalm;
        last_fall_ = kLongAgo;
        calm_since_.reset();
        return requested_ = needed;
    }
    if (!slower(requested_, pace_for(crossing + kFallMargin, floor_))) {
        calm_since_.reset();
        return std::nullopt;
    }
    worst_while_calm_ = calm_since_ ? std::max(worst_while_calm_, crossing) : crossing;
    calm_since_ = calm_since_.value_or(now);
    if (now - *calm_since_ < calm_needed_) {
        return std::nullopt;
    }
    calm_since_.reset();
    last_fall_ = now;
    return requested_ = pace_for(worst_while_calm_ + kFallMargin, floor_);
}

} // namespace cohort::net
