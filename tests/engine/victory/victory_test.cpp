#include "engine/combat/deaths.hpp"
#include "engine/sim/start.hpp"
#include "engine/victory/victory.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

namespace cohort::engine {
namespace {

using Cause = Outcome::Cause;
using testing::SizeIs;

/// Each seat has a town centre and a villager, far from the others'.
struct Contest : TestMatch {
    explicit Contest(Victory victory, const Adjust& adjust = {})
        : TestMatch{96, 32, [&](MatchSetup& setup) {
                        setup.victory = victory;
                        if (adjust) {
                            adjust(setup);
                        }
                    }} {
        for (const Seat seat : world.setup->taken_seats()) {
            centres[seat] = place(seat, "town_centre", {30 * seat.number - 25, 5});
            villagers[seat] = spawn(seat, "villager", {30 * seat.number - 25, 12});
        }
    }

    void raze(BuildingId building) { destroy_building(world, building, kNature, events); }
    [[nodiscard]] const Outcome& outcome() const { return world.course.outcome; }

    PerSeat<BuildingId> centres;
    PerSeat<UnitId> villagers;
};

void ally_red_with_green(MatchSetup& setup) {
    add_seat(setup, Controller::Person).team = 1;
    setup.seats[1].team = 1;
}

TEST(Conquest, NobodyHasToHuntTheLastVillager) {
    Contest match{Victory::Conquest};
    match.place(kRed, "house", {50, 20});
    match.run_seconds(2);
    EXPECT_FALSE(match.outcome().over());

    match.raze(match.centres[kRed]);
    match.run_seconds(1);
    EXPECT_EQ(match.outcome().cause, Cause::Conquest);
    EXPECT_EQ(match.outcome().winners, SeatSet::of(kBlue));
    EXPECT_TRUE(match.view(kRed).all_seeing);
}

TEST(Conquest, SoldiersBuyALastStandThatEveryoneIsToldOf) {
    Contest match{Victory::Conquest};
    match.spawn(kRed, "scout", {90, 30});
    match.raze(match.centres[kRed]);
    match.run_ticks(kLastStandTicks - kTicksPerSecond);
    EXPECT_FALSE(match.outcome().over());
    EXPECT_GT(match.view(kBlue).seats[kRed].falls_at, match.world.tick);

    match.run_seconds(2);
    EXPECT_EQ(match.outcome().winners, SeatSet::of(kBlue));
}

TEST(Conquest, RebuildingInTimeSavesASeat) {
    Contest match{Victory::Conquest};
    match.command({.type = CommandType::Build,
                   .units = {match.villagers[kRed]},
                   .point = corner_of({36, 12}),
                   .building_kind = match.building_kind("barracks")});
    match.run_seconds(20);
    match.raze(match.centres[kRed]);
    match.run_ticks(2 * kLastStandTicks);

    EXPECT_FALSE(match.outcome().over());
    EXPECT_EQ(match.world.players[kRed].falls_at, 0);
}

TEST(Conquest, ABattleWithoutTownsIsFoughtToTheLastUnit) {
    TestMatch match{30, 30, [](MatchSetup& setup) { setup.victory = Victory::Conquest; }};
    const std::vector<UnitId> knights = match.spawn(kBlue, "knight", {10, 10}, 4);
    const UnitId archer = match.spawn(kRed, "archer", {14, 10});
    match.command({.type = CommandType::Attack, .units = knights, .target = archer});

    ASSERT_TRUE(match.run_until([&] { return match.world.course.outcome.over(); }, 30));
    EXPECT_EQ(match.world.course.outcome.winners, SeatSet::of(kBlue));
    EXPECT_EQ(match.tally(kRed).units_lost, 1);
    EXPECT_EQ(match.tally(kBlue).units_killed, 1);
}

TEST(Teams, WinTogetherWithTheirFallen) {
    Contest match{Victory::Conquest, ally_red_with_green};
    match.command({.type = CommandType::Resign, .seat = kRed});
    match.run_seconds(1);
    EXPECT_FALSE(match.outcome().over());
    EXPECT_THAT(match.units_of(kRed), SizeIs(0));
    EXPECT_FALSE(match.view(kRed).all_seeing) << "it could tell its ally";
    EXPECT_NE(match.view(kRed).find(match.villagers[kGreen]), nullptr);

    match.command({.type = CommandType::Resign, .seat = kBlue});
    match.run_ticks(1);
    EXPECT_EQ(match.outcome().winners, SeatSet::of(kRed) | SeatSet::of(kGreen));
}

TEST(Defeat, ABeatenPlayerWatchesTheRestAndCommandsNothing) {
    Contest match{Victory::Conquest,
                  [](MatchSetup& setup) { add_seat(setup, Controller::Person); }};
    match.raze(match.centres[kBlue]);
    match.run_seconds(1);
    match.events.clear();
    match.command({.type = CommandType::Flare, .seat = kBlue});
    match.run_seconds(1);

    EXPECT_FALSE(match.outcome().over());
    EXPECT_THAT(match.view(kBlue).units, SizeIs(2));
    EXPECT_THAT(match.events, SizeIs(0));
}

TEST(Wonder, WinsOnceItHasStoodItsTimeAndOnlyIfWondersCount) {
    for (const Victory victory : {Victory::Wonder, Victory::Conquest}) {
        Contest match{victory};
        const BuildingId first = match.place(kBlue, "wonder", {5, 20});
        match.run_seconds(10);
        match.place(kRed, "wonder", {40, 20});
        const Tick wins_at = match.world.tick + match.world.rules->victory.wonder_ticks;
        EXPECT_THAT(match.view(kRed).wonders, SizeIs(victory == Victory::Wonder ? 2 : 0));
        match.raze(first);
        match.run_ticks(wins_at - match.world.tick + 5);

        EXPECT_EQ(match.outcome(), victory == Victory::Wonder
                                       ? (Outcome{Cause::Wonder, SeatSet::of(kRed), wins_at})
                                       : Outcome{});
    }
}

TEST(Regicide, EachSeatHasAKingAndFallsWithHim) {
    MatchSetup setup = generated_duel();
    setup.victory = Victory::Regicide;
    TestMatch match{start_world(shipped_rules(), setup)};
    ASSERT_THAT(match.units_of(kRed, "king"), SizeIs(1));
    match.command({.type = CommandType::Delete, .units = match.units_of(kRed, "king")});
    match.run_seconds(1);

    EXPECT_EQ(match.world.course.outcome.cause, Cause::Regicide);
    EXPECT_EQ(match.world.course.outcome.winners, SeatSet::of(kBlue));
}

TEST(Score, DecidesAtTheTimeLimitAndIsPublicThen) {
    Contest match{Victory::Score, [](MatchSetup& setup) { setup.time_limit_ticks = 205; }};
    match.spawn(kRed, "knight", {40, 14}, 9);
    const View view = match.view(kBlue);
    EXPECT_GT(view.seats[kRed].score.value().military, view.seats[kBlue].score.value().military);
    match.run_seconds(20);

    EXPECT_EQ(match.outcome(), (Outcome{Cause::Score, SeatSet::of(kRed), 205}));
}

TEST(Treaty, KeepsThePeaceUntilItEnds) {
    TestMatch match{30, 30, [](MatchSetup& setup) { setup.treaty_ticks = 10 * kTicksPerSecond; }};
    const UnitId knight = match.spawn(kBlue, "knight", {10, 10});
    const UnitId victim = match.spawn(kRed, "villager", {12, 10});
    match.command({.type = CommandType::Attack, .units = {knight}, .target = victim});
    match.run_seconds(10);
    EXPECT_THAT(match.refusals(kBlue), testing::ElementsAre(Refusal::Treaty));
    EXPECT_EQ(match.world.units[victim].hp,
              match.world.stats(match.world.units[victim]).hit_points);

    EXPECT_TRUE(match.run_until([&] { return !match.world.units.contains(victim); }, 30));
}

} // namespace
} // namespace cohort::engine
