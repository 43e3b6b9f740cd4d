#include "engine/economy/work_search.hpp"

#include "engine/economy/work.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <array>

namespace cohort::engine {
namespace {

constexpr std::int32_t kSearchTiles = 10;
constexpr Fixed kSearchReach = Fixed::from_int(kSearchTiles);
/// A worker walks this much further to avoid sharing a deposit, and more if that is full.
constexpr Fixed kSharingDetour = Fixed::from_int(3);
constexpr Fixed kFullDetour = Fixed::from_int(2 * kSearchTiles);
constexpr std::int32_t kLongWayRoundTiles = 4 * kSearchTiles;
constexpr std::int32_t kRoomAroundCarcass = 8;

/// A number for each tile within `kSearchTiles` of a middle.
class Patch {
public:
    static constexpr std::int32_t kSide = 2 * kSearchTiles + 1;

    explicit Patch(Tile middle) : area_{TileRect::square(middle, 1).grown(kSearchTiles)} {}

    [[nodiscard]] TileRect area() const { return area_; }
    std::uint16_t& operator[](Tile tile) { return numbers_[index_of(tile)]; }
    /// Zero outside the patch.
    [[nodiscard]] std::int32_t at(Tile tile) const {
        return area_.contains(tile) ? numbers_[index_of(tile)] : 0;
    }

private:
    [[nodiscard]] std::size_t index_of(Tile tile) const {
        return (tile.y - area_.low.y) * kSide + tile.x - area_.low.x;
    }

    TileRect area_;
    std::array<std::uint16_t, kSide * kSide> numbers_{};
};

/// How many other workers of the team have taken on each tile.
Patch count_claims(const World& world, const Unit& asker, Tile middle) {
    Patch claims{middle};
    for (const Unit& unit : world.units) {
        if (unit.order.type == OrderType::Gather && unit.work.phase != Work::Phase::Starting &&
            !unit.order.target && unit.id != asker.id &&
            world.allies(asker.owner).contains(unit.owner) &&
            claims.area().contains(tile_of(unit.order.point))) {
            ++claims[tile_of(unit.order.point)];
        }
    }
    return claims;
}

/// The steps to each tile, counted from 1 where the unit would come up to `middle`; zero where the
/// way leaves the patch. As the crow flies, the far side of a wood would seem near.
Patch count_steps(const World& world, const Unit& unit, Tile middle) {
    const Tile from = tile_of(world.position(unit.id));
    const Tile first = world.paths.nearest_reachable(from, TileRect::square(middle, 1), unit.owner);
    Patch steps{middle};
    InlineVector<Tile, Patch::kSide * Patch::kSide> reached;
    const auto reach = [&](Tile tile, std::int32_t count) {
        if (steps.area().contains(tile) && steps[tile] == 0 &&
            world.paths.passable(tile, unit.owner)) {
            steps[tile] = static_cast<std::uint16_t>(count);
            reached.push_back(tile);
        }
    };
    reach(first, 1);
    std::size_t next = 0;
    while (next < reached.size()) {
        const Tile tile = reached[next++];
        for (const Tile side : kFourWays) {
            reach(tile + side, steps[tile] + 1);
        }
    }
    return steps;
}

/// The walk to the nearest side of a tile.
std::int32_t steps_up_to(const Patch& steps, Tile tile) {
    std::int32_t least = kLongWayRoundTiles;
    for (const Tile side : kFourWays) {
        const std::int32_t count = steps.at(tile + side);
        least = count > 0 ? std::min(least, count) : least;
    }
    return least;
}

/// How many can work at a tile at once; none if the unit cannot get to any side of it.
std::int32_t room_at(const World& world, const Unit& unit, Tile tile) {
    const Tile from = tile_of(world.position(unit.id));
    const auto reachable = [&](Tile side) {
        return world.paths.passable(side, unit.owner) &&
               world.paths.connected(from, side, unit.owner);
    };
    if (reachable(tile)) {
        return kRoomAroundCarcass;
    }
    const auto sides =
        std::ranges::count_if(kFourWays, [&](Tile side) { return reachable(tile + side); });
    return sides == 0 ? 0 : static_cast<std::int32_t>(sides) + 1;
}

/// The cheapest of the orders offered to it; of equals, the first.
struct BestOrder {
    std::optional<Order> order;
    std::int64_t cost = INT64_MAX;

