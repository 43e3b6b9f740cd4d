#pragma once

#include "engine/core/inline_vector.hpp"
#include "engine/core/tick.hpp"
#include "engine/state/body.hpp"
#include "engine/state/crowd_grid.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace cohort::engine {

class RouteFinder;

/// Where a walk ends: on a point, or within reach of an area or of another unit.
struct Goal {
    enum class Kind : std::uint8_t { Point, Area, Unit, Count };

    Vec point;             ///< The lowest corner of an area; where a unit was last.
    Fixed reach;           ///< From the walker's edge to the goal's.
    UnitId unit;           ///< Followed as it moves.
    std::uint8_t side = 0; ///< Of an area, in tiles.
    Kind kind = Kind::Point;
    bool keeps_rank =
        false; ///< It waits behind friends who hold their place, and never squeezes in.

    [[nodiscard]] static Goal at(Vec point) { return {.point = point}; }
    /// A square: a tree, a footprint. Standing inside it counts as being within reach.
    [[nodiscard]] static Goal near(TileRect square, Fixed reach = {}) {
        return {.point = corner_of(square.low),
                .reach = reach,
                .side = static_cast<std::uint8_t>(square.width()),
                .kind = Kind::Area};
    }
    [[nodiscard]] static Goal near(UnitId unit, Fixed reach = {}) {
        return {.reach = reach, .unit = unit, .kind = Kind::Unit};
    }

    [[nodiscard]] TileRect area() const { return TileRect::square(tile_of(point), side); }

    static void fields(auto& self, auto& field) {
        field("point", self.point);
        field("reach", self.reach);
        field("unit", self.unit);
        field("side", self.side);
        field("kind", self.kind);
        field("keeps_rank", self.keeps_rank);
    }
};

enum class WalkStatus : std::uint8_t {
    Idle,
    Walking,
    Arrived,
    Unreachable, ///< It went as near as it could.
    Count,
};

/// Names the units of one order, which keep pace with each other. Zero: a unit on its own.
/// Its lowest three bits are the facing in which they end up.
using MarchId = std::uint32_t;

[[nodiscard]] constexpr std::uint8_t final_facing(MarchId march) {
    return march % kFacings;
}

/// The name for the same group's way back.
[[nodiscard]] constexpr MarchId reversed(MarchId march) {
    return march == 0 ? 0 : march ^ kFacings / 2;
}

/// An index into `Motion::routes` or `Motion::marches`.
using PoolIndex = std::uint16_t;
inline constexpr PoolIndex kNotPooled = UINT16_MAX;

/// What only a unit itself needs to know of its walk.
struct Walk {
    Goal goal;
    Vec waypoint;  ///< What it heads for, unless `direct`.
    Fixed beyond;  ///< The length of the way from the waypoint on.
    Fixed nearest; ///< The least that was left of the way so far.
    Fixed pace;    ///< The speed that it would go at, were nobody in its way.
    PoolIndex route = kNotPooled;
    PoolIndex march = kNotPooled;
    std::uint8_t leg = 0;      ///< Which of the route's points is the waypoint.
    std::uint8_t last_leg = 0; ///< Where it leaves the route for its own goal.
    std::uint8_t stalls = 0;   ///< Steerings since it last came nearer, or spent yielding.
    std::int8_t hand = 0;      ///< The side to which it is going round something: -1, 0 or 1.
    WalkStatus status = WalkStatus::Idle;
    /// Steerings for which it need not look around: it is deep in a march, or stuck in a queue.
    std::uint8_t heedless = 0;
    bool nudged = false;    ///< A crowded neighbour has asked it for room.
    bool direct = false;    ///< Nothing stands between it and its goal.
    bool unrouted = false;  ///< It must look for a way, as soon as the tick's budget allows.
    bool cut_off = false;   ///< Its route ends short of the goal.
    bool bumped = false;    ///< It ran into blocked ground since it last steered.
    bool squeezing = false; ///< It has found no way round friends who hold their place.

    static void fields(auto& self, auto& field) {
        field("goal", self.goal);
        field("waypoint", self.waypoint);
        field("beyond", self.beyond);
        field("nearest", self.nearest);
        field("pace", self.pace);
        field("route", self.route);
        field("march", self.march);
        field("leg", self.leg);
        field("last_leg", self.last_leg);
        field("stalls", self.stalls);
        field("hand", self.hand);
        field("status", self.status);
        field("heedless", self.heedless);
        field("nudged", self.nudged);
        field("direct", self.direct);
        field("unrouted", self.unrouted);
        field("cut_off", self.cut_off);
        field("bumped", self.bumped);
        field("squeezing", self.squeezing);
    }
};

/// The result of one search, followed by every unit that it suits.
struct SharedRoute {
    /// A longer route is cut short, and searched again from there.
    static constexpr std::size_t kMaxPoints = 24;

    InlineVector<Vec, kMaxPoints> points;
    Vec start;
    Vec goal;
    Fixed beyond; ///< The length of what was cut.
    Tick found_at = 0;
    MarchId march = 0;
    std::uint16_t walkers = 0; ///< Free for reuse at zero.
    Seat seat;

    static void fields(auto& self, auto& field) {
        field("points", self.points);
        field("start", self.start);
        field("goal", self.goal);
        field("beyond", self.beyond);
        field("found_at", self.found_at);
        field("march", self.march);
        field("walkers", self.walkers);
        field("seat", self.seat);
    }
};

/// A group on its way. Members with less to go than the mean hang back, which dresses the ranks.
struct March {
    MarchId id = 0;
    Fixed pace;                ///< The speed of its slowest member.
    Fixed mean_left;           ///< Over the last round of steering; zero before the first.
    std::int64_t sum_left = 0; ///< Raw, over the present round.
    std::uint16_t counted = 0;
    std::uint16_t walkers = 0; ///< Free for reuse at zero.
    Tile bearing;              ///< The sum of its members' offsets to their goals, as they set out.
    /// Rounds until it counts as out of a narrow place. In one, whoever hung back would hold up
    /// all the rest.
    std::uint8_t in_defile = 0;
    std::int32_t front_rank = 0;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("pace", self.pace);
        field("mean_left", self.mean_left);
        field("sum_left", self.sum_left);
        field("counted", self.counted);
        field("walkers", self.walkers);
        field("bearing", self.bearing);
        field("in_defile", self.in_defile);
        field("front_rank", self.front_rank);
    }
};

/// The route finder's working memory. It has no effect on results, so a copy of a world starts
/// without any, and a world that is assigned to keeps its own.
class RouteScratch {
public:
    RouteScratch();
    RouteScratch(const RouteScratch& other);
    RouteScratch(RouteScratch&& other) noexcept;
    RouteScratch& operator=(const RouteScratch& other);
    RouteScratch& operator=(RouteScratch&& other) noexcept;
    ~RouteScratch();

    [[nodiscard]] RouteFinder& finder();

private:
    std::unique_ptr<RouteFinder> finder_;
};

/// Where every unit is and where it is going.
struct Motion {
    std::vector<Body> bodies; ///< By slot.
    std::vector<Walk> walks;  ///< By slot.
    std::vector<SharedRoute> routes;
    std::vector<March> marches;

    CrowdGrid crowd;
    RouteScratch scratch;

    [[nodiscard]] const Body& operator[](UnitId unit) const { return bodies[unit.slot]; }

    static void fields(auto& self, auto& field) {
        field("bodies", self.bodies);
        field("walks", self.walks);
        field("routes", self.routes);
        field("marches", self.marches);
    }
};

} // namespace cohort::engine
