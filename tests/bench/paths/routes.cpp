// Compares routes with plain A*, and times changes to the grid.
// usage: bench_routes FOLDER    the Moving AI maps in FOLDER, each with its .scen file
//        bench_routes --drawn   mazes, rooms and scattered obstacles, drawn from a seed
// Exits with 1 if a map misses a target.

#include "tests/bench/support/cpu_time.hpp"
#include "tests/engine/support/drawn_maps.hpp"
#include "tests/engine/support/plain_a_star.hpp"

#include <cstdio>
#include <limits>
#include <string_view>

namespace cohort::engine {
namespace {

constexpr double kMostMeanExcessPercent = 3;
constexpr double kMostExcessPercent = 15;
constexpr double kLeastSpeedUp = 20;
constexpr double kMostChangeUs = 1'000;

/// The two finders take turns, so that both meet the same load on the machine.
constexpr std::size_t kQueriesPerTurn = 200;
constexpr std::size_t kNearbyQueries = 5'000;
constexpr std::int32_t kNearbyTiles = 48;
constexpr std::size_t kDrawnQueries = 200;
constexpr std::int32_t kChanges = 300;

double cpu_us_of(auto&& work) {
    const double start = cpu_ms();
    work();
    return 1e3 * (cpu_ms() - start);
}

/// The mean and the greatest of some numbers.
struct Spread {
    double sum = 0;
    double most = std::numeric_limits<double>::lowest();
    std::int32_t count = 0;

