#pragma once

#include <vector>

#include "game/match/frame.hpp"
#include "net/session/status.hpp"

namespace cohort::game {

/// What the overlay's graphs show: the last twelve seconds, a sample every tenth of one.
class History {
public:
    static constexpr std::size_t kSamples = 120;
    static constexpr double kSampleSeconds = 0.1;

    /// Oldest first.
    using Series = std::vector<float>;

    struct PeerHistory {
        Series rtt_ms;
        double sent_per_second = 0; ///< Bytes.
        double received_per_second = 0;
        net::LinkStats counted; ///< When the rates were last worked out.
    };

    void record(const net::SessionStatus& status, const PredictionStatus& prediction,
                float frame_ms, double seconds);

    /// Each sample of these two is the worst of its tenth of a second, so no spike is missed.
    [[nodiscard]] const Series& frame_ms() const { return frame_ms_; }
    [[nodiscard]] const Series& correction_tiles() const { return correction_tiles_; }
    [[nodiscard]] const PeerHistory& peer(net::Seat seat) const { return peers_[seat]; }

private:
    void count_bytes(const net::SessionStatus& status, double seconds);

    Series frame_ms_;
    Series correction_tiles_;
    net::PerSeat<PeerHistory> peers_;
    float worst_frame_ms_ = 0;
    float worst_correction_ = 0;
    std::uint64_t rollbacks_ = 0;
    double sample_due_ = 0;
    std::optional<double> counted_at_;
};

} // namespace cohort::game
