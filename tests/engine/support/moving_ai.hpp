#pragma once

#include "engine/paths/route_finder.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cohort::engine {

/// A map of open and blocked tiles, as in the Moving AI benchmarks.
struct PlainMap {
    std::string name;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<SeatSet> tiles;

    PlainMap(std::string title, std::int32_t columns, std::int32_t rows, SeatSet walkers)
        : name{std::move(title)}, width{columns}, height{rows},
          tiles(static_cast<std::size_t>(columns * rows), walkers) {}

    [[nodiscard]] TileRect bounds() const { return {{}, {width, height}}; }
    [[nodiscard]] bool open(Tile tile, Seat seat = kNature) const {
        return bounds().contains(tile) && tiles[tile.y * width + tile.x].contains(seat);
    }
    void set(TileRect area, SeatSet walkers) {
        area.clipped_to(bounds()).each(
            [&](Tile tile) { tiles[tile.y * width + tile.x] = walkers; });
    }
    [[nodiscard]] PathGrid grid() const { return {width, height, tiles}; }
};

struct RouteQuery {
    Tile from;
    Tile to;
    /// In straight and diagonal steps that cut no corner.
    double optimal_tiles = 0;
};

/// '.', 'G' and 'S' are open to all, a digit to that seat alone, and the rest to nobody.
inline PlainMap map_from_rows(const std::vector<std::string>& rows, std::string name = {}) {
    PlainMap map{std::move(name), static_cast<std::int32_t>(rows.at(0).size()),
                 static_cast<std::int32_t>(rows.size()), SeatSet{}};
    map.bounds().each([&](Tile tile) {
        const char mark = rows[tile.y].at(tile.x);
        if (mark == '.' || mark == 'G' || mark == 'S') {
            map.set(TileRect::square(tile, 1), SeatSet::all());
        } else if (mark >= '1' && mark <= '8') {
            map.set(TileRect::square(tile, 1), SeatSet::of(kPlayerSeats[mark - '1']));
        }
    });
    return map;
}

inline PlainMap read_moving_ai_map(const std::filesystem::path& path) {
    std::ifstream file{path};
    std::string word;
    std::int32_t width = 0;
    std::int32_t height = 0;
    file >> word >> word >> word >> height >> word >> width >> word;
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxMapSide) {
        throw std::runtime_error{path.string() + " is not a Moving AI map of up to 1024 x 1024"};
    }
    std::vector<std::string> rows(height);
    for (std::string& row : rows) {
        if (!(file >> row) || std::ssize(row) != width) {
            throw std::runtime_error{path.string() + " has a missing or ragged row"};
        }
    }
    return map_from_rows(rows, path.stem().string());
}

/// The queries in the `.scen` file beside a map, less the few that start or end on a blocked tile.
inline std::vector<RouteQuery> read_moving_ai_queries(const std::filesystem::path& map_path,
                                                      const PlainMap& map) {
    std::ifstream file{map_path.string() + ".scen"};
    std::string skipped;
    std::getline(file, skipped);
    std::vector<RouteQuery> queries;
    for (RouteQuery query; file >> skipped >> skipped >> skipped >> skipped >> query.from.x >>
                           query.from.y >> query.to.x >> query.to.y >> query.optimal_tiles;) {
        if (map.open(query.from) && map.open(query.to) && query.optimal_tiles > 0) {
            queries.push_back(query);
        }
    }
    if (queries.empty()) {
        throw std::runtime_error{map_path.string() + ".scen is missing or has no queries"};
    }
    return queries;
}

/// The `.map` files in a folder, by name; none if there is no such folder.
inline std::vector<std::filesystem::path> moving_ai_maps_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator{folder, missing}) {
        if (entry.path().extension() == ".map") {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

inline double tiles_walked(Vec from, const Route& route) {
    double tiles = 0;
    for (const Vec to : route.waypoints) {
        tiles += std::hypot((to - from).x.as<double>(), (to - from).y.as<double>());
        from = to;
    }
    return tiles;
}

inline bool every_leg_walkable(const PathGrid& grid, Seat seat, Vec from, const Route& route) {
    return std::ranges::all_of(route.waypoints, [&](Vec to) {
        return grid.line_walkable(std::exchange(from, to), to, seat);
    });
}

} // namespace cohort::engine
