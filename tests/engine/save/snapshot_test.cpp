#include "engine/save/snapshot.hpp"
#include "engine/serial/dump.hpp"
#include "engine/serial/writer.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"
#include "tests/engine/support/seeds.hpp"
#include "tests/engine/support/snapshot_map.hpp"

#include <gmock/gmock.h>

#include <map>

namespace cohort::engine {
namespace {

World pocket_world_in_full_swing() {
    World world = start_world(pocket_rules(), pocket_setup(7));
    RandomPlayer player{7};
    Events events;
    while (world.tick < 60 * kTicksPerSecond) {
        step(world, player.commands(world), events);
    }
    return world;
}

TEST(Snapshot, ACutOrPaddedOneIsRefusedAndLeavesTheWorldAlone) {
    World world = pocket_world_in_full_swing();
    const std::uint64_t before = hash_world(world);
    std::vector<std::uint8_t> bytes = save_world(world);
    for (std::size_t length = 0; length < bytes.size(); length += 97) {
        ASSERT_NE(load_world(world, std::span{bytes}.first(length)), std::nullopt) << length;
    }
    bytes.push_back(0);
    EXPECT_THAT(load_world(world, bytes), testing::Optional(testing::HasSubstr("damaged")));
    bytes[0] = 99;
    EXPECT_THAT(load_world(world, bytes), testing::Optional(testing::HasSubstr("another version")));
    EXPECT_EQ(hash_world(world), before);
}

TEST(Snapshot, OneWithAnyFieldAtAnExtremeIsRefusedOrPlaysOnSafely) {
    World world = pocket_world_in_full_swing();
    const std::vector<std::uint8_t> sound = save_world(world);
    const SnapshotMap map{world};
    Random random{1};
    RandomPlayer player{1};
    std::map<bool, int> loaded;
    for (std::uint64_t round = 0; round < seeds_to_play(1); ++round) {
        for (const auto& [field, places] : map.places) {
            const SnapshotMap::Place& place =
                places[random.below(static_cast<std::int32_t>(places.size()))];
            for (const SnapshotMap::Bytes& extreme : place.extremes) {
                std::vector<std::uint8_t> bytes = sound;
                const auto at = bytes.erase(bytes.begin() + place.begin, bytes.begin() + place.end);
                bytes.insert(at, extreme.begin(), extreme.end());
                const bool accepted = !load_world(world, bytes);
                ++loaded[accepted];
                Events events;
                for (Tick tick = 0; accepted && tick < kTicksPerSecond; ++tick) {
                    step(world, player.commands(world), events);
                }
            }
        }
    }
    EXPECT_GT(loaded[true], 100);
    EXPECT_GT(loaded[false], 100);
}

TEST(Snapshot, ACopyIsIndependentOfItsOriginal) {
    const World original = pocket_world_in_full_swing();
    const std::vector<std::uint8_t> before = save_world(original);
    World copy = original;
    RandomPlayer player{2};
    Events events;
    for (Tick tick = 0; tick < 60 * kTicksPerSecond; ++tick) {
        step(copy, player.commands(copy), events);
    }

    EXPECT_NE(copy.terrain.deposits.content_hash(), original.terrain.deposits.content_hash());
    EXPECT_EQ(save_world(original), before);
}

TEST(Desync, IsTracedToItsSubsystemAndField) {
    const World world = pocket_world_in_full_swing();
    World other = world;
    corrupt_world(other);

    EXPECT_NE(hash_world(world), hash_world(other));
    const std::vector<SubsystemHash> ours = hash_subsystems(world);
    const std::vector<SubsystemHash> theirs = hash_subsystems(other);
    EXPECT_EQ(std::ranges::mismatch(ours, theirs).in1->name, "players");
    EXPECT_EQ(serial::first_difference(dump_world(world), dump_world(other))->field,
              "players[1].stock.amounts[3]");
}

} // namespace
} // namespace cohort::engine