    void offer(const std::optional<Order>& candidate, std::int64_t its_cost) {
        if (candidate && its_cost < cost) {
            order = candidate;
            cost = its_cost;
        }
    }
};

std::optional<Order> find_tile(const World& world, const Unit& unit, Vec around, auto&& wanted) {
    const Patch claims = count_claims(world, unit, tile_of(around));
    const Patch steps = count_steps(world, unit, tile_of(around));
    const DepositGrid& known = world.memory.deposits[unit.owner];
    BestOrder best;
    claims.area().clipped_to(world.terrain.bounds()).each([&](Tile tile) {
        const bool present_one =
            unit.order.type == OrderType::Gather && tile == tile_of(unit.order.point);
        if (!known[tile] || !wanted(known[tile]) || present_one ||
            !world.sight[unit.owner].explored[tile]) {
            return;
        }
        if (const std::int32_t room = room_at(world, unit, tile); room > 0) {
            const std::int64_t crowding = std::int64_t{kSharingDetour.raw} * claims.at(tile) +
                                          (claims.at(tile) >= room ? kFullDetour.raw : 0);
            best.offer(order_to_gather(world, unit, tile),
                       distance(centre_of(tile), around).raw / 2 +
                           (kOneTile * steps_up_to(steps, tile)).raw + crowding);
        }
    });
    return best.order;
}

std::optional<Order> find_farm(const World& world, const Unit& unit, Vec around, auto&& wanted) {
    BestOrder best;
    for (const Building& farm : world.buildings) {
        const DepositKindId crop = world.kind(farm).deposit;
        if (crop && wanted(crop) && farm.id != unit.order.target.building &&
            within(centre_of(farm.area), around, kSearchReach) && !farmer_of(world, farm)) {
            best.offer(order_to_gather(world, unit, farm),
                       distance_squared(centre_of(farm.area), around));
        }
    }
    return best.order;
}

std::optional<Order> find_game(const World& world, const Unit& unit, Vec around, auto&& wanted) {
    BestOrder best;
    for (const Unit& prey : world.units) {
        if (prey.owner != kNature || prey.id == unit.order.target.unit) {
            continue;
        }
        const UnitKind& kind = world.kind(prey);
        const Body& body = world.motion[prey.id];
        if (kind.temper == Temper::Timid && kind.deposit && wanted(kind.deposit) &&
            body.seen_by.contains(unit.owner) && within(body.position, around, kSearchReach)) {
            best.offer(order_to_gather(world, unit, prey), distance_squared(body.position, around));
        }
    }
    return best.order;
}

std::optional<Order> find_source(const World& world, const Unit& unit, Vec around, auto&& wanted) {
    if (unit.owner == kNature) {
        return std::nullopt; // It keeps no memory of the map.
    }
    std::optional<Order> found = find_tile(world, unit, around, wanted);
    found = found ? found : find_farm(world, unit, around, wanted);
    return found ? found : find_game(world, unit, around, wanted);
}

/// The nearest of the unit's seat's buildings that suits it and can be walked to.
const Building* find_nearest(const World& world, const Unit& unit, std::int64_t limit_squared,
                             auto&& suits) {
    const Building* nearest = nullptr;
    for (const Building& building : world.buildings) {
        if (building.owner == unit.owner && suits(building)) {
            const std::int64_t away = distance_squared(building.area, world.position(unit.id));
            if (away < limit_squared && can_approach(world, unit, building.area)) {
                nearest = &building;
                limit_squared = away;
            }
        }
    }
    return nearest;
}

std::optional<Order> order_if_able(const World& world, const Unit& unit, DepositKindId deposit,
                                   Vec point, Target target) {
    const Stats& stats = world.stats(unit);
    if (unit.owner == kNature || !stats.gathers(deposit) || stats.carry == 0) {
        return std::nullopt;
    }
    return Order{.type = OrderType::Gather, .point = point, .target = target, .deposit = deposit};
}

} // namespace

std::optional<Order> order_to_gather(const World& world, const Unit& unit, Tile tile) {
    const DepositKindId known =
        unit.owner == kNature ? DepositKindId{} : world.memory.deposits[unit.owner][tile];
    return order_if_able(world, unit, known, centre_of(tile), {});
}

std::optional<Order> order_to_gather(const World& world, const Unit& unit, const Unit& prey) {
    const bool game = prey.owner == kNature && world.stats(unit).armed();
    return order_if_able(world, unit, game ? world.kind(prey).deposit : DepositKindId{},
                         world.position(prey.id), prey.id);
}

std::optional<Order> order_to_gather(const World& world, const Unit& unit, const Building& farm) {
    const bool own = farm.owner == unit.owner && farm.finished();
    return order_if_able(world, unit, own ? world.kind(farm).deposit : DepositKindId{},
                         centre_of(farm.area), farm.id);
}

bool has_room_at(const World& world, const Unit& unit, Tile tile) {
    return count_claims(world, unit, tile).at(tile) < room_at(world, unit, tile);
}

UnitId farmer_of(const World& world, const Building& farm) {
    const Unit* farmer = world.units.find(farm.farmer);
    const bool at_it = farmer != nullptr && farmer->order.type == OrderType::Gather &&
                       farmer->order.target == Target{farm.id};
    return at_it ? farm.farmer : UnitId{};
}

std::optional<Order> find_more(const World& world, const Unit& unit, DepositKindId deposit,
                               Vec around) {
    return find_source(world, unit, around, [&](DepositKindId kind) { return kind == deposit; });
}

std::optional<Order> find_work_at(const World& world, const Unit& unit, const Building& drop_off) {
    const ResourceSet taken = world.kind(drop_off).drop_off;
    return find_source(world, unit, centre_of(drop_off.area), [&](DepositKindId kind) {
        return taken.contains((*world.rules)[kind].resource);
    });
}

const Building* find_drop_off(const World& world, const Unit& unit) {
    return find_nearest(world, unit, INT64_MAX, [&](const Building& building) {
        return building.finished() && world.kind(building).drop_off.contains(unit.load.resource);
    });
}

const Building* find_foundation(const World& world, const Unit& unit) {
    return find_nearest(world, unit, squared(kSearchReach),
                        [](const Building& building) { return !building.finished(); });
}

} // namespace cohort::engine
