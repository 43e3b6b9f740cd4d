#include "game/bots/analysis/wall_planner.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "engine/core/random.hpp"

namespace cohort::game {
namespace {

using engine::Tile;
using Plan = std::map<Tile, WallTile>;

constexpr std::int32_t kPlanTiles = 7;
const engine::TileRect kPlanBox = engine::TileRect::square({0, 0}, kPlanTiles);

/// Inside in the middle, outside round the edge, and between them a scatter of everything else.
Plan draw_plan(std::uint64_t seed) {
    engine::Random random{seed};
    Plan plan;
    kPlanBox.each([&](Tile tile) {
        constexpr std::array kScatter{WallTile::Blocked,   WallTile::Blocked,
                                      WallTile::Buildable, WallTile::Buildable,
                                      WallTile::Buildable, WallTile::Unbuildable};
        plan[tile] = kPlanBox.grown(-1).contains(tile) ? kScatter[random.below(kScatter.size())]
                                                       : WallTile::Outside;
    });
    plan[{3, 3}] = WallTile::Inside;
    return plan;
}

bool leaks(Plan plan, Tile from = {3, 3}) {
    for (std::vector<Tile> open{from}; !open.empty();) {
        const Tile tile = open.back();
        open.pop_back();
        const WallTile wall_tile = std::exchange(plan.at(tile), WallTile::Blocked);
        if (wall_tile == WallTile::Outside) {
            return true;
        }
        if (wall_tile != WallTile::Blocked) {
            open.insert(open.end(), {tile + Tile{1, 0}, tile + Tile{-1, 0}, tile + Tile{0, 1},
                                     tile + Tile{0, -1}});
        }
    }
    return false;
}

/// Tries every choice of so many tiles from `first` on.
bool can_be_closed(Plan& plan, std::size_t tiles, Plan::iterator first) {
    bool closed = !leaks(plan);
    for (auto tile = first; tile != plan.end() && tiles > 0 && !closed; ++tile) {
        if (tile->second == WallTile::Buildable) {
            tile->second = WallTile::Blocked;
            closed = can_be_closed(plan, tiles - 1, std::next(tile));
            tile->second = WallTile::Buildable;
        }
    }
    return closed;
}

TEST(Barrier, ClosesEveryWayAndNoShorterOneDoes) {
    constexpr std::int32_t kMost = 3;
    std::set<std::size_t> lengths;
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        Plan plan = draw_plan(seed);
        const auto barrier =
            shortest_barrier(kPlanBox, [&](Tile tile) { return plan[tile]; }, kMost);
        if (!barrier) {
            EXPECT_FALSE(can_be_closed(plan, kMost, plan.begin()));
            continue;
        }
        Plan walled = plan;
        std::size_t length = 0;
        for (const Stretch& stretch : *barrier) {
            for (const Tile tile : stretch) {
                EXPECT_EQ(std::exchange(walled[tile], WallTile::Blocked), WallTile::Buildable);
                ++length;
            }
        }
        EXPECT_FALSE(leaks(walled));
        EXPECT_TRUE(length == 0 || !can_be_closed(plan, length - 1, plan.begin()));
        lengths.insert(length);
    }
    EXPECT_THAT(lengths, testing::IsSupersetOf({1U, 2U, 3U}));
}

} // namespace
} // namespace cohort::game
