#include "engine/state/position_history.hpp"

namespace cohort::engine {

void PositionHistory::forget(std::uint16_t slot) {
    for (Frame& frame : frames) {
        if (slot < frame.seen_by.size()) {
            frame.seen_by[slot] = 0;
        }
    }
}

} // namespace cohort::engine
