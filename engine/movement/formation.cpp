#include "engine/movement/formation.hpp"

#include "engine/paths/route_finder.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <tuple>

namespace cohort::engine {
namespace {

/// Between the edges of neighbours.
constexpr Fixed kElbowRoom = Fixed::from_ratio(3, 10);
/// A block is about this many times as wide as it is deep.
constexpr std::uint64_t kWidthPerDepth = 3;
constexpr std::int32_t kFewestFiles = 6;
constexpr Fixed kQuarterTile = Fixed::from_ratio(1, 4);
/// A place is lost to the formation if the walk to it from the middle is longer by this much than
/// it would be on open ground.
constexpr std::int32_t kDetourSteps = 4;

/// One unit, measured along and across the direction of travel.
struct Recruit {
    std::int32_t rank;
    std::int32_t ahead;
    std::int32_t across;
    std::uint32_t index;
    Fixed radius;
};

/// How a formation lies on the ground.
struct FormationGrid {
    Vec anchor;
    Vec forward; ///< As it arrives. One tile long, like the next.
    Vec outward; ///< As it sets out.
    std::optional<Fixed> width;
};

Vec right_of(Vec direction) {
    return {-direction.y, direction.x};
}

Vec direction_of(Vec offset) {
    return within(offset, {}, kQuarterTile) ? Vec{kOneTile, {}} : with_length(offset, kOneTile);
}

Vec times(Vec unit, Fixed length) {
    return scale_trunc(unit, length.raw, Fixed::kOne);
}

Vec mean_position(const World& world, std::span<const UnitId> units) {
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const UnitId unit : units) {
        x += world.position(unit).x.raw;
        y += world.position(unit).y.raw;
    }
    return {Fixed::from_raw(x / std::ssize(units)), Fixed::from_raw(y / std::ssize(units))};
}

/// The point itself if the group can get there, and otherwise the nearest that it can.
Vec anchor_for(const World& world, const Body& guide, Vec point, bool breach) {
    const Tile from = tile_of(guide.position);
    if (world.paths.connected(from, tile_of(point), guide.owner)) {
        return point;
    }
    if (breach) {
        return centre_of(world.paths.nearest_open(point, guide.owner).value_or(from));
    }
    return centre_of(
        world.paths.nearest_reachable(from, TileRect::square(tile_of(point), 1), guide.owner));
}

/// Turns a layout to the two ends of the way there, which need not be the straight line.
void orient(World& world, Seat seat, Vec from, FormationGrid& layout) {
    // Bends nearer than this to either end are not worth turning for.
    constexpr Fixed kNearEnd = Fixed::from_int(6);
    Vec first_mark = layout.anchor;
    Vec last_mark = from;
    if (!world.paths.line_walkable(from, layout.anchor, seat)) {
        const Route route =
            world.motion.scratch.finder().to_point(world.paths, seat, from, layout.anchor);
        for (const Vec bend : route.waypoints) {
            first_mark =
                first_mark == layout.anchor && !within(bend, from, kNearEnd) ? bend : first_mark;
            last_mark = within(bend, layout.anchor, kNearEnd) ? last_mark : bend;
        }
    }
    layout.outward = direction_of(first_mark - from);
    layout.forward = direction_of(layout.anchor - last_mark);
}

FormationGrid lay_out(World& world, std::span<const UnitId> units, const Destination& destination) {
    const Vec middle = mean_position(world, units);
    const Body& guide = world.motion[std::ranges::min(units, {}, [&](UnitId unit) {
        return std::pair{distance_squared(world.position(unit), middle), unit};
    })];
    const Vec start = world.terrain.clamp(destination.point);
    const Vec end = world.terrain.clamp(destination.line_end.value_or(start));
    const Vec point = start + scale_trunc(end - start, 1, 2);

    FormationGrid layout{.anchor = anchor_for(world, guide, point, destination.breach)};
    if (units.size() > 1) {
        const Vec from = world.terrain.clamp(destination.from.value_or(middle));
        const bool in_the_open =
            world.paths.connected(tile_of(from), tile_of(guide.position), guide.owner);
        orient(world, guide.owner, in_the_open ? from : guide.position, layout);
    }
    if (!within(start, end, kHalfTile)) {
        const Vec normal = right_of(end - start);
        layout.forward = direction_of(dot(normal, layout.forward) >= 0 ? normal : -normal);
        layout.width = distance(start, end);
    }
    return layout;
}

/// By rank, and within one from front to back, so that few paths cross.
std::vector<Recruit> enlist(const World& world, std::span<const UnitId> units,
                            const FormationGrid& layout) {
    std::vector<Recruit> recruits;
    recruits.reserve(units.size());
    for (const UnitId unit : units) {
        const Body& body = world.motion[unit];
        const auto measure = [&](Vec axis) {
            return static_cast<std::int32_t>(dot(body.position, axis) / Fixed::kOne);
        };
        recruits.push_back({(*world.rules)[body.kind].formation_rank, measure(layout.outward),
                            measure(right_of(layout.outward)),
                            static_cast<std::uint32_t>(recruits.size()), body.radius()});
    }
    std::ranges::sort(recruits, {}, [](const Recruit& recruit) {
        return std::tuple{recruit.rank, -recruit.ahead, recruit.index};
    });
    return recruits;
}

/// Places one rank in even rows from `depth` backwards, and returns the depth behind them.
Fixed place_rank(std::span<Recruit> rank, const FormationGrid& layout, std::int32_t block_files,
                 Fixed depth, std::vector<Vec>& places) {
    const Fixed spacing = std::ranges::max(rank, {}, &Recruit::radius).radius * 2 + kElbowRoom;
    const std::int32_t most_files =
        layout.width ? layout.width->raw / spacing.raw + 1 : block_files;
    for (std::int64_t rows = div_ceil(std::ssize(rank), most_files); rows > 0; --rows) {
        const auto files = static_cast<std::int32_t>(div_ceil(std::ssize(rank), rows));
        const std::span<Recruit> row = rank.first(files);
        std::ranges::sort(row, {}, [](const Recruit& recruit) {
            return std::pair{recruit.across, recruit.index};
        });
        const Fixed step =
            layout.width && files > 1 ? div_trunc(*layout.width, files - 1) : spacing;
        for (std::int32_t file = 0; file < files; ++file) {
            const Fixed across = scale_trunc(step, 2 * file - (files - 1), 2);
            places[row[file].index] = layout.anchor + times(right_of(layout.forward), across) -
                                      times(layout.forward, depth);
        }
        depth += spacing;
        rank = rank.subspan(files);
    }
    return depth;
}

/// The places as they would be on open ground.
std::vector<Vec> draw_up(std::vector<Recruit> recruits, const FormationGrid& layout) {
    std::vector<Vec> places(recruits.size());
    const auto files =
        std::max(kFewestFiles, static_cast<std::int32_t>(isqrt(kWidthPerDepth * recruits.size())));
    Fixed depth;
    for (auto first = recruits.begin(); first != recruits.end();) {
        const auto last = std::find_if(first, recruits.end(), [&](const Recruit& recruit) {
            return recruit.rank != first->rank;
        });
        depth = place_rank({first, last}, layout, files, depth, places);
        first = last;
    }
    if (!layout.width) {
        const Vec rear = places[recruits.back().index] - layout.anchor;
        const Vec shift =
            times(layout.forward, Fixed::from_raw(-dot(rear, layout.forward) / Fixed::kOne / 2));
        for (Vec& place : places) {
            place += shift;
        }
    }
    return places;
}

std::int32_t steps_between(Tile a, Tile b) {
    return std::max(a.x - b.x, b.x - a.x) + std::max(a.y - b.y, b.y - a.y);
}

/// The ground around a tile, in the order in which a walk from it gets there.
class Surroundings {
public:
    /// Goes on until it is `steps` out and has `tiles` tiles, or the ground ends.
    Surroundings(const OpenTiles& ground, Tile middle, std::int32_t steps, std::size_t tiles)
        : middle_{middle},
          window_{
              TileRect::square(middle, 1).grown(steps + kSpareSteps).clipped_to(ground.bounds())},
          steps_(static_cast<std::size_t>(window_.width()) * window_.height(), kUnreached),
          taken_(steps_.size()), reached_{middle} {
        steps_[cell_of(middle)] = 0;
        for (std::size_t next = 0; next < reached_.size(); ++next) {
            const Tile tile = reached_[next];
            const std::int32_t further = steps_[cell_of(tile)] + 1;
            if (further > steps && reached_.size() >= tiles) {
                break;
            }
            for (const Tile step : kFourWays) {
                const Tile beside = tile + step;
                if (window_.contains(beside) && steps_[cell_of(beside)] == kUnreached &&
                    ground.has(beside)) {
                    steps_[cell_of(beside)] = further;
                    reached_.push_back(beside);
                }
            }
        }
    }

