#pragma once

namespace cohort::game {

/// From now on, an allocation that fails on any thread ends the program as `end_for_lack_of_memory`
/// does. So does a thread that cannot be started. Call it after any other `std::set_terminate`.
void catch_lack_of_memory();

/// Says so on standard error and in the log, and exits at once with status 1.
[[noreturn]] void end_for_lack_of_memory();

} // namespace cohort::game
