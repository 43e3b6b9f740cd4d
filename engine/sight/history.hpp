#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace cohort::engine {

struct World;

/// Where each unit was on the last ticks, and who saw it, so that a command can be judged by what
/// was on its player's screen.
struct History {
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

/// Notes the present tick. It runs after the tick's commands, and before anything moves.
void record_history(World& world);

/// Where `seat` saw a living unit in the world of `tick`, which is clamped to the last 16 ticks.
/// Nothing if it did not see it then.
[[nodiscard]] std::optional<Vec> seen_at(const World& world, UnitId unit, Seat seat, Tick tick);

/// Where `seat` saw a living unit last, if it has within 16 ticks.
[[nodiscard]] std::optional<Vec> last_seen(const World& world, UnitId unit, Seat seat);

} // namespace cohort::engine