    /// Takes a tile for a place, if it is no long way round from the middle.
    bool claim(Tile tile) {
        const bool near = window_.contains(tile) &&
                          steps_[cell_of(tile)] <= steps_between(tile, middle_) + kDetourSteps;
        if (near) {
            taken_[cell_of(tile)] = true;
        }
        return near;
    }

    /// The nearest room that is left, two places to a tile. When there is none, it starts over.
    Vec spare_place() {
        while (spare_ / 2 < reached_.size() && taken_[cell_of(reached_[spare_ / 2])]) {
            spare_ += 2;
        }
        const Vec corner{kQuarterTile, kQuarterTile};
        const Vec centre = centre_of(reached_[spare_ / 2 % reached_.size()]);
        return spare_++ % 2 == 0 ? centre - corner : centre + corner;
    }

private:
    static constexpr std::int32_t kUnreached = INT32_MAX;
    /// Room for a group that has to string out along a pass.
    static constexpr std::int32_t kSpareSteps = 24;

    [[nodiscard]] std::size_t cell_of(Tile tile) const {
        return static_cast<std::size_t>(tile.y - window_.low.y) * window_.width() +
               (tile.x - window_.low.x);
    }

    Tile middle_;
    TileRect window_;
    std::vector<std::int32_t> steps_;
    std::vector<bool> taken_;
    std::vector<Tile> reached_;
    std::size_t spare_ = 0;
};

Vec off_the_walls(const OpenTiles& ground, Vec place) {
    if (ground.has_line(place, place, kQuarterTile)) {
        return place;
    }
    const Vec centre = centre_of(tile_of(place));
    return {std::clamp(place.x, centre.x - kQuarterTile, centre.x + kQuarterTile),
            std::clamp(place.y, centre.y - kQuarterTile, centre.y + kQuarterTile)};
}

/// Moves the places that fall on blocked ground, or beyond it.
void fit_to_ground(const OpenTiles& ground, Tile middle, std::vector<Vec>& places) {
    std::int32_t furthest = 0;
    TileRect covered = TileRect::square(middle, 1);
    for (const Vec place : places) {
        const Tile tile = tile_of(place);
        furthest = std::max(furthest, steps_between(tile, middle));
        covered = {{std::min(covered.low.x, tile.x), std::min(covered.low.y, tile.y)},
                   {std::max(covered.high.x, tile.x + 1), std::max(covered.high.y, tile.y + 1)}};
    }
    if (!covered.grown(1).any([&](Tile tile) { return !ground.has(tile); })) {
        return;
    }
    Surroundings around{ground, middle, furthest + kDetourSteps, places.size()};
    std::vector<Vec*> lost;
    for (Vec& place : places) {
        if (around.claim(tile_of(place))) {
            place = off_the_walls(ground, place);
        } else {
            lost.push_back(&place);
        }
    }
    for (Vec* place : lost) {
        *place = around.spare_place();
    }
}

} // namespace

Formation plan_formation(World& world, std::span<const UnitId> units,
                         const Destination& destination) {
    if (units.empty()) {
        return {};
    }
    const FormationGrid layout = lay_out(world, units, destination);
    Formation formation{.places = draw_up(enlist(world, units, layout), layout)};
    fit_to_ground(world.paths.open_tiles(world.motion[units[0]].owner), tile_of(layout.anchor),
                  formation.places);
    if (units.size() > 1) {
        // Two orders of one tick differ in a unit or in the point, or they may as well be one.
        const std::uint64_t order =
            scramble(static_cast<std::uint32_t>(world.tick)) + units[0].bits();
        const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(layout.anchor.x.raw)}
                                    << 32;
        const auto name = static_cast<MarchId>(scramble(order + place + layout.anchor.y.raw)) | 1U;
        formation.march = name * kFacings + facing_of(layout.forward);
    }
    return formation;
}

} // namespace cohort::engine
