#include <functional>
#include <set>

#include <gtest/gtest.h>

#include "engine/rules/seat_stats.hpp"
#include "engine/rules/setup.hpp"
#include "engine/rules/validate.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"
#include "game/content/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::engine {
namespace {

/// Rules in which the first civilisation has just these effects, all on the ram.
struct RamEffects {
    Rules rules = *shipped_rules();
    UnitKindId ram = rules.units.find("ram");

    explicit RamEffects(std::vector<Effect> effects) {
        for (Effect& effect : effects) {
            effect.units = {ram};
        }
        rules.civilisations.kinds[0].effects = std::move(effects);
        rules.units[ram].stats.hit_points = 200;
        rules.units[ram].stats.cost = {{0, 100, 50, 0}};
    }

    [[nodiscard]] Stats in_age(Age age) const {
        return derive_stats(rules, {.civilisation = CivilisationId::at(0), .age = age})[ram];
    }
};

MatchSetup small_scenario() {
    MatchSetup setup;
    add_seat(setup, Controller::Person).name = "Host";
    use_scenario(setup, game::parse_scenario(R"(size = [8, 8]
        victory = "regicide"
        seats = [{ seat = 1, name = "West", team = 2 }, { seat = 3, name = "East", age = 2 }]
        units = [{ seat = 1, kind = "ram", at = [0, 0], group = "a" }]
        buildings = [{ seat = 2, kind = "house", at = [2, 2] }]
        deposits = [{ kind = "gold", at = [7, 7] }]
        orders = [{ group = "a", order = "move", to = [5, 5] }])",
                                             *shipped_rules())
                            .value());
    return setup;
}

TEST(Damage, AddsUpTheTargetsClassesAndIsAtLeastOne) {
    EXPECT_EQ(damage({4, 0, 10, 7}, 0b0111, {1, 5, 2, 0}), 3 + 0 + 8);
    EXPECT_EQ(damage({0, 5}, 0b0011, {0, 100}), 1);
}

TEST(Effects, AdditionsComeBeforePercentagesAndWaitForTheirAge) {
    const RamEffects seat{{
        {.stat = Stat::HitPoints, .operation = Operation::Percent, .amount = 50},
        {.stat = Stat::HitPoints, .operation = Operation::Add, .amount = 20, .from_age = 2},
        {.stat = Stat::HitPoints, .operation = Operation::Set, .amount = 80, .from_age = 3},
    }};

    EXPECT_EQ(seat.in_age(1).hit_points, 300);
    EXPECT_EQ(seat.in_age(2).hit_points, 330);
    EXPECT_EQ(seat.in_age(3).hit_points, 150);
}

TEST(Effects, AChangeToEveryPartLeavesOutThoseThatTheKindLacks) {
    const RamEffects seat{
        {{.stat = Stat::Cost, .amount = 10}, {.stat = Stat::Cost, .part = 3, .amount = 5}}};

    EXPECT_EQ(seat.in_age(1).cost, (Resources{{0, 110, 60, 5}}));
}

TEST(Effects, CannotPushANumberPastItsLimits) {
    const RamEffects seat{{
        {.stat = Stat::HitPoints, .amount = limits::kHitPoints},
        {.stat = Stat::Reload, .operation = Operation::Percent, .amount = -100},
        {.stat = Stat::Cost, .amount = -1000},
    }};

    EXPECT_EQ(seat.in_age(1).hit_points, limits::kHitPoints);
    EXPECT_EQ(seat.in_age(1).reload_ticks, 1);
    EXPECT_EQ(seat.in_age(1).cost, Resources{});
}

TEST(Effects, AHandicapScalesWorkAndNotFighting) {
    const Rules& rules = *shipped_rules();
    const UnitKindId villager = rules.units.find("villager");
    const SeatStats helped = derive_stats(rules, {.handicap_percent = 200});
    const Stats& plain = rules[villager].stats;

    EXPECT_EQ(helped[villager].gather_per_1000_seconds[0], 2 * plain.gather_per_1000_seconds[0]);
    EXPECT_EQ(helped[villager].work_percent, 200);
    EXPECT_EQ(helped[rules.start.building].work_percent, 200);
    EXPECT_EQ(helped[villager].attack, plain.attack);
}

TEST(Advancement, AStartInALaterAgeIsOfferedTheNextStep) {
    const Rules& rules = *shipped_rules();
    const TechnologyId last_step = rules.technologies.find("age_3");
    Advancement advancement;
    start_in_age(rules, 2, advancement);
    EXPECT_EQ(advancement.age, rules[last_step].needs.age);
    EXPECT_TRUE(advancement.researched.contains(rules[last_step].needs.technology));
    EXPECT_FALSE(advancement.researched.contains(last_step));

    learn(rules, last_step, advancement);
    EXPECT_EQ(advancement.age, 3);
}

