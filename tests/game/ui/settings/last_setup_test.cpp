#include "game/ui/settings/last_setup.hpp"

#include <gmock/gmock.h>

#include "engine/rules/rules.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

Plan usual_plan() {
    Plan plan{.rules = engine::shipped_rules()};
    engine::add_seat(plan.setup, engine::Controller::Person);
    add_bot(plan.setup, {"normal"});
    return plan;
}

TEST(LastSetup, ComesBackAsItWasWithTheScriptReadAfresh) {
    const test::ScratchFolder folder;
    Plan plan = usual_plan();
    add_bot(plan.setup, {"mine.lua", "new source"}).team = 8;
    std::swap(plan.setup.seats[0].colour, plan.setup.seats[2].colour);
    plan.setup.seats[0].civilisation = engine::CivilisationId::at(1);
    plan.setup.seats[1].handicap_percent = 150;
    plan.setup.map = engine::MapType::Forest;
    plan.setup.stockpile = 1;
    plan.setup.treaty_ticks = 6000;
    plan.setup.max_units = 375;

    const std::vector scripts{folder.write("mine.lua", "new source").string()};
    EXPECT_TRUE(encode(recall_setup(usual_plan(), remember_setup(plan), scripts)) == encode(plan));
}

TEST(LastSetup, WhatHasGoneSinceGivesWayToTheUsual) {
    const LastSetup last{.seats = {{.civilisation = "atlanteans"}, {.bot = "gone.lua"}},
                         .map = engine::MapType::River,
                         .resources = "endless"};
    const Plan plan = recall_setup(usual_plan(), last, {"/nowhere/gone.lua"});
    EXPECT_EQ(plan.setup.map, engine::MapType::River);
    EXPECT_FALSE(plan.setup.seats[0].civilisation);
    EXPECT_EQ(plan.setup.seats[1].bot, "normal");
    EXPECT_NE(plan.setup.seats[0].colour, plan.setup.seats[1].colour);

    EXPECT_TRUE(encode(recall_setup(usual_plan(), {.age = 8}, {})) == encode(usual_plan()));
}

TEST(LastSetup, GuestsAndTheRoomMadeForThemAreNotRemembered) {
    Plan plan = usual_plan();
    plan.setup.seats.insert(plan.setup.seats.begin() + 1, 3, {});
    plan.setup.map_size = engine::MapSize::Large;
    EXPECT_EQ(remember_setup(plan).seats.size(), 2U);
    EXPECT_EQ(remember_setup(plan).size, engine::MapSize::Small);
}

TEST(LastSetup, ScriptsAreListedNewestFirstAndOnceByName) {
    std::vector<std::string> scripts;
    for (const char* path : {"/a/x.lua", "/a/y.lua", "/b/x.lua", "/a/\xff.lua"}) {
        remember_script(scripts, path);
    }
    EXPECT_THAT(scripts, testing::ElementsAre("/b/x.lua", "/a/y.lua"));
}

} // namespace
} // namespace cohort::game
