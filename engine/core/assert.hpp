#pragma once

namespace cohort::engine {

/// Names the broken invariant on standard error and aborts.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

} // namespace cohort::engine

/// Checks an invariant in every build: a simulation that is silently wrong desyncs a match.
#define COHORT_ASSERT(condition)                                                                   \
    ((condition) ? void() : ::cohort::engine::assertion_failed(#condition, __FILE__, __LINE__))
