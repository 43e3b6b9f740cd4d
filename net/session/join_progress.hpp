#pragma once

#include "net/session/status.hpp"

namespace cohort::net {

/// Where a joiner's one bar stands, from its `phase` and `transfer`.
[[nodiscard]] inline double join_progress(const SessionStatus& status, std::size_t turns_to_run) {
    if (status.phase > Phase::CatchingUp) {
        return 1;
    }
    // How the bar is shared: the welcome, the snapshot, and catching up.
    constexpr std::array<double, 4> kMarks{0.0, 0.2, 0.8, 0.95};
    std::size_t part = status.phase == Phase::Connecting ? 0 : 1;
    double share = 0;
    if (status.phase == Phase::CatchingUp) {
        part = 2;
        share = 1 / (1 + static_cast<double>(turns_to_run) / 20);
    } else if (status.transfer) {
        share = static_cast<double>(status.transfer->received_bytes) /
                static_cast<double>(status.transfer->total_bytes);
    }
    return kMarks[part] + share * (kMarks[part + 1] - kMarks[part]);
}

} // namespace cohort::net
