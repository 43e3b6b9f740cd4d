#include "engine/combat/targeting.hpp"

#include "engine/movement/directions.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

// A candidate's cost is its distance, with these added or taken off.
constexpr Fixed kPreferredBonus = Fixed::from_int(3);
constexpr Fixed kWorkerPenalty = Fixed::from_int(2);
constexpr Fixed kFutilePenalty = Fixed::from_int(4);
/// Up to this much by chance, so that a line of archers does not spend a volley on one man.
constexpr Fixed kShooterWhim = Fixed::from_int(2);
constexpr Fixed kSoundWallPenalty = Fixed::from_int(3);
constexpr Fixed kUnfit{INT32_MAX};

constexpr std::int32_t kBreachSearchTiles = 12;
/// In a throng, the others on a tile are hardly better targets than these.
constexpr std::int32_t kWeighedPerTile = 2;

/// The cheapest of the candidates that it is offered, and of equals the first.
template <class Id>
struct Best {
    Id id{};
    Fixed cost = kUnfit;

    void offer(Id candidate, Fixed candidate_cost) {
        if (candidate_cost < cost) {
            id = candidate;
            cost = candidate_cost;
        }
    }
};

void each_body(const Motion& motion, TileRect box, SeatSet seats, auto&& visit,
               std::int32_t most_per_tile = kNoSlot) {
    motion.crowd.each_of(motion.bodies, box, seats, visit, most_per_tile);
}

TileRect box_around(const World& world, Vec point, std::int32_t tiles) {
    return TileRect::square(tile_of(point), 1).grown(tiles).clipped_to(world.terrain.bounds());
}

UnitId id_at(const World& world, Best<UnitSlot> best) {
    return best.cost == kUnfit ? UnitId{} : world.units.at_slot(best.id).id;
}

bool would_pick(const EntityKind& attacker, const EntityKind& target) {
    return attacker.only_attacks == 0 || (attacker.only_attacks & target.classes) != 0;
}

/// What sort of target a body is to an attacker, as a length to add to its distance.
Fixed reluctance(const World& world, const EntityKind& kind, const Stats& stats, const Body& body) {
    const UnitKind& theirs = (*world.rules)[body.kind];
    Fixed cost = theirs.temper == Temper::Soldier ? Fixed{} : kWorkerPenalty;
    if ((kind.prefers & theirs.classes) != 0) {
        cost -= kPreferredBonus;
    }
    if (damage(stats.attack, theirs.classes, world.stats(body.owner)[body.kind].armour) <= 1) {
        cost += kFutilePenalty;
    }
    return cost;
}

/// Weighs enemy units for one attacker.
class UnitJudge {
public:
    UnitJudge(const World& world, const Unit& unit, const TargetSearch& search)
        : world_{world}, unit_{unit}, own_{world.motion[unit.id]}, kind_{world.kind(unit)},
          stats_{world.stats(unit)}, search_{search} {}

    void operator()(UnitSlot slot, const Body& body) {
        const Fixed edges = own_.radius() + body.radius();
        if (!body.seen_by.contains(own_.owner) ||
            !within(own_.position, body.position, search_.reach + edges)) {
            return;
        }
        const Fixed gap = polar(body.position - own_.position).length - edges;
        const Fixed cost = gap + whim(slot) + reluctance_for(body);
        if (cost < best.cost && can_attack(body, gap)) {
            best.offer(slot, cost);
        }
    }

    Best<UnitSlot> best;

private:
    [[nodiscard]] Fixed whim(UnitSlot slot) const {
        const std::uint32_t mixed = (slot * 0x9E37'79B1U + unit_.id.slot) * 0x85EB'CA6BU;
        return kind_.projectile ? scale_trunc(kShooterWhim, mixed >> 16, Fixed::kOne) : Fixed{};
    }

    /// Neighbours are mostly of one kind, so the last answer is kept.
    Fixed reluctance_for(const Body& body) {
        if (body.kind != last_kind_ || body.owner != last_owner_) {
            last_kind_ = body.kind;
            last_owner_ = body.owner;
            last_reluctance_ = reluctance(world_, kind_, stats_, body);
        }
        return last_reluctance_;
    }

    [[nodiscard]] bool can_attack(const Body& body, Fixed gap) const {
        return would_pick(kind_, (*world_.rules)[body.kind]) &&
               (stats_.min_range.raw == 0 || gap >= stats_.min_range) &&
               (search_.leash.raw == 0 || within(body.position, search_.post, search_.leash)) &&
               (gap <= stats_.range ||
                world_.paths.connected(tile_of(own_.position), tile_of(body.position),
                                       own_.owner)) &&
               !(kind_.friendly_fire && endangers_friends(world_, unit_, body.position));
    }

    const World& world_;
    const Unit& unit_;
    const Body& own_;
    const UnitKind& kind_;
    const Stats& stats_;
    const TargetSearch& search_;
    UnitKindId last_kind_;
    Seat last_owner_;
    Fixed last_reluctance_;
};

/// Looks in ever wider boxes, so that a unit in the thick of a fight weighs only its neighbours.
UnitId pick_unit(const World& world, const Unit& unit, const TargetSearch& search) {
    const Vec position = world.position(unit.id);
    const SeatSet foes = world.players[unit.owner].foes;
    const std::int32_t widest = search.reach.floor() + 1;
    if (!world.motion.crowd.any_in(box_around(world, position, widest), foes)) {
        return {};
    }
    UnitJudge judge{world, unit, search};
    for (std::int32_t tiles = world.stats(unit).range.floor() + 1;; tiles += 2) {
        each_body(world.motion, box_around(world, position, std::min(tiles, widest)), foes, judge,
                  kWeighedPerTile);
        if (judge.best.cost != kUnfit || tiles >= widest) {
            return id_at(world, judge.best);
        }
    }
}

/// Calls `visit(building)` once for each started building of an enemy of `seat` that is in `box`.
void each_enemy_building(const World& world, TileRect box, Seat seat, auto&& visit) {
    const SeatSet foes = world.players[seat].foes;
    box.each([&](Tile tile) {
        const Building* building = world.building_at(tile);
        if (building != nullptr && foes.contains(building->owner) && building->started() &&
            building->area.clipped_to(box).low == tile) {
            visit(*building);
        }
    });
}

Fixed distance_to(TileRect area, Vec point) {
    return polar(nearest_point(area, point) - point).length;
}

BuildingId pick_building(const World& world, const Unit& unit, const TargetSearch& search) {
    const Body& body = world.motion[unit.id];
    const UnitKind& kind = world.kind(unit);
    const Stats& stats = world.stats(unit);
    const TileRect box = box_around(world, body.position, search.reach.floor() + 1);
    Best<BuildingId> best;
    each_enemy_building(world, box, unit.owner, [&](const Building& building) {
        const BuildingKind& theirs = world.kind(building);
        const Fixed gap = distance_to(building.area, body.position) - body.radius();
        // Walls are attacked only when they are in the way.
        if (!theirs.wall && would_pick(kind, theirs) && building.seen_by.contains(unit.owner) &&
            gap <= search.reach && (stats.min_range.raw == 0 || gap >= stats.min_range) &&
            (search.leash.raw == 0 || distance_to(building.area, search.post) <= search.leash) &&
            (gap <= stats.range ||
             can_walk_up_to(world, unit.owner, body.position, building.area))) {
            const Fixed harmless = theirs.projectile ? Fixed{} : kWorkerPenalty;
            best.offer(building.id,
                       gap + (theirs.passage == Passage::Everyone ? kFutilePenalty : harmless));
        }
    });
    return best.id;
}

} // namespace

