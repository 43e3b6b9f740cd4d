#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum Resource;
using testing::ElementsAre;
using testing::SizeIs;

constexpr Resources kTownPurse{{5'000, 5'000, 5'000, 5'000}};

/// Blue and green are allies, and blue has a town centre on tiles 10 to 13.
struct Town : testing::Test, TestMatch {
    explicit Town(std::int32_t max_units = 300)
        : TestMatch{64, 64, [&](MatchSetup& setup) {
                        add_seat(setup, Controller::Person).team = setup.seats[0].team = 1;
                        setup.reveal = Reveal::Explored;
                        setup.max_units = max_units;
                    }} {
        stock(kBlue) = kTownPurse;
    }

    void train(std::vector<BuildingId> buildings, std::string_view kind, std::int32_t count = 1) {
        command({.type = CommandType::Train,
                 .buildings = std::move(buildings),
                 .unit_kind = unit_kind(kind),
                 .amount = count});
        run_ticks(1);
    }
    void research(BuildingId building, std::string_view id) {
        command(
            {.type = CommandType::Research, .buildings = {building}, .technology = technology(id)});
        run_ticks(1);
    }
    void trade(CommandType type, Resource resource, std::int32_t lots) {
        command({.type = type, .seat = kBlue, .resource = resource, .amount = lots});
        run_ticks(1);
    }
    [[nodiscard]] const Stats& villager() const {
        return world.stats(kBlue)[unit_kind("villager")];
    }
    [[nodiscard]] const Production& production() const {
        return world.buildings[centre].production;
    }

    BuildingId centre = place(kBlue, "town_centre", {10, 10});
};

TEST_F(Town, AVillagerTakesItsPriceAndTime) {
    train({centre}, "villager");
    EXPECT_EQ(tally(kBlue).spent, villager().cost);
    run_ticks(villager().make_ticks - 2);
    EXPECT_THAT(units_of(kBlue), SizeIs(0));
    run_ticks(1);
    EXPECT_THAT(units_of(kBlue), SizeIs(1));
}

TEST_F(Town, ABatchIsSharedBetweenBuildingsAndStopsWithTheStock) {
    const BuildingId other = place(kBlue, "town_centre", {20, 20});
    stock(kBlue)[Food] = 4 * villager().cost[Food];
    train({centre, other}, "villager", 5);

    EXPECT_THAT(production().queue, SizeIs(2));
    EXPECT_THAT(world.buildings[other].production.queue, SizeIs(2));
}

TEST_F(Town, CancellingOrLosingTheBuildingRefundsTheQueue) {
    train({centre}, "villager", 2);
    research(centre, "quilted_coats");
    run_seconds(5);
    command({.type = CommandType::Cancel, .buildings = {centre}, .amount = 0});
    run_ticks(1);
    EXPECT_THAT(production().queue, SizeIs(2));
    EXPECT_EQ(percent_of(production().progress), 0);
    EXPECT_EQ(view(kBlue).check(technology("quilted_coats")), Refusal::Researching);

    command({.type = CommandType::Delete, .buildings = {centre}});
    run_ticks(1);
    EXPECT_EQ(stock(kBlue), kTownPurse);
    EXPECT_EQ(view(kBlue).check(technology("quilted_coats")), Refusal::None);
}

TEST_F(Town, ACancelFindsItsJobThoughTheQueueHasMovedUp) {
    train({centre}, "villager", 2);
    research(centre, "quilted_coats");
    train({centre}, "villager");
    const Command first = cancel_command(centre, production().queue, 0);
    const Command second = cancel_command(centre, production().queue, 1);
    ASSERT_TRUE(run_until([&] { return production().queue.size() == 3; }, 60));

    command(first);
    run_ticks(1);
    EXPECT_THAT(production().queue, SizeIs(3)) << "that villager is out already";
    command(decode(encode(second), kBlue).value());
    run_ticks(1);
    ASSERT_THAT(production().queue, SizeIs(2));
    EXPECT_EQ(production().queue.front().technology, technology("quilted_coats"));
}

TEST_F(Town, TrainingWaitsForAHouseAndSaysSoOnce) {
    spawn(kBlue, "spearman", {30, 30}, world.players[kBlue].housing);
    train({centre}, "villager");
    run_seconds(60);
    EXPECT_THAT(units_of(kBlue, "villager"), SizeIs(0));
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NeedsHousing));

    place(kBlue, "house", {20, 20});
    EXPECT_TRUE(run_until([&] { return units_of(kBlue, "villager").size() == 1; }, 60));
}

struct SmallTown : Town {
    SmallTown() : Town{9} {}
};

