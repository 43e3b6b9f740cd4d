#pragma once

#include "engine/state/combat.hpp"
#include "engine/state/events.hpp"

#include <optional>

// One unit against one target: closing in, winding up and striking.

namespace cohort::engine {

struct World;

/// Whether a unit with this order takes on enemies by itself.
[[nodiscard]] constexpr bool looks_for_fights(OrderType order) {
    return order == OrderType::Idle || order == OrderType::AttackMove || order == OrderType::Patrol;
}

/// How far from its post a unit follows a target of its own choosing; zero if there is no limit.
[[nodiscard]] Fixed leash_of(const World& world, const Unit& unit);

/// Where the leash is tied.
[[nodiscard]] Vec post_of(const World& world, const Unit& unit);

[[nodiscard]] bool within_leash(const World& world, const Unit& unit, Vec point);

/// Makes `target` the unit's target. It acts on that in the next `fight`.
void take_on(World& world, const Unit& unit, Target target, Motive motive);

/// Leaves the unit standing, with no target.
void break_off(World& world, const Unit& unit);

/// What came of attending to an attack.
struct AttackStatus {
    enum class State : std::uint8_t {
        Closing,
        Fighting,
        Blocked, ///< There is no way to the target.
        Over,    ///< The target is dead, healed, lost or not worth following.
    };

    State state = State::Over;
    Tick next_in = 0; ///< How soon it needs attention again.
};

[[nodiscard]] AttackStatus continue_attack(World& world, const Unit& unit, Events& events);

} // namespace cohort::engine
