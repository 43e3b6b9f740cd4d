#include "game/ui/overlay/history.hpp"

#include <algorithm>
#include <utility>

namespace cohort::game {
namespace {

void append(History::Series& series, float value) {
    if (series.size() == History::kSamples) {
        series.erase(series.begin());
    }
    series.push_back(value);
}

} // namespace

void History::record(const net::SessionStatus& status, const PredictionStatus& prediction,
                     float frame_ms, double seconds) {
    worst_frame_ms_ = std::max(worst_frame_ms_, frame_ms);
    if (std::exchange(rollbacks_, prediction.rollbacks) != prediction.rollbacks) {
        worst_correction_ = std::max(worst_correction_, prediction.worst_correction);
    }
    count_bytes(status, seconds);
    if (seconds < sample_due_) {
        return;
    }
    sample_due_ = std::max(sample_due_, seconds - kSampleSeconds / 2) + kSampleSeconds;
    append(frame_ms_, std::exchange(worst_frame_ms_, 0.0f));
    append(correction_tiles_, std::exchange(worst_correction_, 0.0f));
    for (const net::PeerStatus& peer : status.peers) {
        Series& rtt_ms = peers_[peer.seat].rtt_ms;
        if (peer.member || peer.joining) {
            append(rtt_ms, static_cast<float>(net::to_ms(peer.link.rtt)));
        } else {
            rtt_ms.clear();
        }
    }
}

void History::count_bytes(const net::SessionStatus& status, double seconds) {
    if (counted_at_ && seconds < *counted_at_ + 1) {
        return;
    }
    for (const net::PeerStatus& peer : status.peers) {
        PeerHistory& history = peers_[peer.seat];
        // A new link to a peer that has rejoined counts from zero again.
        const auto rate = [&](std::uint64_t now, std::uint64_t before) {
            return counted_at_ ? static_cast<double>(now >= before ? now - before : now) /
                                     (seconds - *counted_at_)
                               : 0;
        };
        history.sent_per_second = rate(peer.link.bytes_sent, history.counted.bytes_sent);
        history.received_per_second =
            rate(peer.link.bytes_received, history.counted.bytes_received);
        history.counted = peer.link;
    }
    counted_at_ = seconds;
}

} // namespace cohort::game
