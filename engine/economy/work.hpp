#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"
#include "engine/state/motion.hpp"

namespace cohort::engine {

struct World;

/// One tick of every order to gather, deliver, build, repair or garrison.
void work(World& world, Events& events);

// What those orders have in common.

/// A unit gives an order up after this many failed walks in a row.
inline constexpr std::uint8_t kMaxSetbacks = 4;

/// How near a worker comes to its work.
inline constexpr Fixed kWorkReach = Fixed::from_ratio(1, 8);

void enter_phase(const World& world, Unit& unit, Work::Phase phase);

/// Sends a unit to the edge of `area`, in `phase`.
void set_out(World& world, Unit& unit, TileRect area, Work::Phase phase = Work::Phase::Approaching);

/// Brings a unit up to `area`, and again if it is moved off. True while it is there and `Working`.
/// If it cannot get there, its order is finished.
[[nodiscard]] bool attend(World& world, Unit& unit, TileRect area);

/// Whether a unit could walk up to the edge of `area`.
[[nodiscard]] bool can_approach(const World& world, const Unit& unit, TileRect area);

/// Tells a unit's owner why it has stopped.
void report_refusal(const World& world, const Unit& unit, Refusal refusal, Events& events);

} // namespace cohort::engine
