#pragma once

#include <chrono>
#include <functional>

#include "tests/e2e/monkey/journal.hpp"
#include "tests/e2e/support/process.hpp"

namespace cohort::test {

/// How a supervised round went.
struct Verdict {
    /// What went wrong, with the last actions and what the process printed. Empty if nothing did.
    std::string failure;
    int inputs = 0;
    std::map<std::string, int> inputs_by_screen;
};

/// Runs `round` in a process of its own, whose home, working and temporary folders are scratch
/// ones. It fails by dying, by throwing, or by noting nothing in its journal for `patience`.
[[nodiscard]] Verdict supervise(const std::function<void(Journal&)>& round,
                                std::chrono::seconds patience = kPatience);

} // namespace cohort::test