TEST_F(SmallTown, ASeatNeverPassesItsShareOfTheUnitLimit) {
    train({centre, place(kBlue, "town_centre", {20, 20})}, "villager", 8);
    run_seconds(200);

    EXPECT_EQ(world.course.peak_units, 3);
    EXPECT_EQ(production().held_up, Refusal::UnitLimit);
}

TEST_F(Town, RepeatTrainsWheneverItCanPay) {
    stock(kBlue) = villager().cost;
    command(
        {.type = CommandType::Repeat, .buildings = {centre}, .unit_kind = unit_kind("villager")});
    run_seconds(90);
    EXPECT_THAT(units_of(kBlue), SizeIs(1));

    stock(kBlue) = kTownPurse;
    run_ticks(2 * villager().make_ticks + 5);
    EXPECT_THAT(units_of(kBlue), SizeIs(3));

    command({.type = CommandType::Cancel, .buildings = {centre}});
    run_seconds(90);
    EXPECT_THAT(units_of(kBlue), SizeIs(3));
}

TEST_F(Town, NewUnitsGoToTheRallyPointAndWorkThere) {
    command({.type = CommandType::SetRally, .buildings = {centre}, .point = centre_of(Tile{3, 4})});
    train({centre}, "villager");
    run_seconds(40);
    EXPECT_EQ(tile_of(world.position(units_of(kBlue).at(0))), (Tile{3, 4}));

    deposit("gold", {17, 12});
    command(
        {.type = CommandType::SetRally, .buildings = {centre}, .point = centre_of(Tile{17, 12})});
    train({centre}, "villager");
    EXPECT_TRUE(run_until([&] { return tally(kBlue).gathered[Gold] > 0; }, 70));
}

TEST_F(Town, AnAgeNeedsItsBuildingsAndOpensWhatFollows) {
    const BuildingId barracks = place(kBlue, "barracks", {20, 20});
    train({barracks}, "swordsman");
    research(centre, "age_2");
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NeedsAge, Refusal::NeedsAgeBuildings));

    place(kBlue, "mill", {20, 10});
    research(centre, "age_2");
    ASSERT_TRUE(run_until([&] { return world.players[kBlue].advancement.age == 2; }, 200));
    EXPECT_EQ(view(kBlue).check(unit_kind("swordsman")), Refusal::None);
    EXPECT_EQ(view(kBlue).check(technology("age_2")), Refusal::Researched);
    EXPECT_EQ(view(kRed).seats[kBlue].age, 2);
}

TEST_F(Town, ATechnologyToughensThoseWhoLiveAndOnlyItsOwnSeat) {
    const UnitId ours = spawn(kBlue, "villager", {20, 20});
    const UnitId theirs = spawn(kGreen, "villager", {22, 20});
    const std::int32_t before = world.units[ours].hp;
    world.units[ours].hp -= 5;
    research(centre, "quilted_coats");
    run_seconds(60);

    EXPECT_GT(villager().hit_points, before);
    EXPECT_EQ(world.units[ours].hp, villager().hit_points - 5);
    EXPECT_EQ(world.units[theirs].hp, before);
}

TEST(Civilisation, OnlyItsOwnSeatMayTrainItsUniqueUnit) {
    TestMatch match{"size = [9, 9]\n", [](MatchSetup& setup) {
                        setup.start_age = 3;
                        setup.stockpile = 2;
                        setup.seats[0].civilisation = CivilisationId::at(0);
                        setup.seats[1].civilisation = CivilisationId::at(1);
                    }};
    const UnitKindId unique = match.world.rules->units.id_of(
        *std::ranges::find(match.world.rules->units, CivilisationId::at(0),
                           [](const UnitKind& kind) { return kind.needs.civilisation; }));

    EXPECT_EQ(match.view(kBlue).check(unique), Refusal::None);
    EXPECT_EQ(match.view(kRed).check(unique), Refusal::Unavailable);
}

TEST_F(Town, TradingNeedsAMarketAndMovesThePriceForEveryone) {
    trade(CommandType::Buy, Wood, 1);
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NeedsBuilding));

    place(kBlue, "market", {20, 20});
    const MarketRules& market = world.rules->market;
    const std::int32_t quoted =
        buying_price(world.course.market_prices, world.players[kBlue], Wood);
    trade(CommandType::Buy, Wood, 1);
    EXPECT_EQ(tally(kBlue).traded, (Resources{{0, market.lot, -quoted, 0}}));

    trade(CommandType::Sell, Stone, 5);
    EXPECT_EQ(view(kRed).market_prices[Wood], market.start_prices[Wood] + market.price_step);
    EXPECT_EQ(view(kRed).market_prices[Stone], market.start_prices[Stone] - 5 * market.price_step);
}

