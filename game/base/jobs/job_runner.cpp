#include "game/base/jobs/job_runner.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "game/base/jobs/scheduled_job.hpp"
#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr JobRunner::Mode kPlatformMode = JobRunner::Mode::Stepped;
#else
constexpr JobRunner::Mode kPlatformMode = JobRunner::Mode::Threaded;
#endif

/// A quarter of a frame. After this long, no further round of steps begins.
constexpr net::Duration kStepBudget = std::chrono::milliseconds{4};

class OneStepJob final : public Job {
public:
    explicit OneStepJob(std::function<void()> work) : work_{std::move(work)} {}

    StepResult step() override {
        work_();
        return StepResult::done();
    }

private:
    std::function<void()> work_;
};

} // namespace

RunningJob::RunningJob(std::shared_ptr<ScheduledJob> job) : job_{std::move(job)} {}

RunningJob& RunningJob::operator=(RunningJob&& other) noexcept {
    if (this != &other) {
        stop();
        job_ = std::move(other.job_);
    }
    return *this;
}

RunningJob::~RunningJob() {
    stop();
}

void RunningJob::wake() const {
    if (job_) {
        job_->wake();
    }
}

void RunningJob::stop() {
    if (job_) {
        job_->stop();
    }
}

bool RunningJob::done() const {
    return !job_ || job_->done();
}

bool RunningJob::wait_until(const std::function<bool()>& condition, net::Time deadline) {
    return job_ ? job_->wait_until(condition, deadline) : condition();
}

bool RunningJob::wait(net::Time deadline) {
    return wait_until([this] { return done(); }, deadline);
}

RunningJob JobRunner::start(Job& job) {
    return schedule(std::make_shared<ScheduledJob>(job));
}

RunningJob JobRunner::run_once(std::function<void()> work) {
    return schedule(std::make_shared<ScheduledJob>(std::make_unique<OneStepJob>(std::move(work))));
}

RunningJob JobRunner::schedule(std::shared_ptr<ScheduledJob> job) {
    if (mode_ == Mode::Threaded) {
        job->start_thread();
    } else {
        stepped_.push_back(job);
    }
    return RunningJob{std::move(job)};
}

int JobRunner::cores() const {
    static const int kCores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return mode_ == Mode::Threaded ? kCores : 1;
}

net::Time JobRunner::step() {
    if (mode_ == Mode::Threaded) {
        return net::kNever;
    }
    const net::Time end = real_time() + kStepBudget;
    while (true) {
        // A copy, since a step may start other jobs.
        for (const std::shared_ptr<ScheduledJob>& job : std::vector{stepped_}) {
            job->step_if_due();
        }
        std::erase_if(stepped_, [](const auto& job) { return job->done(); });
        const net::Time next = next_due();
        if (const net::Time now = real_time(); next > now || now >= end) {
            return next;
        }
    }
}

net::Time JobRunner::next_due() const {
    net::Time next = net::kNever;
    for (const std::shared_ptr<ScheduledJob>& job : stepped_) {
        next = std::min(next, job->due());
    }
    return next;
}

void JobRunner::run_for(net::Duration duration) {
    const net::Time end = real_time() + duration;
    do {
        std::this_thread::sleep_until(std::min(step(), end));
    } while (real_time() < end);
}

JobRunner& default_job_runner() {
    static JobRunner runner{kPlatformMode};
    return runner;
}

} // namespace cohort::game
