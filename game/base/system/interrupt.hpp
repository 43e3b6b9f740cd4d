#pragma once

namespace cohort::game {

/// From now on SIGINT, SIGTERM and SIGHUP only ask the program to end, so that it can say goodbye
/// and write its report. On Windows, so do Ctrl+C, closing the console, logging off and shutting
/// down.
void catch_interrupts();

/// Whether one of them has come.
[[nodiscard]] bool interrupted();

} // namespace cohort::game