Target pick_target(const World& world, const Unit& unit, const TargetSearch& search) {
    if (const UnitId enemy = pick_unit(world, unit, search)) {
        return enemy;
    }
    if (search.buildings && world.buildings.slot_count() > 0) {
        return pick_building(world, unit, search);
    }
    return {};
}

UnitId pick_target(const World& world, const Building& building) {
    const Stats& stats = world.stats(building);
    const BuildingKind& kind = world.kind(building);
    const TileRect box =
        building.area.grown(stats.range.floor() + 1).clipped_to(world.terrain.bounds());
    Best<UnitSlot> best;
    each_body(world.motion, box, world.players[building.owner].foes,
              [&](UnitSlot slot, const Body& body) {
                  const Fixed gap =
                      std::max(distance_to(building.area, body.position) - body.radius(), Fixed{});
                  if (body.seen_by.contains(building.owner) && gap <= stats.range &&
                      gap >= stats.min_range && would_pick(kind, (*world.rules)[body.kind])) {
                      best.offer(slot, gap + reluctance(world, kind, stats, body));
                  }
              });
    return id_at(world, best);
}

UnitId pick_patient(const World& world, const Unit& healer, Fixed reach) {
    const Vec position = world.position(healer.id);
    const TileRect box = box_around(world, position, reach.floor() + 1);
    Best<UnitSlot> best;
    each_body(world.motion, box, world.allies(healer.owner), [&](UnitSlot slot, const Body& body) {
        const Unit& unit = world.units.at_slot(slot);
        const std::int32_t full = world.stats(unit).hit_points;
        const Fixed gap = polar(body.position - position).length;
        if (unit.hp < full && unit.id != healer.id && gap <= reach + body.radius() &&
            would_pick(world.kind(healer), world.kind(unit)) &&
            (gap <= world.stats(healer).range ||
             world.paths.connected(tile_of(position), tile_of(body.position), healer.owner))) {
            best.offer(slot, gap + scale_trunc(reach, unit.hp, full));
        }
    });
    return id_at(world, best);
}

BuildingId pick_breach(const World& world, const Unit& unit, Vec dead_end, Vec goal) {
    const TileRect box = box_around(world, dead_end, kBreachSearchTiles);
    Best<BuildingId> best;
    each_enemy_building(world, box, unit.owner, [&](const Building& building) {
        if (world.kind(building).passage != Passage::Everyone &&
            can_walk_up_to(world, unit.owner, world.position(unit.id), building.area)) {
            // A damaged stretch draws the others, so that one hole is made rather than many dents.
            const Fixed soundness =
                scale_trunc(kSoundWallPenalty, building.hp, world.stats(building).hit_points);
            best.offer(building.id, distance_to(building.area, dead_end) +
                                        distance_to(building.area, goal) + soundness);
        }
    });
    return best.id;
}

bool can_walk_up_to(const World& world, Seat seat, Vec from, TileRect area) {
    const auto reached = [&](Tile tile) {
        return world.paths.connected(tile_of(from), tile, seat);
    };
    return TileRect{area.low - Tile{1, 0}, area.high + Tile{1, 0}}.any(reached) ||
           TileRect{area.low - Tile{0, 1}, area.high + Tile{0, 1}}.any(reached);
}

bool endangers_friends(const World& world, const Unit& unit, Vec point) {
    const Fixed radius = world.stats(unit).splash_radius;
    bool near = false;
    each_body(world.motion, box_around(world, point, radius.floor() + 1), world.allies(unit.owner),
              [&](UnitSlot slot, const Body& body) {
                  near |=
                      slot != unit.id.slot && within(body.position, point, radius + body.radius());
              });
    return near;
}

} // namespace cohort::engine
