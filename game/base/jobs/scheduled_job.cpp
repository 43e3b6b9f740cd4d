#include "game/base/jobs/scheduled_job.hpp"

#include <algorithm>

#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

/// `kNever` would overflow in the library's own unit of time.
void wait_on(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
             net::Time deadline, const auto& condition) {
    if (deadline == net::kNever) {
        changed.wait(lock, condition);
    } else {
        changed.wait_until(lock, deadline, condition);
    }
}

} // namespace

void ScheduledJob::start_thread() {
    thread_ = std::thread{[this] {
        while (!done()) {
            step_if_due();
            sleep_until_due();
        }
    }};
}

void ScheduledJob::step_if_due() {
    std::unique_lock lock{mutex_};
    if (due_locked() > real_time()) {
        return;
    }
    woken_ = false;
    stepping_ = true;
    lock.unlock();
    const StepResult next = job_.step();
    lock.lock();
    stepping_ = false;
    due_ = next.due;
    done_ = done_ || next.finished;
    ++steps_;
    changed_.notify_all();
}

void ScheduledJob::sleep_until_due() {
    const net::Time until = due();
    const net::Time now = real_time();
    if (until <= now) {
        return;
    }
    if (until != net::kNever && job_.wait_for_input(until - now)) {
        wake();
        return;
    }
    std::unique_lock lock{mutex_};
    wait_on(changed_, lock, until, [this] { return woken_ || done_; });
}

net::Time ScheduledJob::due() const {
    const std::scoped_lock lock{mutex_};
    return due_locked();
}

net::Time ScheduledJob::due_locked() const {
    if (done_ || stepping_) {
        return net::kNever;
    }
    return woken_ ? net::kLongAgo : due_;
}

void ScheduledJob::wake() {
    {
        const std::scoped_lock lock{mutex_};
        woken_ = true;
    }
    changed_.notify_all();
}

void ScheduledJob::stop() {
    {
        const std::scoped_lock lock{mutex_};
        done_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

bool ScheduledJob::done() const {
    const std::scoped_lock lock{mutex_};
    return done_;
}

bool ScheduledJob::wait_until(const std::function<bool()>& condition, net::Time deadline) {
    while (true) {
        std::unique_lock lock{mutex_};
        const std::uint64_t steps = steps_;
        const bool was_done = done_;
        // The condition may take the job's own locks.
        lock.unlock();
        if (condition()) {
            return true;
        }
        if (was_done || real_time() >= deadline || !await_step(steps, deadline)) {
            return false;
        }
    }
}

bool ScheduledJob::await_step(std::uint64_t steps, net::Time deadline) {
    if (thread_.joinable()) {
        std::unique_lock lock{mutex_};
        wait_on(changed_, lock, deadline, [&] { return steps_ != steps || done_; });
        return true;
    }
    const net::Time next = due();
    if (next == net::kNever) {
        return false;
    }
    std::this_thread::sleep_until(std::min(next, deadline));
    step_if_due();
    return true;
}

} // namespace cohort::game
