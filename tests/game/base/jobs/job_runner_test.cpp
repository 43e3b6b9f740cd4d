#include "game/base/jobs/job_runner.hpp"

#include <atomic>
#include <chrono>
#include <functional>
#include <semaphore>
#include <string>
#include <thread>
#include <utility>

#include <gtest/gtest.h>

#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using Mode = JobRunner::Mode;

/// Counts its steps, and leaves the rest to a function of that count.
class CountingJob : public Job {
public:
    explicit CountingJob(std::function<StepResult(int)> next) : next_{std::move(next)} {}

    StepResult step() override { return next_(++steps); }

    std::atomic<int> steps = 0;

private:
    std::function<StepResult(int)> next_;
};

StepResult always_when_woken(int /*step*/) {
    return StepResult::when_woken();
}

StepResult always_at_once(int /*step*/) {
    return StepResult::at_once();
}

net::Time in_good_time() {
    return real_time() + 30s;
}

class EitherRunner : public testing::TestWithParam<Mode> {
protected:
    /// Runs the loop until the job has had so many steps.
    bool reaches(const CountingJob& job, int steps) {
        for (const net::Time end = in_good_time(); job.steps < steps && real_time() < end;) {
            jobs.run_for(1ms);
        }
        return job.steps >= steps;
    }

    JobRunner jobs{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Jobs, EitherRunner, testing::Values(Mode::Threaded, Mode::Stepped),
                         [](const auto& mode) {
                             return mode.param == Mode::Threaded ? "Threaded" : "Stepped";
                         });

TEST_P(EitherRunner, StepsAJobUntilItIsDone) {
    CountingJob job{[](int step) { return step < 5 ? StepResult::at_once() : StepResult::done(); }};
    RunningJob running = jobs.start(job);
    EXPECT_TRUE(running.wait(in_good_time()));
    running.wake();
    jobs.run_for(20ms);
    EXPECT_EQ(job.steps, 5);
}

TEST_P(EitherRunner, StepsAJobNoSoonerThanItAsks) {
    const net::Time due = real_time() + 50ms;
    CountingJob job{[&](int step) { return step == 1 ? StepResult::at(due) : StepResult::done(); }};
    const RunningJob running = jobs.start(job);
    ASSERT_TRUE(reaches(job, 2));
    EXPECT_GE(real_time(), due);
}

TEST_P(EitherRunner, LeavesAnIdleJobAloneUntilItIsWoken) {
    CountingJob job{always_when_woken};
    const RunningJob running = jobs.start(job);
    ASSERT_TRUE(reaches(job, 1));
    jobs.run_for(20ms);
    EXPECT_EQ(job.steps, 1);
    running.wake();
    EXPECT_TRUE(reaches(job, 2));
}

TEST_P(EitherRunner, DoesNotLoseAWakeThatComesDuringAStep) {
    RunningJob running;
    CountingJob job{[&](int step) {
        if (step == 2) {
            running.wake();
        }
        return StepResult::when_woken();
    }};
    running = jobs.start(job);
    EXPECT_TRUE(reaches(job, 1));
    running.wake();
    EXPECT_TRUE(reaches(job, 3));
    running.stop();
}

TEST_P(EitherRunner, NeverStepsAJobThatWasDropped) {
    CountingJob job{always_at_once};
    RunningJob running = jobs.start(job);
    ASSERT_TRUE(reaches(job, 3));
    running = {};
    const int steps = job.steps;
    jobs.run_for(20ms);
    EXPECT_EQ(job.steps, steps);
}

TEST_P(EitherRunner, AWaitEndsWithItsConditionItsDeadlineOrTheJob) {
    CountingJob job{always_at_once};
    RunningJob running = jobs.start(job);
    EXPECT_TRUE(running.wait_until([&] { return job.steps >= 10; }, in_good_time()));
    EXPECT_FALSE(running.wait(real_time() + 10ms));
    running.stop();
    EXPECT_FALSE(running.wait_until([] { return false; }));
}

TEST_P(EitherRunner, UsesAnotherThreadOnlyIfItHasThreads) {
    std::thread::id worker;
    RunningJob running = jobs.run_once([&] { worker = std::this_thread::get_id(); });
    ASSERT_TRUE(running.wait(in_good_time()));
    EXPECT_EQ(worker == std::this_thread::get_id(), GetParam() == Mode::Stepped);
}

/// Asks for a step in an hour, and has a semaphore for a socket.
class ListeningJob final : public CountingJob {
public:
    ListeningJob()
        : CountingJob{[](int step) {
              return step == 1 ? StepResult::at(real_time() + 1h) : StepResult::done();
          }} {}

    bool wait_for_input(net::Duration /*longest*/) override {
        ++waits;
        input.acquire();
        return true;
    }

    std::binary_semaphore input{0};
    std::atomic<int> waits = 0;
};

TEST(ThreadedRunner, StepsAJobAsSoonAsItsInputArrives) {
    JobRunner jobs{Mode::Threaded};
    ListeningJob job;
    RunningJob running = jobs.start(job);
    EXPECT_FALSE(running.wait(real_time() + 20ms));
    job.input.release();
    EXPECT_TRUE(running.wait(in_good_time()));
    EXPECT_EQ(job.waits, 1);
}

TEST(SteppedRunner, NeverWaitsForInputAndSaysWhenItIsNextNeeded) {
    JobRunner jobs{Mode::Stepped};
    EXPECT_EQ(jobs.step(), net::kNever);
    ListeningJob job;
    const RunningJob running = jobs.start(job);
    EXPECT_EQ(job.steps, 0);
    const net::Time next = jobs.step();
    EXPECT_GT(next, real_time() + 50min);
    EXPECT_LT(next, net::kNever);
    EXPECT_EQ(job.waits, 0);
}

TEST(SteppedRunner, SharesTheLoopAmongJobsThatNeverRest) {
    JobRunner jobs{Mode::Stepped};
    CountingJob first{always_at_once};
    CountingJob second{always_at_once};
    const RunningJob running[] = {jobs.start(first), jobs.start(second)};
    const net::Time next = jobs.step();
    EXPECT_LE(next, real_time());
    EXPECT_GT(first.steps, 0);
    EXPECT_EQ(first.steps, second.steps);
}

TEST(SteppedRunner, AJobMayStartAnotherAndWaitForIt) {
    JobRunner jobs{Mode::Stepped};
    std::string order;
    const RunningJob outer = jobs.run_once([&] {
        order += "begun ";
        jobs.run_once([&] { order += "helped "; }).wait();
        jobs.step();
        order += "ended";
    });
    jobs.step();
    EXPECT_EQ(order, "begun helped ended");
}

TEST(SteppedRunner, DoesNotWaitForAJobThatNothingCanWake) {
    JobRunner jobs{Mode::Stepped};
    CountingJob job{always_when_woken};
    EXPECT_FALSE(jobs.start(job).wait());
    EXPECT_EQ(job.steps, 1);
}

} // namespace
} // namespace cohort::game
