#include "game/platform/frame_pace.hpp"

#include <algorithm>

namespace cohort::game {

int FramePace::rate() const {
    using namespace std::chrono_literals;
    constexpr int kMinimisedRate = 5;
    constexpr int kWatchedRate = 15;
    constexpr int kForgottenRate = 6;
    if (minimised) {
        return std::min(cap, kMinimisedRate);
    }
    if (!resting || untouched_for < 1s) {
        return cap;
    }
    return std::min(cap, untouched_for < 30s ? kWatchedRate : kForgottenRate);
}

} // namespace cohort::game
