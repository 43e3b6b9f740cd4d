#include "game/ui/screens/setup/setup_edits.hpp"

#include <gtest/gtest.h>

#include "game/records/plan.hpp"

namespace cohort::game {
namespace {

using engine::MapSize;
using engine::Victory;

engine::MatchSetup against_bots(int bots) {
    engine::MatchSetup setup{.map_size = usual_size(1)};
    engine::add_seat(setup, engine::Controller::Person);
    for (int bot = 0; bot < bots; ++bot) {
        seat_bot(setup);
    }
    return setup;
}

TEST(SetupEdits, BotsFillEightSeatsAndNoMore) {
    EXPECT_EQ(against_bots(9).seats.size(), 8U);
}

TEST(SetupEdits, TheMapFollowsTheSeatsUntilASizeIsChosen) {
    engine::MatchSetup setup = against_bots(4);
    EXPECT_EQ(setup.map_size, MapSize::Large);
    unseat_bot(setup, setup.seats.back().colour);
    EXPECT_EQ(setup.map_size, MapSize::Medium);

    setup.map_size = MapSize::Small;
    seat_bot(setup);
    EXPECT_EQ(setup.map_size, MapSize::Small);
}

TEST(SetupEdits, BotsAreNamedAfterTheirSeatAndLevel) {
    engine::MatchSetup setup = against_bots(2);
    set_bot(setup, setup.seats[2].colour, {"hard"});
    unseat_bot(setup, setup.seats[1].colour);
    seat_bot(setup);

    EXPECT_EQ(setup.seats[1].name, "Bot 2 (hard)");
    EXPECT_EQ(setup.seats[2].name, "Bot 3 (normal)");
}

TEST(SetupEdits, APersonIsNeverRemovedInABotsPlace) {
    engine::MatchSetup setup = against_bots(1);
    unseat_bot(setup, setup.seats[0].colour);
    EXPECT_EQ(setup.seats.size(), 2U);
}

TEST(SetupEdits, TakingASeatsColourGivesItTheOldOne) {
    engine::MatchSetup setup = against_bots(2);
    swap_colours(setup, 1, 2);
    EXPECT_EQ(setup.seats[1].colour, 2);
    EXPECT_EQ(setup.seats[2].colour, 1);
}

TEST(SetupEdits, TheTimeLimitComesAndGoesWithVictoryByScore) {
    engine::MatchSetup setup = against_bots(1);
    set_victory(setup, Victory::Score);
    EXPECT_EQ(setup.time_limit_ticks, kUsualTimeLimitTicks);
    set_victory(setup, Victory::Conquest);
    EXPECT_EQ(setup.time_limit_ticks, 0);
}

} // namespace
} // namespace cohort::game
