#include "engine/victory/score.hpp"

#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Small enough that the parts of a score can be added.
constexpr std::int64_t kMaxPoints = 100'000'000;

std::int64_t percent_points(std::int64_t value, std::int32_t percent) {
    return std::clamp<std::int64_t>(value, 0, 100 * kMaxPoints) * percent / 100;
}

std::int32_t capped_points(std::int64_t points) {
    return static_cast<std::int32_t>(std::min(points, kMaxPoints));
}

std::int64_t value_researched(const Rules& rules, const Player& player) {
    std::int64_t value = 0;
    for (const Technology& technology : rules.technologies) {
        value += player.advancement.researched.contains(rules.technologies.id_of(technology))
                     ? technology.cost.total()
                     : 0;
    }
    return value;
}

} // namespace

PerSeat<Score> score_seats(const World& world) {
    PerSeat<std::int64_t> civil;
    PerSeat<std::int64_t> army;
    for (const Unit& unit : world.units) {
        (world.kind(unit).temper == Temper::Soldier ? army : civil)[unit.owner] +=
            world.stats(unit).cost.total();
    }
    for (const Building& building : world.buildings) {
        civil[building.owner] += building.finished() ? world.stats(building).cost.total() : 0;
    }

    const ScoreRules& worth = world.rules->score;
    const std::int64_t tiles = std::ssize(world.terrain.ground.cells());
    PerSeat<Score> scores;
    for (const Seat seat : world.setup->taken_seats()) {
        const Player& player = world.players[seat];
        scores[seat] = {
            .economy = capped_points(
                percent_points(player.tally.gathered.total(), worth.gathered_percent) +
                percent_points(civil[seat], worth.standing_percent)),
            .military = capped_points(
                percent_points(player.tally.value_destroyed, worth.destroyed_percent) +
                percent_points(army[seat], worth.standing_percent)),
            .technology = capped_points(
                percent_points(value_researched(*world.rules, player), worth.researched_percent) +
                std::int64_t{worth.per_age} * (player.advancement.age - 1)),
            .exploration = capped_points(std::int64_t{100} * world.sight[seat].explored.count() /
                                         tiles * worth.per_percent_explored),
        };
    }
    return scores;
}

} // namespace cohort::engine
