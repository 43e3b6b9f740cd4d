#include "engine/movement/standing_room.hpp"

#include "engine/movement/routing.hpp"
#include "engine/movement/walking.hpp"
#include "engine/state/world.hpp"

#include <utility>

namespace cohort::engine {
namespace {

/// The open tile beside `area` for which `cost` is least. Corners are left out: they may lie
/// beyond a diagonal wall.
std::optional<Tile> best_tile_beside(const World& world, TileRect area, Seat seat, auto cost) {
    std::optional<Tile> best;
    area.grown(1).each([&](Tile tile) {
        const bool in_line_x = tile.x >= area.low.x && tile.x < area.high.x;
        const bool in_line_y = tile.y >= area.low.y && tile.y < area.high.y;
        if (in_line_x != in_line_y && world.paths.passable(tile, seat) &&
            (!best || cost(tile) < cost(*best))) {
            best = tile;
        }
    });
    return best;
}

std::int32_t bodies_on(const Motion& motion, Tile tile) {
    std::int32_t count = 0;
    motion.crowd.each_in(motion.bodies, TileRect::square(tile, 1), [&](UnitSlot) { ++count; });
    return count;
}

/// Whether a unit that is put on `tile` can walk away, rather than be shut in a nook.
bool leads_somewhere(const World& world, Tile tile, TileRect area, Seat seat) {
    constexpr std::int32_t kFarTiles = 6;
    const TileRect far = area.grown(kFarTiles);
    return far.any([&](Tile other) {
        return !far.grown(-1).contains(other) && world.paths.connected(tile, other, seat);
    });
}

void send_off(World& world, UnitSlot slot, TileRect area) {
    Body& body = world.motion.bodies[slot];
    const auto exit = best_tile_beside(world, area, body.owner, [&](Tile tile) {
        return std::pair{!world.paths.line_walkable(body.position, centre_of(tile), body.owner),
                         distance_squared(centre_of(tile), body.position)};
    });
    if (exit) {
        Walk& walk = world.motion.walks[slot];
        // The nearest point of the exit, so that a builder is still within reach there.
        const Vec edge = nearest_point(area, centre_of(*exit));
        walk.waypoint = edge + scale_trunc(centre_of(*exit) - edge, 9, 10);
        walk.stalls = 0;
        body.footing = Footing::Leaving;
    }
}

} // namespace

bool clear_footprint(World& world, TileRect area, Seat seat) {
    const SeatSet obliging = world.players[seat].allies | SeatSet::of(kNature);
    bool clear = true;
    world.motion.crowd.each_in(world.motion.bodies, area, [&](UnitSlot slot) {
        const Body& body = world.motion.bodies[slot];
        clear = false;
        if (body.footing < Footing::Leaving && obliging.contains(body.owner)) {
            send_off(world, slot, area);
        }
    });
    return clear;
}

void ground_changed(World& world, TileRect area) {
    const Motion& motion = world.motion;
    area.clipped_to(motion.crowd.bounds()).each([&](Tile tile) {
        for (UnitSlot next = motion.crowd.first_on(tile); next != kNoSlot;) {
            const UnitSlot slot = next;
            const Body& body = motion.bodies[slot];
            next = body.next_on_tile;
            if (!world.paths.passable(tile, body.owner)) {
                const auto open = world.paths.nearest_open(body.position, body.owner);
                place_body(world, slot, centre_of(open.value_or(tile)));
                jostle(world.motion, slot);
            }
        }
    });
    doubt_ways_near(world, area);
}

std::optional<Vec> free_spot_near(const World& world, TileRect area, Seat seat, Vec towards) {
    // Each body on a tile counts as this much further away.
    constexpr std::int32_t kCrowdingTiles = 3;
    const auto tile = best_tile_beside(world, area, seat, [&](Tile candidate) {
        const std::int64_t crowding = bodies_on(world.motion, candidate) * kCrowdingTiles;
        return std::pair{!leads_somewhere(world, candidate, area, seat),
                         distance(centre_of(candidate), towards).raw + crowding * Fixed::kOne};
    });
    return tile ? std::optional{centre_of(*tile)} : std::nullopt;
}

void jostle(Motion& motion, UnitSlot slot) {
    if (motion.bodies[slot].footing == Footing::Resting) {
        motion.bodies[slot].footing = Footing::Yielding;
        motion.walks[slot].stalls = 0;
    }
}

Vec exit_towards(const Building& building) {
    const std::optional<Rally>& rally = building.production.rally;
    return rally ? rally->point : corner_of(building.area.high);
}

} // namespace cohort::engine
