#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <string>

#include "game/base/jobs/job_runner.hpp"

namespace cohort::game {

/// Prints lines to standard output in the background, so that with threads a full pipe or a halted
/// terminal stalls no match. What cannot wait is left out, and counted.
class LogPrinter final : private Job {
public:
    explicit LogPrinter(JobRunner& jobs) : running_{jobs.start(*this)} {}
    /// Waits a few seconds for what is still unprinted. If nobody reads it, the process ends there.
    ~LogPrinter() override;

    void print(std::string line);

private:
    StepResult step() override;

    std::mutex mutex_;
    std::deque<std::string> lines_;
    std::size_t left_out_ = 0;
    bool closed_ = false;
    RunningJob running_;
};

} // namespace cohort::game
