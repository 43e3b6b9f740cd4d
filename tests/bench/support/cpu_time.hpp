#pragma once

#include <ctime>

namespace cohort {

/// The CPU time that this thread has had, or whatever else `clock` counts for.
inline double cpu_ms(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

} // namespace cohort
