#include "engine/sim/step.hpp"

#include "engine/combat/fighting.hpp"
#include "engine/commands/apply.hpp"
#include "engine/economy/production.hpp"
#include "engine/economy/regeneration.hpp"
#include "engine/economy/work.hpp"
#include "engine/movement/walking.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/sight/lag_compensation.hpp"
#include "engine/sim/derived.hpp"
#include "engine/state/world.hpp"
#include "engine/victory/victory.hpp"

namespace cohort::engine {
namespace {

void advance_clock(World& world, Events& events) {
    if (++world.tick == world.setup->treaty_ticks) {
        derive_sides(world);
        events.push_back({.type = EventType::TreatyEnded});
    }
}

} // namespace

void step(World& world, std::span<const Command> commands, Events& events) {
    const std::size_t earlier_events = events.size();
    const Tick tick = world.tick;

    give_scripted_orders(world);
    for (const Command& command : commands) {
        apply_command(world, command, events);
    }
    record_history(world);
    fight(world, events);
    produce(world, events);
    work(world, events);
    recover_and_decay(world, events);
    move_units(world);
    judge_victory(world, events);
    update_sight(world);
    update_memory(world);
    advance_clock(world, events);

    for (Event& event : std::span{events}.subspan(earlier_events)) {
        event.tick = tick;
    }
}

} // namespace cohort::engine
