#include "engine/save/loading.hpp"

#include "engine/save/soundness.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/sim/derived.hpp"
#include "engine/state/seat_totals.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {

const char* derive_all(World& world) {
    derive_seat_stats(world, kNature);
    for (const Seat seat : kPlayerSeats) {
        derive_seat_stats(world, seat);
    }
    derive_sides(world);
    derive_counts(world);
    if (!derive_map(world)) {
        return "buildings";
    }
    rebuild_remembered_deposits(world);
    if (!systems_are_sound(world)) {
        return "field";
    }
    derive_crowd_grid(world);
    return nullptr;
}

} // namespace cohort::engine
