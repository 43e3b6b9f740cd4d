#include "game/support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace cohort::game {
namespace {

std::atomic<bool> interrupt_seen{false};

void note_interrupt(int /*signal*/) {
    interrupt_seen = true;
}

} // namespace

void catch_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
#ifdef SIGPIPE
    // A script that has read the port and closed the pipe must not end the match.
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

bool interrupted() {
    return interrupt_seen;
}

} // namespace cohort::game
