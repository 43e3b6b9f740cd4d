#pragma once

#include "engine/state/combat.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

[[nodiscard]] Striker striker_of(const Unit& unit);
[[nodiscard]] Striker striker_of(const Building& building);

/// Where to aim at a living target: a unit, or the part of a building that is nearest to `from`.
[[nodiscard]] Vec mark_on(const World& world, Target target, Vec from);

[[nodiscard]] Seat owner_of(const World& world, Target target);

/// A melee blow on a living target.
void strike(World& world, const Unit& attacker, Target target, Events& events);

/// Sends a volley of `shots` at a living target.
void shoot(World& world, const Striker& striker, Vec from, Target target, std::int32_t shots,
           Events& events);

/// Brings down the projectiles whose time has come.
void land_projectiles(World& world, Events& events);

} // namespace cohort::engine
