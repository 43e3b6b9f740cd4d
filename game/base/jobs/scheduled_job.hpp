#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "game/base/jobs/job.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

/// What a `JobRunner` and a `RunningJob` share: a job, when it is due, and its thread if it has
/// one.
class ScheduledJob {
public:
    explicit ScheduledJob(Job& job) : job_{job} {}
    explicit ScheduledJob(std::unique_ptr<Job> job) : owned_{std::move(job)}, job_{*owned_} {}

    void start_thread();
    /// Runs a step on the caller's thread, if one is due.
    void step_if_due();
    /// `kNever` also during a step, so that a job which waits for another is not entered again.
    [[nodiscard]] net::Time due() const;

    // As in `RunningJob`.
    void wake();
    void stop();
    [[nodiscard]] bool done() const;
    bool wait_until(const std::function<bool()>& condition, net::Time deadline);

private:
    void sleep_until_due();
    /// Returns once there have been more than `steps`, or at the deadline. False if none can come.
    [[nodiscard]] bool await_step(std::uint64_t steps, net::Time deadline);
    /// Under the lock.
    [[nodiscard]] net::Time due_locked() const;

    std::unique_ptr<Job> owned_;
    Job& job_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    net::Time due_ = net::kLongAgo;
    std::uint64_t steps_ = 0;
    bool woken_ = false;
    bool stepping_ = false;
    bool done_ = false;

    std::thread thread_;
};

} // namespace cohort::game
