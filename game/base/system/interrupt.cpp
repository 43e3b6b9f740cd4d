#include "game/base/system/interrupt.hpp"

#include <atomic>

#include "game/base/system/system.hpp"

namespace cohort::game {
namespace {

std::atomic<bool> interrupt_seen{false};

} // namespace

void catch_interrupts() {
    os::catch_requests_to_end(interrupt_seen);
}

bool interrupted() {
    return interrupt_seen;
}

} // namespace cohort::game
