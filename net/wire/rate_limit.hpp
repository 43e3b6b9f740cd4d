#pragma once

#include "net/wire/time.hpp"

#include <algorithm>

namespace cohort::net {

/// A leaky bucket: each use takes `cost` to work off, and no more is allowed while over `burst` is
/// owed.
class RateLimit {
public:
    constexpr RateLimit(Duration cost, Duration burst) : cost_{cost}, burst_{burst} {}

    [[nodiscard]] bool allows(Time now) const { return busy_until_ <= now + burst_; }
    void charge(Time now) { busy_until_ = std::max(busy_until_, now) + cost_; }
    /// Charges for one use, if it is allowed.
    [[nodiscard]] bool take(Time now) {
        if (!allows(now)) {
            return false;
        }
        charge(now);
        return true;
    }

private:
    Duration cost_;
    Duration burst_;
    Time busy_until_ = kLongAgo;
};

} // namespace cohort::net
