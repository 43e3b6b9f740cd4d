#pragma once

#include "engine/core/random.hpp"
#include "engine/core/tile_steps.hpp"
#include "tests/engine/support/moving_ai.hpp"

/// Maps in the manner of the Moving AI benchmark's artificial sets.
namespace cohort::engine {

inline Tile random_tile(TileRect area, Random& random) {
    const std::int32_t x = random.between(area.low.x, area.high.x - 1);
    return {x, random.between(area.low.y, area.high.y - 1)};
}

/// `area` must hold an open tile.
inline Tile random_open_tile(const PlainMap& map, TileRect area, Random& random) {
    for (;;) {
        if (const Tile tile = random_tile(area, random); map.open(tile)) {
            return tile;
        }
    }
}

/// Single blocked tiles.
inline PlainMap scattered_map(Tile size, std::int32_t blocked_percent, Random& random) {
    PlainMap map{"scatter " + std::to_string(blocked_percent) + "%", size.x, size.y, SeatSet{}};
    for (SeatSet& tile : map.tiles) {
        tile = random.chance(blocked_percent) ? SeatSet{} : SeatSet::all();
    }
    return map;
}

/// Square rooms, with a door one tile wide in four walls out of five.
inline PlainMap rooms_map(std::int32_t side, std::int32_t room, Random& random) {
    constexpr std::int32_t kDoorPercent = 80;
    PlainMap map{"rooms " + std::to_string(room), side, side, SeatSet{}};
    TileRect::square({}, side / room).each([&](Tile at) {
        const Tile corner{at.x * room, at.y * room};
        map.set(TileRect::square(corner + Tile{1, 1}, room - 1), SeatSet::all());
        const std::int32_t along = random.between(1, room - 1);
        for (const Tile door : {Tile{along, 0}, Tile{0, random.between(1, room - 1)}}) {
            if (random.chance(kDoorPercent)) {
                map.set(TileRect::square(corner + door, 1), SeatSet::all());
            }
        }
    });
    return map;
}

/// A maze without loops, whose walls are one tile thick.
inline PlainMap maze_map(std::int32_t side, std::int32_t corridor, Random& random) {
    PlainMap map{"maze " + std::to_string(corridor), side, side, SeatSet{}};
    const std::int32_t pitch = corridor + 1;
    const auto corner = [&](Tile cell) { return Tile{cell.x * pitch + 1, cell.y * pitch + 1}; };
    const TileRect cells = TileRect::square({}, side / pitch);
    std::vector<Tile> trail{Tile{}};
    while (!trail.empty()) {
        const Tile at = trail.back();
        std::vector<Tile> undug;
        for (std::uint32_t step = 0; step < kStraightSteps; ++step) {
            if (cells.contains(stepped(at, step)) && !map.open(corner(stepped(at, step)))) {
                undug.push_back(stepped(at, step));
            }
        }
        if (undug.empty()) {
            trail.pop_back();
            continue;
        }
        const Tile next = undug[random.below(static_cast<std::int32_t>(undug.size()))];
        map.set({corner(std::min(at, next)), corner(std::max(at, next)) + Tile{corridor, corridor}},
                SeatSet::all());
        trail.push_back(next);
    }
    return map;
}

} // namespace cohort::engine
