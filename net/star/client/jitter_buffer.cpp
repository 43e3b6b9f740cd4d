#include "net/star/client/jitter_buffer.hpp"

#include <algorithm>

namespace cohort::net::star {
namespace {

constexpr Duration kJitterBufferPeriod = 4s;
// An outage is not jitter: beyond this a stall is better than a lasting lag.
constexpr Duration kDeepestJitterBuffer = 350ms;
constexpr double kQuickestNudge = 0.04;
constexpr double kSlowestNudge = -0.15;
constexpr double kJitterBufferGain = 0.25;
// Short of 1, since bots think only in turns that take time.
constexpr double kFullHaste = 0.9;

} // namespace

void JitterBuffer::arrived(Time now, Duration position, Duration margin, bool overslept) {
    margin_ = margin;
    newest_origin_ = now - position;
    due_ = due_ == kNever ? now + margin : due_;
    if (overslept) {
        return;
    }
    if (now >= period_ends_) {
        period_ends_ = now + kJitterBufferPeriod;
        latest_origins_ = {newest_origin_, latest_origins_[0]};
    }
    latest_origins_[0] = std::max(latest_origins_[0], newest_origin_);
}

double JitterBuffer::haste(Duration position, Duration length) const {
    const Time origin = due_ - position;
    const Time deepest = newest_origin_ + kDeepestJitterBuffer;
    const Time wanted =
        std::min(std::max(std::ranges::max(latest_origins_), newest_origin_) + margin_, deepest);
    const double share = kJitterBufferGain * to_ms(origin - wanted) / to_ms(length);
    return std::clamp(share, kSlowestNudge, origin > deepest ? kFullHaste : kQuickestNudge);
}

void JitterBuffer::started(Time now, Duration position, Duration length) {
    // A late turn moves the schedule. A late start of our own is made up, or hiccups would add up.
    const Time began = std::max(
        {due_, now - kDeepestJitterBuffer, std::min(newest_origin_ + position + margin_, now)});
    depth_ = std::max(began - position - newest_origin_, Duration{});
    due_ = began + length;
}

} // namespace cohort::net::star
