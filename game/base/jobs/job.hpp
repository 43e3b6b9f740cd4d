#pragma once

#include "net/wire/time.hpp"

namespace cohort::game {

/// When a job wants its next step. Waking the job brings that forward.
struct StepResult {
    net::Time due = net::kNever; ///< On the real clock.
    bool finished = false;

    [[nodiscard]] static constexpr StepResult at(net::Time time) { return {.due = time}; }
    [[nodiscard]] static constexpr StepResult at_once() { return at(net::kLongAgo); }
    [[nodiscard]] static constexpr StepResult when_woken() { return at(net::kNever); }
    [[nodiscard]] static constexpr StepResult done() { return {.finished = true}; }
};

/// Background work, cut into steps so that it can do without a thread. A `JobRunner` runs it.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// Does a bounded piece of work, and never sleeps. It may be called sooner than it asked.
    [[nodiscard]] virtual StepResult step() = 0;

    /// A job with a socket sleeps here until something arrives, for `longest` at most, and returns
    /// true. Only a thread of the job's own calls it. Nothing can wake or stop the job meanwhile,
    /// and a loop does not watch the socket, so such a job asks for its next step soon.
    virtual bool wait_for_input(net::Duration /*longest*/) { return false; }
};

} // namespace cohort::game
