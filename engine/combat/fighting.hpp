#pragma once

#include "engine/state/combat.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// To be called whenever a unit's current order has changed. It drops what it was doing, and sets
/// about the order if that is to move, attack, attack-move, patrol or heal.
void begin_order(World& world, UnitId id);

void set_stance(World& world, UnitId id, Stance stance);

/// Has a unit chase and attack `target` without changing its order: for a hunt. The unit's
/// `weapon.target` is empty again once the target is dead or out of reach.
void engage(World& world, UnitId unit, Target target);

/// Whether `seat` may hurt what belongs to `other` now: an enemy out of treaty, or nature.
[[nodiscard]] bool may_attack(const World& world, Seat seat, Seat other);

/// One tick of orders that move or fight, of buildings that shoot, and of projectiles.
void fight(World& world, Events& events);

} // namespace cohort::engine
