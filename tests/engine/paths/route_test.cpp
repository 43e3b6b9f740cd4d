#include "game/base/files/folders.hpp"
#include "tests/engine/support/drawn_maps.hpp"
#include "tests/engine/support/plain_a_star.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace cohort::engine {
namespace {

using testing::ElementsAre;

constexpr Seat kWalker{1};
constexpr double kMostExcess = 1.15;

Vec at(std::int32_t x, std::int32_t y) {
    return centre_of(Tile{x, y});
}

Vec random_point_in(Tile tile, Random& random) {
    const Fixed x = Fixed::from_raw(random.below(Fixed::kOne));
    return corner_of(tile) + Vec{x, Fixed::from_raw(random.below(Fixed::kOne))};
}

/// Sizes that are no multiple of a sector or of a word, with obstacles of every sort.
std::vector<PlainMap> assorted_maps(Random& random) {
    std::vector<PlainMap> maps{maze_map(50, 1, random),
                               maze_map(70, 4, random),
                               rooms_map(72, 8, random),
                               scattered_map({65, 33}, 10, random),
                               scattered_map({47, 81}, 35, random),
                               scattered_map({129, 17}, 20, random),
                               PlainMap{"blocks", 90, 90, SeatSet::all()}};
    for (std::int32_t block = 0; block < 40; ++block) {
        const Tile corner = random_tile(maps.back().bounds(), random);
        maps.back().set({corner, corner + random_tile({{1, 1}, {14, 14}}, random)}, {});
    }
    return maps;
}

TEST(Route, IsOneStraightLegOverOpenGround) {
    const PathGrid grid = PlainMap{"", 300, 200, SeatSet::all()}.grid();
    const Vec goal{Fixed::from_ratio(2'991, 10), Fixed::from_ratio(1'234, 10)};
    RouteFinder finder;

    const Route route = finder.to_point(grid, kWalker, at(0, 3), goal);

    EXPECT_TRUE(route.reaches_goal);
    EXPECT_THAT(std::vector(route.waypoints.begin(), route.waypoints.end()), ElementsAre(goal));
    EXPECT_EQ(route.work, 1U);
}

TEST(Route, BendsOnlyAtTheCornersOfAWall) {
    PlainMap map{"", 200, 100, SeatSet::all()};
    map.set({{100, 0}, {103, 70}}, {});
    RouteFinder finder;

    const Route route = finder.to_point(map.grid(), kWalker, at(5, 5), at(190, 9));

    EXPECT_THAT(std::vector(route.waypoints.begin(), route.waypoints.end()),
                ElementsAre(at(99, 70), at(103, 70), at(190, 9)));
}

TEST(Route, DoesNotSlipBetweenDiagonalWalls) {
    const PathGrid grid = map_from_rows({"...@", "..@.", ".@..", "@..."}).grid();
    RouteFinder finder;

    const Route route = finder.to_point(grid, kWalker, at(0, 0), at(2, 2));

    EXPECT_FALSE(route.reaches_goal);
    EXPECT_EQ(route.waypoints.back(), at(1, 1));
}

TEST(Route, PassesOnlyItsOwnGate) {
    const PathGrid grid = map_from_rows({"..1..", "..@..", "..@..", "..2.."}).grid();
    RouteFinder finder;
    const auto tiles_for = [&](Seat seat) {
        return tiles_walked(at(0, 0), finder.to_point(grid, seat, at(0, 0), at(4, 0)));
    };

    EXPECT_DOUBLE_EQ(tiles_for(Seat{1}), 4);
    EXPECT_GT(tiles_for(Seat{2}), 8);
    EXPECT_TRUE(finder.to_point(grid, Seat{2}, at(0, 0), at(4, 0)).reaches_goal);
    EXPECT_FALSE(finder.to_point(grid, Seat{3}, at(0, 0), at(4, 0)).reaches_goal);
}

TEST(Route, FollowsAWallBuiltAndATreeFelled) {
    PathGrid grid = PlainMap{"", 60, 60, SeatSet::all()}.grid();
    RouteFinder finder;
    const auto tiles = [&] {
        return tiles_walked(at(5, 5), finder.to_point(grid, kWalker, at(5, 5), at(55, 5)));
    };

    grid.set({{32, 0}, {33, 50}}, {});
    EXPECT_GT(tiles(), 100);
    grid.set(TileRect::square({32, 5}, 1), SeatSet::all());
    EXPECT_DOUBLE_EQ(tiles(), 50);
}

TEST(Route, LeadsOffABlockedTileFirst) {
    const PathGrid grid = map_from_rows({".@@@.", ".@@@.", ".@@@.", "....."}).grid();
    RouteFinder finder;

    const Route route = finder.to_point(grid, kWalker, at(1, 0), at(4, 0));

    EXPECT_TRUE(route.reaches_goal);
    EXPECT_EQ(route.waypoints.front(), at(0, 0));
}

TEST(Route, StaysPutWhereNothingIsOpen) {
    RouteFinder finder;
    for (const PathGrid& grid : {PathGrid{}, map_from_rows({"@@", "@@"}).grid()}) {
        const Route route = finder.to_point(grid, kWalker, at(0, 0), at(1, 1));
        EXPECT_FALSE(route.reaches_goal);
        EXPECT_EQ(route.waypoints.back(), at(0, 0));
    }
}

TEST(Route, EndsAtTheEdgeWhenTheGoalIsOffTheMap) {
    const PathGrid grid = PlainMap{"", 40, 40, SeatSet::all()}.grid();
    RouteFinder finder;

    EXPECT_EQ(finder.to_point(grid, kWalker, at(9, 9), at(-500, 30)).waypoints.back(), at(0, 30));
    EXPECT_EQ(finder.to_point(grid, kWalker, at(9, 9), at(900, 900)).waypoints.back(), at(39, 39));
}

TEST(Route, ToAnIslandOfTheLargestMapCostsLittleWork) {
    PlainMap map{"", kMaxMapSide, kMaxMapSide, SeatSet::all()};
    map.set(TileRect::square({900, 900}, 21), {});
    map.set(TileRect::square({901, 901}, 19), SeatSet::all());
    RouteFinder finder;

    const Route route = finder.to_point(map.grid(), kWalker, at(3, 3), at(918, 910));

    EXPECT_FALSE(route.reaches_goal);
    EXPECT_EQ(route.waypoints.back(), at(921, 910));
    EXPECT_LT(route.work, 1'000U);
}

TEST(Route, ToABuildingEndsOnTheSideThatIsTheShortestWalk) {
    const PathGrid grid =
        map_from_rows({"........", "..@@@@..", "..@@@@..", "..@@@@..", "..@@@@@@"}).grid();
    RouteFinder finder;

    const Route route =
        finder.to_area(grid, kWalker, at(0, 3), TileRect::square({4, 2}, 2), kHalfTile);

    EXPECT_TRUE(route.reaches_goal);
    EXPECT_EQ(route.waypoints.back(), at(6, 2));
}

TEST(Route, IsWalkableAndNearOptimalOrEndsNearestToTheGoal) {
    Random random{1};
    RouteFinder finder;
    for (const PlainMap& map : assorted_maps(random)) {
        const PathGrid grid = map.grid();
        PlainAStar plain{map};
        for (std::int32_t query = 0; query < 150; ++query) {
            SCOPED_TRACE(map.name + ", query " + std::to_string(query));
            const Tile from = random_open_tile(map, map.bounds(), random);
            const TileRect range = query % 2 == 0 ? map.bounds() : TileRect{from, from}.grown(9);
            const Tile to = random_tile(range, random);
            const auto optimal = map.open(to) ? plain.find(from, to) : std::nullopt;

            const Route route = finder.to_point(grid, kWalker, centre_of(from), centre_of(to));
            ASSERT_EQ(route.reaches_goal, optimal.has_value());
            ASSERT_EQ(grid.connected(from, to, kWalker), optimal.has_value());
            if (optimal) {
                ASSERT_LE(tiles_walked(centre_of(from), route), *optimal * kMostExcess);
            }
            const Tile end = tile_of(route.waypoints.back());
            ASSERT_FALSE(map.bounds().any([&](Tile tile) {
                return squared_tiles_between(tile, to) < squared_tiles_between(end, to) &&
                       grid.connected(from, tile, kWalker);
            }));

            const Vec start = random_point_in(from, random);
            const Vec goal = random_point_in(to, random);
            ASSERT_TRUE(every_leg_walkable(grid, kWalker, start,
                                           finder.to_point(grid, kWalker, start, goal)));
        }
    }
}

/// The shortest walk to a tile beside `area` or with its centre within `reach`, if there is any.
std::optional<double> optimal_to_area(const PlainMap& map, const PathGrid& grid, PlainAStar& plain,
                                      Tile from, TileRect area, Fixed reach) {
    std::optional<double> best;
    area.grown(reach.ceil()).each([&](Tile tile) {
        if (distance_squared(area, centre_of(tile)) <= squared(std::max(reach, kHalfTile)) &&
            map.open(tile) && grid.connected(from, tile, kWalker)) {
            const double tiles = plain.find(from, tile).value();
            best = std::min(best.value_or(tiles), tiles);
        }
    });
    return best;
}

TEST(Route, ToAnAreaEndsWithinReachByANearOptimalWalk) {
    Random random{2};
    RouteFinder finder;
    for (const PlainMap& map : assorted_maps(random)) {
        const PathGrid grid = map.grid();
        PlainAStar plain{map};
        for (std::int32_t query = 0; query < 30; ++query) {
            SCOPED_TRACE(map.name + ", query " + std::to_string(query));
            const Tile from = random_open_tile(map, map.bounds(), random);
            const Tile corner = random_tile(TileRect{from, from}.grown(20), random);
            const TileRect area = TileRect::square(corner, 1 + query % 4);
            const Fixed reach = Fixed::from_ratio(random.between(1, 16), 5);
            const auto optimal = optimal_to_area(map, grid, plain, from, area, reach);

            const Route route = finder.to_area(grid, kWalker, centre_of(from), area, reach);

            ASSERT_EQ(route.reaches_goal, optimal.has_value());
            ASSERT_TRUE(every_leg_walkable(grid, kWalker, centre_of(from), route));
            if (optimal) {
                ASSERT_LE(distance_squared(area, route.waypoints.back()), squared(reach));
                ASSERT_LE(tiles_walked(centre_of(from), route), *optimal * kMostExcess + 0.5);
            }
        }
    }
}

TEST(Route, SolvesTheMovingAiBenchmarks) {
    const char* chosen = std::getenv("COHORT_MAPS");
    const std::filesystem::path folder =
        chosen != nullptr ? chosen : game::assets_folder() / "../../shared/maps";
    const auto paths = moving_ai_maps_in(folder);
    if (paths.empty()) {
        GTEST_SKIP() << "No Moving AI maps in " << folder << "; name a folder in COHORT_MAPS.";
    }
    RouteFinder finder;
    for (const std::filesystem::path& path : paths) {
        const PlainMap map = read_moving_ai_map(path);
        const PathGrid grid = map.grid();
        const std::vector<RouteQuery> queries = read_moving_ai_queries(path, map);
        double sum = 0;
        for (const RouteQuery& query : queries) {
            const Vec from = centre_of(query.from);
            const Route route = finder.to_point(grid, kWalker, from, centre_of(query.to));
            const double excess = tiles_walked(from, route) / query.optimal_tiles;
            ASSERT_TRUE(route.reaches_goal && every_leg_walkable(grid, kWalker, from, route));
            ASSERT_LE(excess, kMostExcess) << map.name;
            sum += excess;
        }
        EXPECT_LE(sum / static_cast<double>(queries.size()), 1.03) << map.name;
    }
}

} // namespace
} // namespace cohort::engine
