#pragma once

#include "net/session/status.hpp"

#include <deque>
#include <map>

namespace cohort::net {

/// Turn latency over a whole match, in little memory.
class LatencyGauge {
public:
    void sample(Duration latency) {
        ++count_;
        sum_ += latency;
        ++by_ms_[std::chrono::round<std::chrono::milliseconds>(latency).count()];
        push_bounded(recent_ms_, kRecent, static_cast<float>(to_ms(latency)));
    }

    [[nodiscard]] Latency read() const {
        Latency latency{.count = count_, .recent_ms = {recent_ms_.begin(), recent_ms_.end()}};
        latency.mean_ms = count_ > 0 ? to_ms(sum_) / static_cast<double>(count_) : 0;
        std::uint64_t below = 0;
        for (auto bin = by_ms_.begin(); below * 100 < count_ * 95; ++bin) {
            below += bin->second;
            latency.p95_ms = static_cast<double>(bin->first);
        }
        return latency;
    }

private:
    static constexpr std::size_t kRecent = 120;

    std::uint64_t count_ = 0;
    Duration sum_{};
    std::map<std::int64_t, std::uint64_t> by_ms_;
    std::deque<float> recent_ms_;
};

} // namespace cohort::net
