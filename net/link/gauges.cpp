#include "net/link/gauges.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

constexpr int kRoundTripMemory = 24;
constexpr Duration kOutlierMargin = 30ms;
constexpr int kShortestLossMemory = 50;
constexpr int kLossMemory = 250;

constexpr double kSlowestBytesPerSecond = 8'000;
constexpr double kFastestBytesPerSecond = 2'000'000;
// Each is for half a round trip. Once the limit is known, it is approached with care.
constexpr double kSpeedUp = 1.08;
constexpr double kCarefulSpeedUp = 1.015;
constexpr double kShareOfDelivered = 0.85;
constexpr double kSharpestSlowDown = 0.6;
constexpr Duration kToleratedQueue = 20ms;
constexpr Duration kShortestRound = 30ms;
constexpr Duration kPacerBurst = 2ms;

} // namespace

void RoundTripGauge::sample(Duration round_trip) {
    if (samples_ == 0) {
        mean_ = round_trip;
    }
    // A process that was suspended reads old acks. One such sample must not slow the match; a real
    // change widens the deviation, and so gets through within a few.
    const Duration error = std::min(round_trip - mean_, 4 * deviation_ + kOutlierMargin);
    samples_ = std::min(samples_ + 1, kRoundTripMemory);
    mean_ += error / samples_;
    deviation_ += (std::chrono::abs(error) - deviation_) / samples_;
}

void LossGauge::sample(bool lost) {
    samples_ = std::clamp(samples_ + 1, kShortestLossMemory, kLossMemory);
    share_ += ((lost ? 1.0 : 0.0) - share_) / samples_;
}

void Pacer::sent(Time now, std::size_t bytes) {
    next_send_ = std::max(next_send_, now - kPacerBurst) +
                 from_ms(1000.0 * static_cast<double>(bytes) / bytes_per_second_);
    round_bytes_ += bytes;
}

void Pacer::acked(Time now, Duration round_trip) {
    quickest_ = std::min(quickest_, round_trip);
    round_quickest_ = std::min(round_quickest_, round_trip);
    const Duration round = now - round_start_;
    if (round < std::max(quickest_ / 2, kShortestRound)) {
        return;
    }
    const double seconds = to_ms(round) / 1000.0;
    if (static_cast<double>(round_bytes_) > bytes_per_second_ * seconds / 2) {
        double wanted = bytes_per_second_ * (met_a_queue_ ? kCarefulSpeedUp : kSpeedUp);
        if (round_quickest_ > quickest_ + quickest_ / 8 + kToleratedQueue) {
            // While there is a queue, what gets through is what the path can carry.
            met_a_queue_ = true;
            wanted = std::clamp(kShareOfDelivered * static_cast<double>(round_delivered_bytes_) /
                                    seconds,
                                bytes_per_second_ * kSharpestSlowDown, bytes_per_second_);
        }
        bytes_per_second_ = std::clamp(wanted, kSlowestBytesPerSecond, kFastestBytesPerSecond);
    }
    round_start_ = now;
    round_bytes_ = 0;
    round_delivered_bytes_ = 0;
    round_quickest_ = Duration::max();
}

} // namespace cohort::net
