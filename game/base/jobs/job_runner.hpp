#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "game/base/jobs/job.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

class ScheduledJob;

/// Keeps a job running. Declare it after all that the job uses, so that it is dropped first.
class RunningJob {
public:
    /// Of no job. It counts as done.
    RunningJob() = default;
    RunningJob(RunningJob&&) noexcept = default;
    RunningJob& operator=(RunningJob&& other) noexcept;
    ~RunningJob();

    /// Asks for a step soon: one that begins after this call. Any thread may ask.
    void wake() const;
    /// Waits for the step in hand, and allows no other. Not for the job itself to call.
    void stop();
    /// Whether the job has said so, or has been stopped. What it wrote may then be read.
    [[nodiscard]] bool done() const;

    /// Waits until `condition` holds, and looks after each step. With no threads it steps this job,
    /// and no other. False if the deadline comes or the job ends first.
    bool wait_until(const std::function<bool()>& condition, net::Time deadline = net::kNever);
    /// The same, until the job is done.
    bool wait(net::Time deadline = net::kNever);

private:
    friend class JobRunner;
    explicit RunningJob(std::shared_ptr<ScheduledJob> job);

    std::shared_ptr<ScheduledJob> job_;
};

/// Runs jobs: each on a thread of its own, or all on the thread of a loop that calls `step`.
class JobRunner {
public:
    enum class Mode : std::uint8_t {
        Threaded,
        Stepped, ///< The runner and its jobs are for one thread alone.
    };

    explicit JobRunner(Mode mode) : mode_{mode} {}
    JobRunner(const JobRunner&) = delete;
    JobRunner& operator=(const JobRunner&) = delete;

    /// Its first step is due at once. The job must outlive the result.
    [[nodiscard]] RunningJob start(Job& job);
    /// A job of one step.
    [[nodiscard]] RunningJob run_once(std::function<void()> work);
    /// How many jobs can work at the same moment.
    [[nodiscard]] int cores() const;

    /// For a loop to call each time round. Steps the jobs that are due, in turn, until none is or a
    /// few milliseconds have gone, and says when the next will be. With threads it does nothing.
    net::Time step();
    /// What a loop calls in place of a sleep, so that the jobs go on.
    void run_for(net::Duration duration);

private:
    [[nodiscard]] RunningJob schedule(std::shared_ptr<ScheduledJob> job);
    [[nodiscard]] net::Time next_due() const;

    Mode mode_;
    std::vector<std::shared_ptr<ScheduledJob>> stepped_;
};

/// The program's runner. It has threads wherever the platform does.
[[nodiscard]] JobRunner& default_job_runner();

} // namespace cohort::game
