#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "net/session/session.hpp"

namespace cohort::game {

/// Tells the time: `real_time`, or a virtual network's.
using Clock = std::function<net::Time()>;

/// A session that several threads take turns at.
class SharedSession {
public:
    SharedSession(std::unique_ptr<net::Session> session, Clock clock)
        : session_{std::move(session)}, clock_{std::move(clock)} {}

    /// Calls `use(session, now)`. The clock is read under the lock, so the session never sees it
    /// go back.
    auto with(const auto& use) const {
        const std::scoped_lock lock{mutex_};
        return use(*session_, clock_());
    }

    [[nodiscard]] net::Time now() const { return clock_(); }

private:
    mutable std::mutex mutex_;
    std::unique_ptr<net::Session> session_;
    Clock clock_;
};

} // namespace cohort::game
