#pragma once

#include <atomic>
#include <thread>

#include "game/online/online_options.hpp"

namespace cohort::game {

/// Watches, in the background, for a running match that has a seat for this data folder. It asks
/// only the members of matches that were played from there. Drop it before joining.
class RejoinProbe {
public:
    explicit RejoinProbe(const OnlineOptions& online);

    /// Whether `LobbyThread::join` with `only_rejoin` would get the seat back.
    [[nodiscard]] bool can_rejoin() const { return found_; }

private:
    std::atomic<bool> found_ = false;
    std::jthread thread_;
};

} // namespace cohort::game