TEST(Setup, AScenarioAddsItsSeatsButRenamesNoPerson) {
    const MatchSetup setup = small_scenario();

    ASSERT_EQ(setup.seats.size(), 3U);
    EXPECT_EQ(setup.victory, Victory::Regicide);
    EXPECT_EQ(setup.seats[0].name, "Host");
    EXPECT_EQ(setup.seats[0].team, 2);
    EXPECT_EQ(setup.seats[2].name, "East");
    EXPECT_EQ(setup.seats[2].controller, Controller::Nobody);
    EXPECT_EQ(setup.seats[2].colour, 2);
    EXPECT_EQ(setup.units_per_seat(), 83);
}

TEST(Setup, DrawnCivilisationsDoNotRepeatWhileOthersAreLeft) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        MatchSetup setup{.seats = std::vector<SeatSetup>(4), .seed = seed};
        setup.seats[3].civilisation = CivilisationId::at(1);
        draw_civilisations(setup, *shipped_rules());

        std::set<int> drawn;
        for (const SeatSetup& seat : setup.seats) {
            drawn.insert(seat.civilisation.index);
        }
        EXPECT_EQ(drawn, (std::set{0, 1, 2, 3}));
        EXPECT_EQ(setup.seats[3].civilisation.index, 1);
    }
}

TEST(FromBytes, RulesAndSetupsArriveWhole) {
    Rules rules;
    MatchSetup setup;
    ASSERT_TRUE(serial::from_bytes(serial::to_bytes(*shipped_rules()), rules));
    ASSERT_TRUE(serial::from_bytes(serial::to_bytes(small_scenario()), setup));

    EXPECT_EQ(find_fault(rules), std::nullopt);
    EXPECT_EQ(find_fault(setup, rules), std::nullopt);
    EXPECT_EQ(serial::hash_of(derive_stats(rules, {}).units),
              serial::hash_of(derive_stats(*shipped_rules(), {}).units));
    EXPECT_EQ(setup.scenario.value().seats.at(2).age, 2);
}

TEST(FromBytes, RulesThatWouldBreakTheSimulationAreRefused) {
    const std::function<void(Rules&)> corruptions[]{
        [](Rules& rules) { rules = {}; },
        [](Rules& rules) { rules.classes.resize(40, rules.classes[0]); },
        [](Rules& rules) { rules.units.kinds[0].stats.reload_ticks = 0; },
        [](Rules& rules) { rules.units.kinds[0].stats.gather_per_1000_seconds.back() = 1; },
        [](Rules& rules) { rules.units.kinds[0].classes = 1U << 31U; },
        [](Rules& rules) { rules.units.kinds[0].projectile.index = 200; },
        [](Rules& rules) { rules.buildings.kinds[0].size_tiles = 0; },
        [](Rules& rules) { rules.buildings.kinds[0].slot = 15; },
        [](Rules& rules) { rules.deposits.kinds[0].resource = Resource{4}; },
        [](Rules& rules) { rules.projectiles.kinds[0].speed_per_tick = {}; },
        [](Rules& rules) { rules.technologies.kinds[0].needs.technology.index = 0; },
        [](Rules& rules) { rules.civilisations.kinds[0].effects[0].technologies = {{200}}; },
        [](Rules& rules) { rules.market.lot = 0; },
        [](Rules& rules) { rules.start.units[0].count = INT32_MAX; },
        [](Rules& rules) { rules.nature.forest = {}; },
    };
    for (const auto& corrupt : corruptions) {
        Rules rules = *shipped_rules();
        corrupt(rules);
        EXPECT_TRUE(find_fault(rules)) << "corruption " << &corrupt - corruptions;
    }
}

TEST(FromBytes, SetupsThatWouldBreakTheSimulationAreRefused) {
    const std::function<void(MatchSetup&)> corruptions[]{
        [](MatchSetup& setup) { setup.seats.resize(9); },
        [](MatchSetup& setup) { setup.seats.resize(2); },
        [](MatchSetup& setup) { setup.seats[0].civilisation.index = 99; },
        [](MatchSetup& setup) { setup.start_age = 0; },
        [](MatchSetup& setup) { setup.stockpile = 99; },
        [](MatchSetup& setup) { setup.max_units = limits::kMatchUnits + 1; },
        [](MatchSetup& setup) { setup.scenario->terrain.pop_back(); },
        [](MatchSetup& setup) { setup.scenario->units[0].at.x = -1; },
        [](MatchSetup& setup) { setup.scenario->units[0].count = INT32_MAX; },
        [](MatchSetup& setup) { setup.scenario->buildings[0].at = {6, 6}; },
        [](MatchSetup& setup) { setup.scenario->buildings[0].at.x = INT32_MAX; },
        [](MatchSetup& setup) { setup.scenario->orders[0].group = 2; },
    };
    for (const auto& corrupt : corruptions) {
        MatchSetup setup = small_scenario();
        corrupt(setup);
        EXPECT_TRUE(find_fault(setup, *shipped_rules())) << "corruption " << &corrupt - corruptions;
    }
}

} // namespace
} // namespace cohort::engine
