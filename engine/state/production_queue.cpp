#include "engine/state/production_queue.hpp"

#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <vector>

namespace cohort::engine {

void remove_job(World& world, Building& building, std::size_t place) {
    Production& production = building.production;
    if (const TechnologyId technology = production.queue[place].technology) {
        world.players[building.owner].researching.erase(technology);
    }
    production.queue.erase(production.queue.begin() + static_cast<std::ptrdiff_t>(place));
    if (place == 0) {
        production.progress = 0;
        production.held_up = Refusal::None;
    }
}

void cancel_job(World& world, Building& building, std::size_t place) {
    refund(world.players[building.owner], building.production.queue[place].paid);
    remove_job(world, building, place);
}

} // namespace cohort::engine
