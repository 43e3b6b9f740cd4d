#include "game/records/graph_samples.hpp"

#include "engine/state/world.hpp"
#include "engine/view/view.hpp"

namespace cohort::game {

GraphSample sample_of(const engine::World& world) {
    const engine::View view = engine::make_view(world, engine::kNature);
    GraphSample sample{.tick = world.tick};
    for (const engine::Seat seat : engine::kPlayerSeats) {
        sample.seats[seat].gathered =
            static_cast<std::int32_t>(world.players[seat].tally.gathered.total());
        sample.seats[seat].score = view.seats[seat].score.value_or(engine::Score{}).total();
    }
    for (const engine::Unit& unit : world.units) {
        GraphSample::SeatStats& stats = sample.seats[unit.owner];
        ++(world.kind(unit).temper == engine::Temper::Soldier ? stats.army : stats.villagers);
    }
    return sample;
}

} // namespace cohort::game
