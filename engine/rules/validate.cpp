#include "engine/rules/validate.hpp"

#include <algorithm>
#include <string_view>

#include "engine/rules/free_tiles.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/setup.hpp"
#include "engine/rules/stat_ranges.hpp"

namespace cohort::engine {
namespace {

constexpr std::int32_t kLongestMatchTicks = limits::kMatchSeconds * kTicksPerSecond;

/// Runs checks, and remembers the first that failed.
class Inspection {
public:
    explicit Inspection(const Rules& inspected) : rules{inspected} {}

    const Rules& rules;
    std::optional<std::string> fault;

    void about(std::string_view subject) { subject_ = subject.substr(0, limits::kIdBytes); }

    void expect(bool sound, std::string_view what) {
        if (!sound && !fault) {
            fault = std::string{subject_} + ": bad " + std::string{what};
        }
    }
    void range(std::int64_t number, std::int64_t least, std::int64_t most, std::string_view what) {
        expect(number >= least && number <= most, what);
    }
    void size(const auto& list, std::size_t least, std::size_t most, std::string_view what) {
        expect(list.size() >= least && list.size() <= most, what);
    }
    void text(const std::string& words, std::size_t max_bytes) {
        size(words, 0, max_bytes, "text");
    }
    void age(Age number) { expect(number >= 1 && number <= rules.ages.size(), "age"); }
    void classes(ClassSet set) { expect(set >> rules.classes.size() == 0, "class"); }
    void resources(const Resources& resources) {
        for (const std::int32_t amount : resources.amounts) {
            range(amount, 0, limits::kAmount, "amount");
        }
    }
    template <class Kind>
    void required(KindId<Kind> id, const KindTable<Kind>& table) {
        expect(table.contains(id), "reference");
    }
    template <class Kind>
    void optional(KindId<Kind> id, const KindTable<Kind>& table) {
        expect(!id || table.contains(id), "reference");
    }
    template <class Kind>
    void all(const std::vector<KindId<Kind>>& ids, const KindTable<Kind>& table) {
        size(ids, 0, limits::kKinds, "list");
        for (const KindId<Kind> id : ids) {
            required(id, table);
        }
    }

private:
    std::string_view subject_;
};

void inspect_names(Inspection& check, const Named& kind) {
    check.about(kind.id);
    check.size(kind.id, 1, limits::kIdBytes, "id");
    check.text(kind.name, limits::kNameBytes);
    check.text(kind.description, limits::kTextBytes);
}

void inspect_offer(Inspection& check, const Requirements& needs, Slot slot) {
    check.age(needs.age);
    check.optional(needs.civilisation, check.rules.civilisations);
    check.optional(needs.technology, check.rules.technologies);
    check.optional(needs.building, check.rules.buildings);
    check.expect(slot < kSlotKeys.size(), "slot");
}

std::size_t count_parts(Stat stat, const Rules& rules) {
    if (stat == Stat::Attack || stat == Stat::Armour) {
        return rules.classes.size();
    }
    if (stat == Stat::Gather) {
        return rules.deposits.size();
    }
    return stat == Stat::Cost ? kResources.size() : 1;
}

void inspect_effects(Inspection& check, const std::vector<Effect>& effects) {
    check.size(effects, 0, limits::kEffects, "number of effects");
    for (const Effect& effect : effects) {
        check.expect(effect.stat <= Stat::TributeFee && effect.operation <= Operation::Percent,
                     "effect");
        check.expect(effect.part == Effect::kEveryPart ||
                         effect.part < count_parts(effect.stat, check.rules),
                     "part");
        const std::int32_t most = effect.operation == Operation::Percent
                                      ? limits::kEffectPercent
                                      : range_of(effect.stat).most;
        check.range(effect.amount, -most, most, "effect");
        check.age(effect.from_age);
        check.classes(effect.classes);
        check.all(effect.units, check.rules.units);
        check.all(effect.buildings, check.rules.buildings);
        check.all(effect.technologies, check.rules.technologies);
    }
}

void inspect_entity(Inspection& check, const EntityKind& kind) {
    check.text(kind.model, limits::kIdBytes);
    check.classes(kind.classes | kind.prefers | kind.only_attacks);
    each_number(kind.stats, [&](Stat stat, std::size_t part, std::int32_t number) {
        const StatRange range =
            part < count_parts(stat, check.rules) ? range_of(stat) : StatRange{};
        check.range(number, range.least, range.most, "stat");
    });
    inspect_offer(check, kind.needs, kind.slot);
    check.optional(kind.projectile, check.rules.projectiles);
    check.optional(kind.deposit, check.rules.deposits);
    check.range(kind.windup_ticks, 0, limits::kWindupSeconds * kTicksPerSecond, "windup");
}

void inspect(Inspection& check, const UnitKind& kind) {
    inspect_entity(check, kind);
    check.optional(kind.trained_at, check.rules.buildings);
    check.expect(kind.temper <= Temper::Fierce, "temper");
    check.range(kind.radius.raw, kRadiusRange.least, kRadiusRange.most, "radius");
    check.range(kind.formation_rank, 0, limits::kFormationRank, "rank");
    check.range(kind.garrison_shots, 0, limits::kShots, "shots");
}

void inspect(Inspection& check, const BuildingKind& kind) {
    inspect_entity(check, kind);
    check.expect(kind.page <= BuildPage::Military, "page");
    check.expect(kind.passage <= Passage::Everyone, "passage");
    check.range(kind.size_tiles, 1, kind.wall ? 1 : limits::kBuildingTiles, "size");
    check.expect(kind.drop_off.bits >> kResources.size() == 0, "drop-off");
    check.classes(kind.shelters);
    check.range(kind.max_shots, 0, limits::kShots, "shots");
}

void inspect(Inspection& check, const DepositKind& kind) {
    check.text(kind.model, limits::kIdBytes);
    check.expect(kind.resource <= Resource::Stone, "resource");
    check.range(kind.amount, 1, limits::kDepositAmount, "amount");
    check.range(kind.decay_per_minute, 0, limits::kDepositAmount, "decay");
}

void inspect(Inspection& check, const ProjectileKind& kind) {
    check.text(kind.model, limits::kIdBytes);
    check.range(kind.speed_per_tick.raw, kFlightRange.least, kFlightRange.most, "speed");
    check.range(kind.arc_percent, 0, 100, "arc");
}

void inspect(Inspection& check, const Technology& kind) {
    check.text(kind.icon, limits::kIdBytes);
    check.resources(kind.cost);
    check.range(kind.research_ticks, 1, range_of(Stat::MakeTime).most, "time");
    check.required(kind.researched_at, check.rules.buildings);
    inspect_offer(check, kind.needs, kind.slot);
    check.range(kind.needs_buildings, 0, limits::kKinds, "number of buildings");
    check.expect(kind.reaches_age <= check.rules.ages.size(), "age");
    inspect_effects(check, kind.effects);
    TechnologyId earlier = kind.needs.technology;
    for (std::size_t steps = 0;
         steps < limits::kKinds && check.rules.technologies.contains(earlier); ++steps) {
        earlier = check.rules[earlier].needs.technology;
    }
    check.expect(!earlier, "line of technologies");
}

void inspect(Inspection& check, const Civilisation& kind) {
    check.size(kind.bonuses, 0, limits::kEffects, "number of bonuses");
    for (const std::string& bonus : kind.bonuses) {
        check.text(bonus, limits::kTextBytes);
    }
    check.resources(kind.extra_resources);
    inspect_effects(check, kind.effects);
}

void inspect(Inspection& check, const Stockpile& stockpile) {
    check.resources(stockpile.resources);
}

void inspect_table(Inspection& check, const auto& kinds, std::size_t least, std::size_t most) {
    check.about("rules");
    check.size(kinds, least, most, "number of kinds");
    for (const auto& kind : kinds) {
        // Later checks rely on the earlier ones, such as on the number of classes.
        if (check.fault) {
            return;
        }
        inspect_names(check, kind);
        if constexpr (requires { inspect(check, kind); }) {
            inspect(check, kind);
        }
    }
}

void inspect_economy(Inspection& check, const MarketRules& market, const BuildRules& building) {
    check.about("market");
    check.range(market.lot, 1, limits::kPrice, "lot");
    check.range(market.price_step, 0, limits::kPrice, "step");
    check.range(market.min_price, 1, market.max_price, "price");
    check.range(market.max_price, 1, limits::kPrice, "price");
    for (const Resource resource : kResources) {
        check.range(market.start_prices[resource],
                    resource == Resource::Gold ? 0 : market.min_price, market.max_price, "price");
    }
    check.range(market.fee_percent, 0, 100, "fee");
    check.range(market.tribute_fee_percent, 0, 100, "fee");
    check.about("construction");
    check.range(building.helper_percent, 0, 100, "helper");
    check.range(building.repair_speed_percent, 1, limits::kEffectPercent, "repair speed");
    check.range(building.repair_cost_percent, 0, limits::kEffectPercent, "repair cost");
    check.range(building.queue_length, 1, limits::kQueue, "queue");
}

void inspect_start_and_end(Inspection& check, const Rules& rules) {
    check.about("start");
    check.required(rules.start.building, rules.buildings);
    std::int64_t total = 0;
    for (const StartingUnits& units : rules.start.units) {
        check.required(units.kind, rules.units);
        total += units.count;
        check.expect(units.count > 0 && total <= limits::kStartingUnits, "number of units");
    }
    check.about("nature");
    const NatureRules& nature = rules.nature;
    check.all({nature.forest, nature.forage, nature.gold, nature.stone}, rules.deposits);
    check.all({nature.herd, nature.beast}, rules.units);
    check.about("victory");
    check.required(rules.victory.king, rules.units);
    check.range(rules.victory.wonder_ticks, 1, kLongestMatchTicks, "time");
    check.about("score");
    auto points = [&](std::string_view what, std::int32_t number) {
        check.range(number, 0, limits::kPoints, what);
    };
    ScoreRules::fields(rules.score, points);
}

void inspect_seats(Inspection& check, const MatchSetup& setup) {
    check.size(setup.seats, 1, kMaxSeats, "number of seats");
    for (const SeatSetup& seat : setup.seats) {
        check.text(seat.name, limits::kNameBytes);
        check.text(seat.bot, limits::kTextBytes);
        check.text(seat.bot_script, limits::kScriptBytes);
        check.expect(seat.colour < kMaxSeats, "colour");
        check.expect(seat.team <= kMaxSeats, "team");
        check.expect(seat.controller <= Controller::Nobody, "controller");
        check.optional(seat.civilisation, check.rules.civilisations);
        check.range(seat.handicap_percent, limits::kMinHandicapPercent, limits::kMaxHandicapPercent,
                    "handicap");
    }
}

void inspect_ending(Inspection& check, const auto& match) {
    check.expect(match.victory <= Victory::Score, "victory");
    check.expect(match.reveal <= Reveal::All, "reveal");
    check.range(match.time_limit_ticks, 0, kLongestMatchTicks, "time limit");
}

void inspect_placements(Inspection& check, const Scenario& scenario) {
    const Rules& rules = check.rules;
    FreeTiles free_tiles{scenario};
    check.size(scenario.deposits, 0, limits::kScenarioDeposits, "number of deposits");
    for (const ScenarioDeposit& deposit : scenario.deposits) {
        check.required(deposit.kind, rules.deposits);
        check.range(deposit.amount, 1, limits::kDepositAmount, "amount");
        check.expect(scenario.contains(deposit.at) &&
                         !free_tiles.claim(TileRect::square(deposit.at, 1)),
                     "place for a deposit");
    }
    check.size(scenario.buildings, 0, limits::kScenarioBuildings, "number of buildings");
    for (const ScenarioBuilding& building : scenario.buildings) {
        check.expect(building.seat != kNature && building.seat.number <= scenario.seats.size(),
                     "seat");
        check.expect(
            rules.buildings.contains(building.kind) && scenario.contains(building.at) &&
                !free_tiles.claim(TileRect::square(building.at, rules[building.kind].size_tiles)),
            "building");
    }
    const auto room = std::min<std::size_t>(free_tiles.room_for_units(), limits::kScenarioUnits);
    std::int64_t total = 0;
    for (const ScenarioUnits& units : scenario.units) {
        check.required(units.kind, rules.units);
        check.expect(units.seat.number <= scenario.seats.size(), "seat");
        check.expect(scenario.contains(units.at) && is_open(scenario.at(units.at)),
                     "place for units");
        check.expect(units.group < scenario.groups.size(), "group");
        check.expect(units.facing < kFacings, "facing");
        total += units.count;
        check.expect(units.count > 0 && total <= static_cast<std::int64_t>(room),
                     "number of units");
    }
}

void inspect_orders(Inspection& check, const Scenario& scenario) {
    check.size(scenario.groups, 1, limits::kScenarioUnits + 1, "number of groups");
    for (const std::string& group : scenario.groups) {
        check.text(group, limits::kNameBytes);
    }
    check.size(scenario.orders, 0, limits::kScenarioOrders, "number of orders");
    std::int32_t earliest = 0;
    for (const ScenarioOrder& order : scenario.orders) {
        check.range(order.tick, earliest, kLongestMatchTicks, "time for an order");
        check.expect(order.group < scenario.groups.size(), "group");
        check.expect(order.verb <= ScenarioOrder::Verb::Patrol && scenario.contains(order.to),
                     "order");
        earliest = order.tick;
    }
}

void inspect_scenario(Inspection& check, const Scenario& scenario, std::size_t seats) {
    check.about("scenario");
    check.text(scenario.name, limits::kNameBytes);
    check.text(scenario.description, limits::kTextBytes);
    inspect_ending(check, scenario);
    check.size(scenario.seats, 0, seats, "number of seats");
    for (const ScenarioSeat& seat : scenario.seats) {
        check.text(seat.name, limits::kNameBytes);
        check.optional(seat.civilisation, check.rules.civilisations);
        check.expect(seat.team <= kMaxSeats, "team");
        check.age(seat.age.value_or(1));
        check.resources(seat.resources.value_or(Resources{}));
        check.all(seat.technologies, check.rules.technologies);
    }
    check.range(scenario.width, 1, kMaxMapSide, "width");
    check.range(scenario.height, 1, kMaxMapSide, "height");
    const auto known = [](ScenarioTile tile) { return tile <= ScenarioTile::Forest; };
    check.expect(std::ssize(scenario.terrain) == std::int64_t{scenario.width} * scenario.height &&
                     std::ranges::all_of(scenario.terrain, known),
                 "terrain");
    if (!check.fault) {
        check.expect(scenario.contains(scenario.camera.value_or(Tile{})), "camera");
        inspect_placements(check, scenario);
        inspect_orders(check, scenario);
    }
}

} // namespace

std::optional<std::string> find_fault(const Rules& rules) {
    Inspection check{rules};
    inspect_table(check, rules.classes, 1, limits::kClasses);
    inspect_table(check, rules.ages, 1, limits::kAges);
    inspect_table(check, rules.deposits, 1, limits::kDepositKinds);
    inspect_table(check, rules.projectiles, 0, limits::kKinds);
    inspect_table(check, rules.units, 1, limits::kKinds);
    inspect_table(check, rules.buildings, 1, limits::kKinds);
    inspect_table(check, rules.technologies, 0, limits::kKinds);
    inspect_table(check, rules.civilisations, 0, limits::kKinds);
    inspect_table(check, rules.start.stockpiles, 1, limits::kKinds);
    inspect_economy(check, rules.market, rules.building);
    inspect_start_and_end(check, rules);
    return check.fault;
}

std::optional<std::string> find_fault(const MatchSetup& setup, const Rules& rules) {
    Inspection check{rules};
    check.about("set-up");
    inspect_seats(check, setup);
    inspect_ending(check, setup);
    check.expect(setup.map <= MapType::Arena && setup.map_size <= MapSize::Large, "map");
    check.expect(setup.stockpile < rules.start.stockpiles.size(), "starting resources");
    check.age(setup.start_age);
    check.range(setup.speed_percent, limits::kMinSpeedPercent, limits::kMaxSpeedPercent, "speed");
    check.range(setup.treaty_ticks, 0, kLongestMatchTicks, "treaty");
    check.range(setup.max_units, 1, limits::kMatchUnits, "unit limit");
    if (setup.scenario) {
        inspect_scenario(check, *setup.scenario, setup.seats.size());
    }
    return check.fault;
}

} // namespace cohort::engine
