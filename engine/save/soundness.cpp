#include "engine/save/soundness.hpp"

#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <functional>

namespace cohort::engine {
namespace {

/// Over a year of play, and far enough from overflow for any timer to be added.
constexpr Tick kLastSoundTick = 1'000'000'000;

constexpr bool between(std::int64_t value, std::int64_t least, std::int64_t most) {
    return value >= least && value <= most;
}

bool between(const Resources& resources, std::int64_t least, std::int64_t most) {
    return std::ranges::all_of(resources.amounts,
                               [&](std::int32_t amount) { return between(amount, least, most); });
}

/// The checks, as overloads of `sound`.
class Inspector {
public:
    explicit Inspector(const World& world) : world_{world}, rules_{*world.rules} {}

    [[nodiscard]] bool all_sound(const auto& items) const {
        for (const auto& item : items) {
            if (!sound(item)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool sound(const Course& course) const {
        const MarketRules& market = rules_.market;
        return between(world_.tick, 0, kLastSoundTick) &&
               between(course.market_prices, 0, std::max(market.max_price, limits::kAmount)) &&
               (course.outcome.winners - SeatSet::all()).empty();
    }

    [[nodiscard]] bool sound(const Terrain& terrain) const {
        const auto unsorted = [](const Remainder& a, const Remainder& b) {
            return a.tile >= b.tile;
        };
        return terrain.width() > 0 && terrain.height() > 0 &&
               terrain.deposits.bounds() == terrain.bounds() &&
               !terrain.bounds().any([&](Tile tile) {
                   return !none_or_in(rules_.deposits, terrain.deposits[tile]);
               }) &&
               std::ranges::adjacent_find(terrain.remainders, unsorted) ==
                   terrain.remainders.end() &&
               all_sound(terrain.remainders);
    }

    [[nodiscard]] bool sound(const Player& player) const {
        const auto number = static_cast<std::size_t>(&player - world_.players.items.data());
        const bool taken = number >= 1 && number <= world_.setup->seats.size();
        const Advancement& advancement = player.advancement;
        return taken == (player.standing != Standing::Absent) &&
               between(player.stock, 0, kMaxSum + 1) && sound(player.tally) && sound(player.home) &&
               between(player.falls_at, 0, 2 * kLastSoundTick) &&
               none_or_in(rules_.civilisations, advancement.civilisation) &&
               between(advancement.age, 1, std::ssize(rules_.ages)) &&
               between(advancement.handicap_percent, limits::kMinHandicapPercent,
                       limits::kMaxHandicapPercent);
    }

    [[nodiscard]] bool sound(const Unit& unit) const {
        const std::size_t groups =
            world_.setup->scenario ? world_.setup->scenario->groups.size() : 1;
        const Building* shelter = world_.buildings.find(unit.inside);
        const bool placed = !unit.inside || (shelter != nullptr &&
                                             std::ranges::count(shelter->garrison, unit.id) == 1 &&
                                             unit.order.type == OrderType::Idle);
        return rules_.units.contains(unit.kind) && sound(unit.owner) &&
               between(unit.hp, 1, limits::kHitPoints) && placed && unit.group < groups &&
               sound(unit.order) && unit.queued.size() <= kMaxQueuedOrders &&
               all_sound(unit.queued) && unit.load.resource <= kResources.back() &&
               between(unit.load.amount, 0, limits::kCarry) &&
               between(unit.work.since, 0, world_.tick) && between(unit.work.effort, 0, kMaxSum);
    }

    [[nodiscard]] bool sound(const Building& building) const {
        const auto inside = [&](UnitId id) {
            return world_.units.contains(id) && world_.units[id].inside == building.id;
        };
        const auto buildable = [&](Tile tile) {
            const DepositKindId deposit = world_.terrain.deposits[tile];
            return is_land(world_.terrain.ground[tile]) &&
                   !(building.started() && deposit && rules_[deposit].blocks);
        };
        return sound(building.kind, building.area) && !building.area.any(std::not_fn(buildable)) &&
               sound(building.owner) && between(building.hp, 1, limits::kHitPoints) &&
               between(building.progress, 0, kComplete) &&
               between(building.finished_at, 0, world_.tick) &&
               between(building.mending, 0, kMaxSum) &&
               between(building.mended_hp, 0, limits::kHitPoints) &&
               between(building.paid, 0, limits::kAmount) &&
               between(building.crop, 0, limits::kAmount) && sound(building.production) &&
               building.garrison.size() <= limits::kGarrison &&
               std::ranges::all_of(building.garrison, inside);
    }

    [[nodiscard]] bool sound(const FogMemory& memory) const {
        return all_sound(memory.ghosts) && all_sound(memory.stale_tiles);
    }

private:
    template <class Kind>
    static bool none_or_in(const KindTable<Kind>& table, KindId<Kind> id) {
        return !id || table.contains(id);
    }

    [[nodiscard]] bool sound(Seat seat) const { return seat.number <= world_.setup->seats.size(); }
    [[nodiscard]] bool sound(Vec point) const { return world_.terrain.contains(tile_of(point)); }

    [[nodiscard]] bool sound(BuildingKindId kind, TileRect area) const {
        return rules_.buildings.contains(kind) && world_.terrain.contains(area.low) &&
               area == TileRect::square(area.low, rules_[kind].size_tiles) &&
               world_.terrain.bounds().contains(area);
    }

    [[nodiscard]] bool sound(const Remainder& remainder) const {
        return world_.terrain.contains(remainder.tile) && world_.terrain.deposits[remainder.tile] &&
               between(remainder.amount, 1, limits::kAmount);
    }

    [[nodiscard]] static bool sound(const Tally& tally) {
        const auto sum = [](const Resources& line) { return between(line, -kMaxSum, kMaxSum); };
        const auto count = [](std::int32_t number) { return between(number, 0, kMaxSum); };
        return std::ranges::all_of(std::array{tally.gathered, tally.spent, tally.traded, tally.sent,
                                              tally.received},
                                   sum) &&
               std::ranges::all_of(std::array{tally.commands, tally.units_trained, tally.units_lost,
                                              tally.units_killed, tally.buildings_lost,
                                              tally.buildings_razed},
                                   count) &&
               between(tally.value_destroyed, 0, std::int64_t{kMaxSum} * limits::kAmount);
    }

    [[nodiscard]] bool sound(const Order& order) const {
        return sound(order.point) && none_or_in(rules_.deposits, order.deposit);
    }

    [[nodiscard]] bool sound(const Job& job) const {
        return (job.unit ? rules_.units.contains(job.unit) && !job.technology
                         : rules_.technologies.contains(job.technology)) &&
               between(job.paid, 0, limits::kAmount);
    }

    [[nodiscard]] bool sound(const Production& production) const {
        return production.queue.size() <= limits::kQueue && all_sound(production.queue) &&
               between(production.progress, 0, kComplete) &&
               none_or_in(rules_.units, production.repeat) &&
               (!production.rally || (sound(production.rally->point) &&
                                      none_or_in(rules_.deposits, production.rally->deposit)));
    }

    [[nodiscard]] bool sound(const Ghost& ghost) const {
        return sound(ghost.kind, ghost.area) && sound(ghost.owner) &&
               between(ghost.hp, 1, limits::kHitPoints) &&
               between(ghost.max_hp, 1, limits::kHitPoints) &&
               between(ghost.progress, 0, kComplete);
    }

    [[nodiscard]] bool sound(const StaleTile& stale) const {
        return world_.terrain.contains(stale.tile) && none_or_in(rules_.deposits, stale.was) &&
               stale.seats.bits < 2U << world_.setup->seats.size();
    }

    const World& world_;
    const Rules& rules_;
};

} // namespace

const char* find_unsound_part(const World& world) {
    const Inspector inspector{world};
    if (!inspector.sound(world.course)) {
        return "course";
    }
    if (!inspector.sound(world.terrain)) {
        return "terrain";
    }
    if (!inspector.all_sound(world.players)) {
        return "players";
    }
    if (!inspector.all_sound(world.units)) {
        return "units";
    }
    if (!inspector.all_sound(world.buildings)) {
        return "buildings";
    }
    return inspector.sound(world.memory) ? nullptr : "memory";
}

} // namespace cohort::engine
