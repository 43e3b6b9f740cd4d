#include "engine/paths/tile_search.hpp"
#include "tests/engine/support/drawn_maps.hpp"
#include "tests/engine/support/plain_a_star.hpp"

#include <gtest/gtest.h>

namespace cohort::engine {
namespace {

/// Whether the segment meets the tile, edges included: no axis and no normal separates them.
bool touches(Vec from, Vec to, Tile tile) {
    const Vec low = corner_of(tile);
    const Vec high = corner_of(tile + Tile{1, 1});
    if (std::max(from.x, to.x) < low.x || std::min(from.x, to.x) > high.x ||
        std::max(from.y, to.y) < low.y || std::min(from.y, to.y) > high.y) {
        return false;
    }
    const auto side = [&](Vec corner) { return cross(to - from, corner - from); };
    const auto [least, most] =
        std::minmax({side(low), side(high), side({low.x, high.y}), side({high.x, low.y})});
    return least <= 0 && most >= 0;
}

Vec jittered(Tile tile, Random& random) {
    const auto offset = [&] { return Fixed::from_raw(random.between(1, Fixed::kOne - 2)); };
    return corner_of(tile) + Vec{offset(), offset()};
}

TEST(PathGrid, ALineIsWalkableExactlyWhenItTouchesNoBlockedTile) {
    Random random{1};
    const PlainMap map = scattered_map({150, 14}, 2, random);
    const PathGrid grid = map.grid();
    std::int32_t walkable = 0;
    for (std::int32_t line = 0; line < 2'000; ++line) {
        const Tile a = random_tile(map.bounds(), random);
        const Tile b = random_tile(map.bounds(), random);
        const Vec from = jittered(a, random);
        const Vec to = jittered(b, random);
        const TileRect box{{std::min(a.x, b.x), 0}, {std::max(a.x, b.x) + 1, map.height}};
        const bool clear = !box.any([&](Tile t) { return !map.open(t) && touches(from, to, t); });
        ASSERT_EQ(grid.line_walkable(from, to, kNature), clear) << line;
        walkable += clear ? 1 : 0;
    }
    EXPECT_GT(walkable, 200);
    EXPECT_LT(walkable, 1'800);
}

TEST(PathGrid, ALineThroughACornerOrOffTheMapIsNotWalkable) {
    const PathGrid grid = map_from_rows({"...", ".@.", "..."}).grid();
    const auto walkable = [&](Tile a, Tile b, Fixed clearance = {}) {
        return grid.line_walkable(centre_of(a), centre_of(b), kNature, clearance);
    };

    EXPECT_FALSE(walkable({0, 1}, {1, 0}));
    EXPECT_FALSE(walkable({1, 0}, {2, 1}));
    EXPECT_FALSE(walkable({2, 1}, {1, 2}));
    EXPECT_FALSE(walkable({1, 2}, {0, 1}));
    EXPECT_FALSE(walkable({0, 0}, {-1, 0}));
    EXPECT_FALSE(walkable({2, 0}, {2, 3}));
    EXPECT_TRUE(walkable({0, 0}, {2, 0}, Fixed::from_ratio(2, 5)));
    EXPECT_FALSE(grid.passable({-1, -1}, kNature));
}

TEST(PathGrid, ClearanceKeepsALineAwayFromWalls) {
    const PathGrid grid = map_from_rows({".....", ".....", "..@.."}).grid();
    const Vec from{kHalfTile, Fixed::from_ratio(9, 5)};
    const Vec to = from + corner_of({4, 0});

    EXPECT_TRUE(grid.line_walkable(from, to, kNature, Fixed::from_ratio(1, 10)));
    EXPECT_FALSE(grid.line_walkable(from, to, kNature, Fixed::from_ratio(3, 10)));
}

TEST(PathGrid, NoOpenTileIsNearerThanTheNearest) {
    Random random{2};
    const PlainMap map = scattered_map({40, 30}, 98, random);
    const PathGrid grid = map.grid();
    for (std::int32_t query = 0; query < 200; ++query) {
        const Vec point = jittered(random_tile(map.bounds(), random), random);
        const Tile nearest = grid.nearest_open(point, kNature).value();
        ASSERT_TRUE(map.open(nearest));
        ASSERT_FALSE(map.bounds().any([&](Tile tile) {
            return map.open(tile) && distance_squared(centre_of(tile), point) <
                                         distance_squared(centre_of(nearest), point);
        }));
    }
}

TEST(PathGrid, TheNearestReachableSideOfAWallIsTheWalkersOwn) {
    const PathGrid grid = map_from_rows({"..@..", "..@..", "....."}).grid();
    const TileRect wall = TileRect::square({2, 0}, 1);

    EXPECT_EQ(grid.nearest_reachable({0, 0}, wall, kNature), (Tile{1, 0}));
    EXPECT_EQ(grid.nearest_reachable({4, 0}, wall, kNature), (Tile{3, 0}));
}

TEST(PathGrid, ChangingACopyLeavesTheOriginalAlone) {
    const PathGrid original = PlainMap{"", 40, 40, SeatSet::all()}.grid();
    PathGrid copy = original;
    EXPECT_EQ(&copy.layer(Seat{1}), &original.layer(Seat{2}));

    copy.set({{20, -5}, {21, 45}}, {});

    EXPECT_FALSE(copy.connected({0, 0}, {39, 0}, Seat{1}));
    EXPECT_TRUE(original.connected({0, 0}, {39, 0}, Seat{1}));
    EXPECT_EQ(&copy.layer(Seat{1}), &copy.layer(Seat{2}));
}

TEST(PathGrid, AnswersTheSameAfterChangesAsWhenBuiltAfresh) {
    Random random{3};
    PlainMap map = scattered_map({70, 50}, 22, random);
    PathGrid changed = map.grid();
    RouteFinder veteran;
    const std::array walkers{SeatSet{}, SeatSet::all(), SeatSet::of(Seat{1}) | SeatSet::of(Seat{2}),
                             SeatSet::of(Seat{3})};
    for (std::int32_t round = 0; round < 40; ++round) {
        for (const SeatSet passage : walkers) {
            const Tile corner = random_tile(map.bounds().grown(2), random);
            const TileRect area = TileRect::square(corner, random.between(1, 6));
            map.set(area, passage);
            changed.set(area, passage);
        }
        const PathGrid fresh = map.grid();
        for (std::int32_t query = 0; query < 40; ++query) {
            const Seat seat{static_cast<std::uint8_t>(query % 5)};
            const Vec from = centre_of(random_tile(map.bounds(), random));
            const Vec to = centre_of(random_tile(map.bounds(), random));
            RouteFinder novice;
            const Route a = veteran.to_point(changed, seat, from, to);
            const Route b = novice.to_point(fresh, seat, from, to);
            ASSERT_EQ(changed.passable(tile_of(to), seat), map.open(tile_of(to), seat));
            ASSERT_TRUE(std::ranges::equal(a.waypoints, b.waypoints));
            ASSERT_EQ(a.reaches_goal, b.reaches_goal);
            ASSERT_EQ(a.work, b.work);
        }
    }
}

TEST(TileSearch, FindsAWalkAsShortAsPlainAStarDoesUnderTheTightestLimit) {
    Random random{4};
    TileSearch search;
    std::vector<Tile> walk;
    for (const std::int32_t blocked_percent : {1, 8, 30}) {
        const PlainMap map = scattered_map({110, 30}, blocked_percent, random);
        const PathGrid grid = map.grid();
        PlainAStar plain{map};
        for (std::int32_t query = 0; query < 150; ++query) {
            const Tile from = random_open_tile(map, map.bounds(), random);
            const Tile to = random_open_tile(map, map.bounds(), random);
            const auto finds_under = [&](double tiles) {
                search.run(grid.open_tiles(kNature), from, GoalTiles{to}, {55, 15},
                           static_cast<WalkCost>(std::ceil(tiles * kStraightCost)), walk);
                return !walk.empty();
            };
            if (const std::optional<double> optimal = plain.find(from, to)) {
                // Whole costs overrate a diagonal by 0.2%.
                ASSERT_TRUE(finds_under(*optimal * 1.002 + 0.01));
                ASSERT_FALSE(finds_under(*optimal * 0.999));
            }
        }
    }
}

} // namespace
} // namespace cohort::engine
