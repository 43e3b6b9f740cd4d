#include "tests/engine/support/test_match.hpp"

#include "engine/economy/foundations.hpp"
#include "engine/economy/production.hpp"
#include "engine/movement/obstacles.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/sim/unit_block.hpp"
#include "game/content/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

#include <stdexcept>
#include <string>

namespace cohort::engine {
namespace {

World start_test_world(std::string_view text, const TestMatch::Adjust& adjust) {
    auto scenario = game::parse_scenario(text, *shipped_rules());
    if (!scenario) {
        throw std::invalid_argument{scenario.error().message};
    }
    MatchSetup setup;
    add_seat(setup, Controller::Person);
    add_seat(setup, Controller::Person);
    use_scenario(setup, std::move(*scenario));
    if (adjust) {
        adjust(setup);
    }
    return start_world(shipped_rules(), std::move(setup));
}

template <class Kind>
KindId<Kind> kind_named(const KindTable<Kind>& table, std::string_view id) {
    const KindId<Kind> kind = table.find(id);
    if (!kind) {
        throw std::invalid_argument{"the rules have no " + std::string{id}};
    }
    return kind;
}

} // namespace

TestMatch::TestMatch(std::string_view scenario, const Adjust& adjust)
    : world{start_test_world(scenario, adjust)} {}

TestMatch::TestMatch(std::int32_t width, std::int32_t height, const Adjust& adjust)
    : TestMatch{"name = 'Test'\nvictory = 'none'\nsize = [" + std::to_string(width) + ", " +
                    std::to_string(height) + "]\n",
                adjust} {}

TestMatch::TestMatch(World start) : world{std::move(start)} {}

UnitKindId TestMatch::unit_kind(std::string_view id) const {
    return kind_named(world.rules->units, id);
}

BuildingKindId TestMatch::building_kind(std::string_view id) const {
    return kind_named(world.rules->buildings, id);
}

TechnologyId TestMatch::technology(std::string_view id) const {
    return kind_named(world.rules->technologies, id);
}

UnitId TestMatch::spawn(Seat seat, std::string_view kind, Tile tile) {
    return spawn(seat, kind, tile, 1).front();
}

std::vector<UnitId> TestMatch::spawn(Seat seat, std::string_view kind, Tile middle,
                                     std::int32_t count) {
    std::vector<UnitId> units;
    for (const Vec place : lay_out_block(world.paths, seat, middle, count)) {
        units.push_back(spawn_unit(world, seat, unit_kind(kind), place));
    }
    look_around();
    return units;
}

BuildingId TestMatch::place(Seat seat, std::string_view kind, Tile corner) {
    const BuildingId building = place_building(world, seat, building_kind(kind), corner);
    look_around();
    return building;
}

void TestMatch::deposit(std::string_view kind, Tile tile, std::int32_t amount) {
    const DepositKindId deposit = kind_named(world.rules->deposits, kind);
    set_deposit(world, tile, deposit, amount);
    // As if it had been there from the start.
    std::erase_if(world.memory.stale_tiles,
                  [&](const StaleTile& stale) { return stale.tile == tile; });
    rebuild_remembered_deposits(world);
}

void TestMatch::learn(Seat seat, std::string_view id) {
    grant_technology(world, seat, technology(id));
}

void TestMatch::command(Command command) {
    if (command.seat == kNature && !command.units.empty()) {
        command.seat = world.units[command.units.front()].owner;
    } else if (command.seat == kNature && !command.buildings.empty()) {
        command.seat = world.buildings[command.buildings.front()].owner;
    }
    pending_.push_back(std::move(command));
}

void TestMatch::run_ticks(Tick ticks) {
    for (; ticks > 0; --ticks) {
        step(world, pending_, events);
        pending_.clear();
    }
}

bool TestMatch::run_until(const std::function<bool()>& done, std::int32_t seconds) {
    for (Tick left = seconds * kTicksPerSecond; left > 0; --left) {
        run_ticks(1);
        if (done()) {
            return true;
        }
    }
    return false;
}

std::vector<UnitId> TestMatch::units_of(Seat seat, std::string_view kind) const {
    std::vector<UnitId> units;
    for (const Unit& unit : world.units) {
        if (unit.owner == seat && (kind.empty() || world.kind(unit).id == kind)) {
            units.push_back(unit.id);
        }
    }
    return units;
}

std::vector<UnitId> TestMatch::group(std::string_view name) const {
    std::vector<UnitId> units;
    for (const Unit& unit : world.units) {
        if (world.setup->scenario->groups[unit.group] == name) {
            units.push_back(unit.id);
        }
    }
    return units;
}

std::vector<Refusal> TestMatch::refusals(Seat seat) const {
    std::vector<Refusal> reasons;
    for (const Event& event : events) {
        if (event.type == EventType::Refused && event.seat == seat) {
            reasons.push_back(event.refusal);
        }
    }
    return reasons;
}

void TestMatch::look_around() {
    redraw_sight(world);
    survey_buildings(world);
}

MatchSetup generated_duel() {
    MatchSetup setup{.seed = 3, .map_size = MapSize::Small};
    add_seat(setup, Controller::Person);
    add_seat(setup, Controller::Person);
    return setup;
}

} // namespace cohort::engine
