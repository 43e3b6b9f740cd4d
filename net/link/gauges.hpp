#pragma once

#include "net/wire/time.hpp"

#include <cstddef>

namespace cohort::net {

/// A smoothed round-trip time and its mean deviation.
class RoundTripGauge {
public:
    void sample(Duration round_trip);

    [[nodiscard]] bool measured() const { return samples_ > 0; }
    [[nodiscard]] Duration mean() const { return mean_; }
    [[nodiscard]] Duration deviation() const { return deviation_; }

private:
    Duration mean_{};
    Duration deviation_{};
    int samples_ = 0;
};

/// The recent share of datagrams that were lost.
class LossGauge {
public:
    void sample(bool lost);
    [[nodiscard]] double share() const { return share_; }

private:
    double share_ = 0;
    int samples_ = 0;
};

/// Spaces out a bulk transfer. It speeds up until round trips grow, which means that a queue is
/// forming somewhere, and that the bundles sharing it would be late.
class Pacer {
public:
    void sent(Time now, std::size_t bytes);
    void delivered(std::size_t bytes) { round_delivered_bytes_ += bytes; }
    void acked(Time now, Duration round_trip);
    [[nodiscard]] Time next_send() const { return next_send_; }

private:
    double bytes_per_second_ = 80'000;
    Time next_send_ = kLongAgo;
    Time round_start_ = kLongAgo;
    std::size_t round_bytes_ = 0;
    std::size_t round_delivered_bytes_ = 0;
    bool met_a_queue_ = false;
    Duration round_quickest_ = Duration::max();
    Duration quickest_ = Duration::max();
};

} // namespace cohort::net
