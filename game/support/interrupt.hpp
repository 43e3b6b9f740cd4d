#pragma once

namespace cohort::game {

/// From now on SIGINT and SIGTERM only ask the program to end, so that it can say goodbye and
/// write its report.
void catch_interrupts();

/// Whether one of them has come.
[[nodiscard]] bool interrupted();

} // namespace cohort::game
