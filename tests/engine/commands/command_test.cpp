#include "engine/save/snapshot.hpp"
#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

/// `count` of the first `slots` slots, each of a generation up to `generations`.
std::vector<UnitId> some_units(Random& random, std::int32_t count, std::int32_t slots,
                               std::int32_t generations) {
    std::vector<UnitId> units;
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        if (random.below(slots - slot) < count - std::ssize(units)) {
            units.push_back({static_cast<std::uint16_t>(slot),
                             static_cast<std::uint16_t>(random.between(1, generations))});
        }
    }
    return units;
}

TEST(CommandBytes, CarryEachFieldThatATypeReads) {
    using enum CommandType;
    const std::vector<UnitId> units{{0, 1}, {7, 300}, {65'535, 65'535}};
    const std::vector<BuildingId> buildings{{3, 2}};
    const Vec point = centre_of(Tile{1'023, 0});
    for (Command command : std::vector<Command>{
             {.type = Patrol, .units = units, .point = point, .line_end = Vec{}, .queued = true},
             {.type = Attack,
              .units = units,
              .buildings = buildings,
              .target = UnitId{9, 9},
              .seen = 123'456},
             {.type = Gather, .units = units, .point = point, .target = buildings[0], .seen = 0},
             {.type = Build, .units = units, .point = point, .building_kind = {4}},
             {.type = SetStance, .units = units, .stance = Stance::Passive},
             {.type = Delete, .buildings = buildings},
             {.type = Train, .buildings = buildings, .unit_kind = {2}, .amount = 5},
             {.type = Research, .buildings = buildings, .technology = {40}},
             {.type = SetRally, .buildings = buildings, .point = point},
             {.type = Tribute,
              .resource = Resource::Stone,
              .recipient = Seat{8},
              .amount = 100'000},
             {.type = Flare, .point = point},
             {.type = Resign}}) {
        command.seat = kRed;
        EXPECT_EQ(decode(encode(command), kRed), command) << static_cast<int>(command.type);
    }
}

TEST(CommandBytes, NeverSayWhoSentThem) {
    EXPECT_EQ(decode(encode({.type = CommandType::Resign, .seat = kBlue}), kRed)->seat, kRed);
}

TEST(CommandBytes, ThirtyScatteredUnitsOfALongMatchFitFortyBytes) {
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        const Command move{.type = CommandType::Move,
                           .seat = kBlue,
                           .units = some_units(random, 30, 250, 4),
                           .point = centre_of(Tile{150, 150})};
        const std::vector<std::uint8_t> bytes = encode(move);
        EXPECT_LE(bytes.size(), 40U);
        EXPECT_EQ(decode(bytes, kBlue), move);
    }
}

TEST(CommandBytes, TheLargestArmyTakesTwoBitsAUnit) {
    Random random{1};
    const Command stop{.seat = kBlue, .units = some_units(random, 20'000, 20'000, 1)};
    EXPECT_LE(encode(stop).size(), 5'010U);
    EXPECT_EQ(decode(encode(stop), kBlue), stop);
}

TEST(CommandBytes, CutPaddedOrUnknownOnesAreRefused) {
    Random random{1};
    std::vector<std::uint8_t> bytes = encode({.type = CommandType::Attack,
                                              .units = some_units(random, 9, 99, 3),
                                              .target = UnitId{1, 1}});
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_EQ(decode(std::span{bytes}.first(length), kBlue), std::nullopt) << length;
    }
    bytes.push_back(0);
    EXPECT_EQ(decode(bytes, kBlue), std::nullopt);
    EXPECT_EQ(decode(std::vector{static_cast<std::uint8_t>(CommandType::Count)}, kBlue),
              std::nullopt);
}

TEST(WallTiles, RunStraightThenDiagonallyUpToALimit) {
    EXPECT_THAT(wall_tiles({5, 5}, {2, 6}),
                ElementsAre(Tile{5, 5}, Tile{4, 5}, Tile{3, 5}, Tile{2, 6}));
    EXPECT_THAT(wall_tiles({0, 0}, {500, 500}), SizeIs(kMaxWallTiles));
}

TEST(Commands, ForAnothersUnitsOrBuildingsDoNothing) {
    TestMatch match{40, 40, [](MatchSetup& setup) { setup.reveal = Reveal::All; }};
    const UnitId villager = match.spawn(kBlue, "villager", {5, 5});
    const BuildingId centre = match.place(kBlue, "town_centre", {10, 10});
    TestMatch untouched = match;
    for (std::uint8_t type = 0; type < static_cast<std::uint8_t>(CommandType::Resign); ++type) {
        match.command({.type = static_cast<CommandType>(type),
                       .seat = kRed,
                       .units = {villager},
                       .buildings = {centre},
                       .point = centre_of(Tile{20, 20}),
                       .target = centre,
                       .unit_kind = match.unit_kind("villager"),
                       .building_kind = match.building_kind("house"),
                       .technology = match.technology("quilted_coats"),
                       .stance = Stance::Passive,
                       .amount = 1});
    }
    match.run_seconds(1);
    untouched.run_seconds(1);

    EXPECT_EQ(std::exchange(match.world.players[kRed].tally.commands, 0),
              static_cast<int>(CommandType::Resign));
    EXPECT_EQ(hash_world(match.world), hash_world(untouched.world));
}

TEST(Commands, ForADeadUnitDoNotReachTheNextInItsSlot) {
    TestMatch match{20, 20};
    const UnitId dead = match.spawn(kBlue, "villager", {5, 5});
    match.command({.type = CommandType::Delete, .units = {dead}});
    match.run_ticks(1);
    const UnitId heir = match.spawn(kBlue, "villager", {5, 5});
    ASSERT_EQ(heir.slot, dead.slot);
    match.command({.type = CommandType::Delete, .seat = kBlue, .units = {dead}});
    match.run_ticks(1);

    EXPECT_TRUE(match.world.units.contains(heir));
}

TEST(Commands, QueueUpAndAPlainOneReplacesTheQueue) {
    TestMatch match{30, 30};
    const UnitId scout = match.spawn(kBlue, "scout", {5, 5});
    const auto move = [&](Tile tile, bool queued) {
        match.command({.type = CommandType::Move,
                       .units = {scout},
                       .point = centre_of(tile),
                       .queued = queued});
    };
    const auto reaches = [&](Tile tile) {
        return match.run_until([&] { return tile_of(match.world.position(scout)) == tile; }, 20);
    };
    move({20, 5}, true);
    move({20, 20}, true);
    move({5, 20}, true);
    EXPECT_TRUE(reaches({20, 5}));
    EXPECT_TRUE(reaches({20, 15}));

    move({25, 15}, false);
    match.run_seconds(30);
    EXPECT_EQ(tile_of(match.world.position(scout)), (Tile{25, 15}));
}

TEST(Commands, ATargetCountsIfItWasOnThePlayersScreen) {
    TestMatch match{60, 20};
    const UnitId archer = match.spawn(kBlue, "archer", {5, 10});
    const UnitId scout = match.spawn(kRed, "scout", {12, 10});
    match.command({.type = CommandType::SetStance, .units = {archer}, .stance = Stance::Passive});
    match.command({.type = CommandType::Move, .units = {scout}, .point = centre_of(Tile{59, 10})});
    ASSERT_TRUE(match.run_until([&] { return match.view(kBlue).find(scout) == nullptr; }, 10));
    const Tick last_on_screen = match.world.tick - 1;

    for (const auto& [lag, seen, expected] : {std::tuple{10, last_on_screen, OrderType::Attack},
                                              {10, Command::kSeenNow, OrderType::Idle},
                                              {20, last_on_screen, OrderType::Idle}}) {
        TestMatch late = match;
        late.run_ticks(lag);
        late.command(
            {.type = CommandType::Attack, .units = {archer}, .target = scout, .seen = seen});
        late.run_ticks(1);
        EXPECT_EQ(late.world.units[archer].order.type, expected) << lag << ' ' << seen;
    }
}

} // namespace
} // namespace cohort::engine