TEST_F(Town, BuyingAndSellingBackMakesNoProfitEvenWithoutAFee) {
    place(kBlue, "market", {20, 20});
    auto free_trade = std::make_shared<SeatStats>(world.stats(kBlue));
    free_trade->market_fee_percent = 0;
    world.players[kBlue].stats = free_trade;
    trade(CommandType::Buy, Food, 7);
    trade(CommandType::Sell, Food, 7);

    EXPECT_EQ(stock(kBlue), kTownPurse);
}

TEST_F(Town, TributeArrivesWholeAndTheSenderPaysTheFee) {
    place(kBlue, "market", {20, 20});
    const std::int32_t before = stock(kGreen)[Gold];
    command({.type = CommandType::Tribute,
             .seat = kBlue,
             .resource = Gold,
             .recipient = kGreen,
             .amount = 100});
    run_ticks(1);

    EXPECT_EQ(stock(kGreen)[Gold], before + 100);
    EXPECT_EQ(stock(kBlue)[Gold], kTownPurse[Gold] - 100 - world.rules->market.tribute_fee_percent);
    EXPECT_THAT(view(kGreen).events, SizeIs(1));
    EXPECT_THAT(view(kRed).events, SizeIs(0));

    command({.type = CommandType::Tribute,
             .seat = kBlue,
             .resource = Gold,
             .recipient = kGreen,
             .amount = INT32_MAX});
    run_ticks(1);
    EXPECT_THAT(stock(kBlue)[Gold], testing::AllOf(testing::Ge(0), testing::Le(1)));
}

TEST_F(Town, AGarrisonTakesWhoFitsHealsThemAndLetsThemOut) {
    const std::int32_t room = world.stats(world.buildings[centre]).garrison;
    std::vector<UnitId> units = spawn(kBlue, "spearman", {18, 12}, room + 1);
    units.push_back(spawn(kBlue, "ram", {12, 16}));
    for (const UnitId unit : units) {
        world.units[unit].hp = 10;
    }
    command({.type = CommandType::Garrison, .units = units, .target = centre});
    run_seconds(40);
    const std::vector<UnitId> inside = world.buildings[centre].garrison;
    ASSERT_THAT(inside, SizeIs(room));
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NoRoomInside));
    EXPECT_GT(world.units[inside[0]].hp, 10);
    EXPECT_THAT(view(kBlue).units, SizeIs(2));

    command({.type = CommandType::Ungarrison, .units = {inside[3]}});
    run_ticks(1);
    EXPECT_THAT(view(kBlue).units, SizeIs(3));
    command({.type = CommandType::Ungarrison, .buildings = {centre}});
    run_ticks(1);
    EXPECT_THAT(view(kBlue).sheltered, SizeIs(0));
}

TEST_F(Town, AlliesMayShelterAndSurviveTheBuildingsFall) {
    const UnitId ally = spawn(kGreen, "archer", {16, 12});
    const UnitId enemy = spawn(kRed, "villager", {12, 40});
    command({.type = CommandType::Garrison, .units = {ally}, .target = centre});
    command({.type = CommandType::Garrison, .units = {enemy}, .target = centre});
    run_seconds(8);
    EXPECT_THAT(world.buildings[centre].garrison, ElementsAre(ally));
    EXPECT_EQ(world.units[enemy].order.type, OrderType::Idle);

    command({.type = CommandType::Delete, .buildings = {centre}});
    run_ticks(1);
    EXPECT_TRUE(world.motion[ally].present());
}

TEST_F(Town, TheBellSheltersVillagersAndTheAllClearSendsThemBackToWork) {
    deposit("tree", {18, 12});
    const std::vector<UnitId> cutters = spawn(kBlue, "villager", {16, 12}, 3);
    const UnitId soldier = spawn(kBlue, "spearman", {16, 16});
    const UnitId far_away = spawn(kBlue, "villager", {60, 60});
    command({.type = CommandType::Gather, .units = cutters, .point = centre_of(Tile{18, 12})});
    run_seconds(10);
    command({.type = CommandType::RingBell, .buildings = {centre}});
    run_seconds(10);
    EXPECT_THAT(world.buildings[centre].garrison, testing::UnorderedElementsAreArray(cutters));
    EXPECT_FALSE(world.units[soldier].inside);
    EXPECT_EQ(world.units[far_away].order.type, OrderType::Idle);
    const std::int32_t brought_in = tally(kBlue).gathered[Wood];
    EXPECT_GT(brought_in, 0);

    command({.type = CommandType::AllClear, .seat = kBlue});
    run_seconds(40);
    EXPECT_EQ(tally(kBlue).gathered[Wood], brought_in + 3 * villager().carry);
    EXPECT_FALSE(view(kBlue).me.bell_rung);
}

} // namespace
} // namespace cohort::engine
