#include "game/ui/lab/lab_map.hpp"

#include <cmath>

#include "engine/view/view.hpp"
#include "game/base/text/text.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr engine::Tile kClearingMiddle{kLabMapSideTiles / 2, kLabMapSideTiles / 2};
constexpr int kSoldiersEach = 4;

engine::ScenarioTile lab_map_tile(engine::Tile tile) {
    const auto distance_to = [&](engine::Tile offset) {
        const engine::Tile way = tile - kClearingMiddle - offset;
        return std::hypot(way.x, way.y) + chance(tile.x, tile.y) * 0.8;
    };
    if (distance_to({6, 9}) < 5) {
        return engine::ScenarioTile::Water;
    }
    // The clearing reaches further towards the viewer, so that no tree hides the soldiers.
    if (distance_to({3, 3}) > 11.5) {
        return engine::ScenarioTile::Forest;
    }
    return distance_to({}) < 1.8 ? engine::ScenarioTile::Dirt : engine::ScenarioTile::Grass;
}

/// The kind with this id, or in a mod that lacks it, the first kind.
engine::UnitKindId soldier_kind(const engine::Rules& rules, std::string_view id) {
    const engine::UnitKindId kind = rules.units.find(id);
    return kind ? kind : engine::UnitKindId::at(0);
}

} // namespace

Plan lab_plan(std::shared_ptr<const engine::Rules> rules, int peers) {
    constexpr std::array<engine::Tile, 4> kCamps{{{-3, 0}, {0, -3}, {3, 0}, {0, 3}}};
    constexpr std::array kSoldiers{"spearman", "swordsman", "archer", "skirmisher"};
    engine::Scenario scenario{.name = "Lockstep lab",
                              .reveal = engine::Reveal::All,
                              .width = kLabMapSideTiles,
                              .height = kLabMapSideTiles};
    engine::TileRect::square({}, kLabMapSideTiles).each([&](engine::Tile tile) {
        scenario.terrain.push_back(lab_map_tile(tile));
    });

    Plan plan{std::move(rules), {}};
    for (int index = 0; index < peers; ++index) {
        const engine::SeatSetup& seat = engine::add_seat(plan.setup, engine::Controller::Person);
        scenario.seats.push_back({.name = tr(kPlayerColours[seat.colour].name), .team = 1});
        plan.setup.seats.back().name = scenario.seats.back().name;
        scenario.units.push_back({.seat = engine::kPlayerSeats[index],
                                  .kind = soldier_kind(*plan.rules, kSoldiers[index]),
                                  .count = kSoldiersEach,
                                  .at = kClearingMiddle + kCamps[index]});
    }
    engine::use_scenario(plan.setup, std::move(scenario));
    return plan;
}

engine::Command march_command(const engine::View& view, engine::Vec place) {
    engine::Command command{.type = engine::CommandType::Move, .point = place};
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner == view.seat) {
            command.units.push_back(unit.id);
        }
    }
    return command;
}

} // namespace cohort::game