    void add(double value) {
        sum += value;
        most = std::max(most, value);
        ++count;
    }
    [[nodiscard]] double mean() const { return sum / count; }
};

/// Pairs of connected tiles at most `reach` rows and columns apart.
std::vector<RouteQuery> draw_queries(const PlainMap& map, std::size_t count, std::int32_t reach) {
    const PathGrid grid = map.grid();
    PlainAStar plain{map};
    Random random{1};
    std::vector<RouteQuery> queries;
    while (queries.size() < count) {
        const Tile from = random_open_tile(map, map.bounds(), random);
        const Tile to = random_open_tile(
            map, TileRect::square(from, 1).grown(reach).clipped_to(map.bounds()), random);
        if (from != to && grid.connected(from, to, kNature)) {
            queries.push_back({from, to, plain.find(from, to).value()});
        }
    }
    return queries;
}

/// By how many percent the routes exceed the optimum. One that is not solved counts as endless.
Spread excess_percent(const PathGrid& grid, std::span<const RouteQuery> queries) {
    RouteFinder finder;
    Spread excess;
    for (const RouteQuery& query : queries) {
        const Vec from = centre_of(query.from);
        const Route route = finder.to_point(grid, kNature, from, centre_of(query.to));
        const bool solved = route.reaches_goal && route.waypoints.back() == centre_of(query.to) &&
                            every_leg_walkable(grid, kNature, from, route);
        excess.add(solved ? 100 * (tiles_walked(from, route) / query.optimal_tiles - 1)
                          : std::numeric_limits<double>::infinity());
    }
    return excess;
}

struct QueryTimes {
    double plain_us = 0;
    double route_us = 0;
    double nodes = 0;
};

QueryTimes time_queries(const PlainMap& map, const PathGrid& grid,
                        std::span<const RouteQuery> queries) {
    PlainAStar plain{map};
    RouteFinder finder;
    QueryTimes total;
    for (std::size_t first = 0; first < queries.size(); first += kQueriesPerTurn) {
        const auto turn = queries.subspan(first, std::min(kQueriesPerTurn, queries.size() - first));
        total.plain_us += cpu_us_of([&] {
            for (const RouteQuery& query : turn) {
                if (!plain.find(query.from, query.to)) {
                    throw std::runtime_error{map.name + " has a query without a solution"};
                }
            }
        });
        total.route_us += cpu_us_of([&] {
            for (const RouteQuery& query : turn) {
                total.nodes +=
                    finder.to_point(grid, kNature, centre_of(query.from), centre_of(query.to)).work;
            }
        });
    }
    const auto count = static_cast<double>(queries.size());
    return {total.plain_us / count, total.route_us / count, total.nodes / count};
}

/// Places buildings of one to five tiles a side and clears them again, each on a copy of the grid.
/// Of three tries the quickest counts, which leaves out interruptions.
Spread change_us(const PlainMap& map, const PathGrid& grid) {
    constexpr std::int32_t kTries = 3;
    Random random{2};
    Spread times;
    for (std::int32_t change = 0; change < kChanges; ++change) {
        const TileRect site =
            TileRect::square(random_open_tile(map, map.bounds(), random), 1 + change % 5);
        double place_us = std::numeric_limits<double>::max();
        double clear_us = place_us;
        for (std::int32_t tries = 0; tries < kTries; ++tries) {
            PathGrid copy = grid;
            place_us = std::min(place_us, cpu_us_of([&] { copy.set(site, {}); }));
            clear_us = std::min(clear_us, cpu_us_of([&] { copy.set(site, SeatSet::all()); }));
        }
        times.add(place_us);
        times.add(clear_us);
    }
    return times;
}

bool report(const PlainMap& map, std::span<const RouteQuery> queries, std::size_t nearby_queries) {
    PathGrid grid;
    const double build_ms = cpu_us_of([&] { grid = map.grid(); }) / 1'000;
    const Spread excess = excess_percent(grid, queries);
    const Spread nearby = excess_percent(grid, draw_queries(map, nearby_queries, kNearbyTiles));
    const QueryTimes times = time_queries(map, grid, queries);
    const Spread changes = change_us(map, grid);
    const double speed_up = times.plain_us / times.route_us;
    const bool met = excess.mean() <= kMostMeanExcessPercent &&
                     std::max(excess.most, nearby.most) <= kMostExcessPercent &&
                     speed_up >= kLeastSpeedUp && changes.most < kMostChangeUs;
    std::printf("%-16s %7zu %+6.1f %+6.1f %+7.1f %8.0f %8.1f %6.0f %7.1f %7.0f %6.0f %8.1f%s\n",
                map.name.c_str(), queries.size(), excess.mean(), excess.most, nearby.most,
                times.plain_us, times.route_us, times.nodes, speed_up, changes.mean(), changes.most,
                build_ms, met ? "" : "  MISSED");
    return met;
}

/// The dearest case for a change: the largest map, on which every seat has a gate of its own.
bool report_largest_map() {
    constexpr std::int32_t kRoomSide = 16;
    Random random{3};
    PlainMap map = rooms_map(kMaxMapSide, kRoomSide, random);
    for (const Seat seat : kPlayerSeats) {
        map.set(TileRect::square(random_tile(map.bounds(), random), 1), SeatSet::of(seat));
    }
    const Spread changes = change_us(map, map.grid());
    const bool met = changes.most < kMostChangeUs;
    std::printf(
        "A change among 1024 x 1024 rooms with gates of 8 seats: %.0f us, at worst %.0f%s\n",
        changes.mean(), changes.most, met ? "" : "  MISSED");
    return met;
}

std::vector<PlainMap> drawn_maps() {
    constexpr std::int32_t kSide = 512;
    Random random{4};
    std::vector<PlainMap> maps;
    for (const std::int32_t corridor : {1, 2, 4, 8, 32}) {
        maps.push_back(maze_map(kSide, corridor, random));
    }
    for (const std::int32_t room : {8, 16, 64}) {
        maps.push_back(rooms_map(kSide, room, random));
    }
    for (const std::int32_t percent : {10, 25, 35}) {
        maps.push_back(scattered_map({kSide, kSide}, percent, random));
    }
    return maps;
}

bool run(std::string_view source) {
    const std::vector<std::filesystem::path> paths = moving_ai_maps_in(source);
    if (paths.empty() && source != "--drawn") {
        throw std::runtime_error{"no .map files in " + std::string{source}};
    }
    std::printf("%-16s %7s %6s %6s %7s %8s %8s %6s %7s %7s %6s %8s\n", "map", "queries", "mean%",
                "worst%", "nearby%", "A* us", "route us", "nodes", "faster", "set us", "worst",
                "build ms");
    bool met = true;
    for (const std::filesystem::path& path : paths) {
        const PlainMap map = read_moving_ai_map(path);
        met = report(map, read_moving_ai_queries(path, map), kNearbyQueries) && met;
    }
    if (paths.empty()) {
        for (const PlainMap& map : drawn_maps()) {
            met = report(map, draw_queries(map, kDrawnQueries, kMaxMapSide), kDrawnQueries) && met;
        }
    }
    return report_largest_map() && met;
}

} // namespace
} // namespace cohort::engine

int main(int count, char** arguments) {
    try {
        if (count != 2) {
            throw std::runtime_error{"give a folder of Moving AI maps, or --drawn"};
        }
        return cohort::engine::run(arguments[1]) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_routes: %s\n", error.what());
        return 2;
    }
}
