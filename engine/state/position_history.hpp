#pragma once

#include "engine/core/tick.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace cohort::engine {

/// Where each unit was on the last ticks, and who saw it, so that a command can be judged by what
/// was on its player's screen.
struct PositionHistory {
    /// One tick, by unit slot.
    struct Frame {
        std::vector<std::uint32_t> places; ///< x and y in 64ths of a tile, 16 bits each.
        std::vector<std::uint8_t> seen_by; ///< Bit 0 for seat 1.

        static void fields(auto& self, auto& field) {
            field("places", self.places);
            field("seen_by", self.seen_by);
        }
        [[nodiscard]] bool well_formed() const { return places.size() == seen_by.size(); }
    };

    std::array<Frame, kLagCompensationTicks> frames; ///< By tick, modulo their number.

    /// Wipes a slot's past, which is not its new occupant's.
    void forget(std::uint16_t slot);

    static void fields(auto& self, auto& field) { field("frames", self.frames); }
};

} // namespace cohort::engine
