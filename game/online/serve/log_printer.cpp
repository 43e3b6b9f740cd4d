#include "game/online/serve/log_printer.hpp"

#include <chrono>
#include <cstdlib>
#include <utility>

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostWaitingLines = 4096;
constexpr std::chrono::seconds kLongestLastWait{5};

} // namespace

LogPrinter::~LogPrinter() {
    {
        const std::scoped_lock lock{mutex_};
        closed_ = true;
    }
    running_.wake();
    if (!running_.wait(real_time() + kLongestLastWait)) {
        // The job is stuck in a write, and an ordinary exit would flush and be stuck too.
        std::_Exit(EXIT_SUCCESS);
    }
}

void LogPrinter::print(std::string line) {
    const std::scoped_lock lock{mutex_};
    if (lines_.size() >= kMostWaitingLines) {
        ++left_out_;
        return;
    }
    if (left_out_ > 0) {
        lines_.push_back(fmt::format("{} lines were left out", left_out_));
        left_out_ = 0;
    }
    lines_.push_back(std::move(line));
    running_.wake();
}

StepResult LogPrinter::step() {
    std::unique_lock lock{mutex_};
    if (lines_.empty()) {
        return closed_ ? StepResult::done() : StepResult::when_woken();
    }
    const std::string line = std::move(lines_.front());
    lines_.pop_front();
    lock.unlock();
    print_line(stdout, line);
    return StepResult::at_once();
}

} // namespace cohort::game
