#include "tests/engine/support/portable/pocket_rules.hpp"

#include "engine/core/tick.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// The one class, which everything has.
constexpr ClassSet kAnything = 1;

template <class Kind>
Kind& add_kind(KindTable<Kind>& table, const char* id) {
    Kind& kind = table.kinds.emplace_back();
    kind.id = id;
    return kind;
}

void add_deposits(Rules& rules) {
    const auto add = [&](const char* id, Resource resource, bool blocks) {
        DepositKind& kind = add_kind(rules.deposits, id);
        kind.resource = resource;
        kind.amount = 25;
        kind.blocks = blocks;
        kind.decay_per_minute = blocks ? 0 : 20;
        return rules.deposits.id_of(kind);
    };
    rules.nature.forest = add("tree", Resource::Wood, true);
    rules.nature.forage = add("berries", Resource::Food, true);
    rules.nature.gold = add("gold", Resource::Gold, true);
    rules.nature.stone = add("stone", Resource::Stone, true);
    add("carcass", Resource::Food, false);
    add("crop", Resource::Food, false);
}

void arm(EntityKind& kind, std::int16_t attack, std::int32_t range_tiles = 0) {
    kind.stats.attack[0] = attack;
    kind.stats.reload_ticks = 30;
    kind.stats.range = Fixed::from_int(range_tiles);
    kind.stats.accuracy_percent = 80;
    kind.windup_ticks = 6;
    kind.projectile = range_tiles > 0 ? ProjectileKindId::at(0) : ProjectileKindId{};
}

BuildingKind& add_building(Rules& rules, const char* id, std::int32_t size_tiles) {
    BuildingKind& kind = add_kind(rules.buildings, id);
    kind.classes = kAnything;
    kind.page = BuildPage::Economy;
    kind.size_tiles = size_tiles;
    kind.stats = {.cost = {{0, 13 * size_tiles, 0, 3}},
                  .make_ticks = 50 * size_tiles,
                  .hit_points = 90 * size_tiles,
                  .sight_tiles = 4,
                  .work_percent = 100};
    return kind;
}

void add_buildings(Rules& rules) {
    BuildingKind& centre = add_building(rules, "town_centre", 4);
    centre.drop_off.bits = 0xF;
    centre.shelters = kAnything;
    centre.bell = centre.vital = centre.market = true;
    centre.max_shots = 3;
    centre.stats.hit_points = 3'000;
    centre.stats.housing = 16;
    centre.stats.garrison = 4;
    centre.stats.heal_per_minute = 50;
    arm(centre, 2, 4);

    BuildingKind& camp = add_building(rules, "camp", 2);
    camp.drop_off.bits = 0xF;
    camp.counts_for_age = true;
    camp.stats.housing = 5;

    BuildingKind& farm = add_building(rules, "farm", 3);
    farm.passage = Passage::Everyone;
    farm.deposit = rules.deposits.find("crop");
    farm.stats.yield = 12;

    add_building(rules, "wall", 1).wall = true;
    BuildingKind& gate = add_building(rules, "gate", 1);
    gate.wall = true;
    gate.passage = Passage::Team;

    BuildingKind& wonder = add_building(rules, "wonder", 3);
    wonder.wonder = true;
    wonder.needs.age = 2;
}

UnitKind& add_unit(Rules& rules, const char* id, Temper temper, bool trained = true) {
    UnitKind& kind = add_kind(rules.units, id);
    kind.classes = kAnything;
    kind.temper = temper;
    kind.trained_at = trained ? rules.buildings.find("town_centre") : BuildingKindId{};
    kind.radius = Fixed::from_ratio(1, 4);
    kind.garrison_shots = 1;
    kind.stats = {.cost = {{17, 0, 5, 0}},
                  .make_ticks = 40,
                  .hit_points = 30,
                  .sight_tiles = 5,
                  .speed_per_tick = Fixed::from_ratio(1, 11)};
    return kind;
}

void add_units(Rules& rules) {
    UnitKind& villager = add_unit(rules, "villager", Temper::Civilian);
    arm(villager, 4);
    std::fill_n(villager.stats.gather_per_1000_seconds.begin(), rules.deposits.size(), 4'300);
    villager.stats.carry = 7;
    villager.stats.work_percent = 100;

    arm(add_unit(rules, "spearman", Temper::Soldier), 5);
    arm(add_unit(rules, "archer", Temper::Soldier), 3, 4);
    UnitKind& catapult = add_unit(rules, "catapult", Temper::Soldier);
    arm(catapult, 9, 5);
    catapult.stats.splash_radius = kOneTile;
    catapult.friendly_fire = true;
    UnitKind& healer = add_unit(rules, "healer", Temper::Civilian);
    healer.stats.heal_per_minute = 120;
    healer.stats.range = Fixed::from_int(3);
    add_unit(rules, "king", Temper::Civilian, false);

    for (const auto& [id, temper] : {std::pair{"deer", Temper::Timid}, {"boar", Temper::Fierce}}) {
        UnitKind& game = add_unit(rules, id, temper, false);
        game.deposit = rules.deposits.find("carcass");
        game.stats.hit_points = 4;
        game.stats.yield = 40;
    }
    arm(rules.units.kinds.back(), 2);
}

void add_technologies(Rules& rules) {
    const auto add = [&](const char* id, std::vector<Effect> effects) -> Technology& {
        Technology& technology = add_kind(rules.technologies, id);
        technology.cost = {{20, 0, 20, 0}};
        technology.research_ticks = 70;
        technology.researched_at = rules.buildings.find("town_centre");
        technology.effects = std::move(effects);
        return technology;
    };
    add("armour", {{.stat = Stat::HitPoints,
                    .operation = Operation::Percent,
                    .amount = 35,
                    .classes = kAnything},
                   {.stat = Stat::Regeneration, .amount = 7, .classes = kAnything}});
    add("thrift", {{.stat = Stat::Cost,
                    .operation = Operation::Percent,
                    .amount = -30,
                    .classes = kAnything}});
    Technology& age = add("second_age", {});
    age.reaches_age = 2;
    age.needs_buildings = 1;
    add_kind(rules.civilisations, "runners").effects = {{.stat = Stat::Speed,
                                                         .operation = Operation::Percent,
                                                         .amount = 15,
                                                         .from_age = 2,
                                                         .classes = kAnything}};
}

Rules make_pocket_rules() {
    Rules rules;
    rules.classes = {{{"anything"}, true}};
    rules.ages = {{{"first"}}, {{"second"}}};
    add_kind(rules.projectiles, "arrow").speed_per_tick = Fixed::from_ratio(2, 5);
    add_deposits(rules);
    add_buildings(rules);
    add_units(rules);
    add_technologies(rules);
    rules.market = {.lot = 20,
                    .start_prices = {{20, 20, 0, 26}},
                    .price_step = 2,
                    .min_price = 5,
                    .max_price = 60,
                    .fee_percent = 15,
                    .tribute_fee_percent = 15};
    rules.building = {.helper_percent = 40,
                      .repair_speed_percent = 70,
                      .repair_cost_percent = 45,
                      .queue_length = 5};
    rules.victory = {.wonder_ticks = 600 * kTicksPerSecond, .king = rules.units.find("king")};
    rules.score = {10, 20, 20, 20, 100, 5};
    rules.start = {.building = rules.buildings.find("town_centre"),
                   .units = {{rules.units.find("villager"), 5}},
                   .stockpiles = {{{"plenty"}, {{900, 900, 900, 900}}}}};
    rules.nature.herd = rules.units.find("deer");
    rules.nature.beast = rules.units.find("boar");
    return rules;
}

void add_pocket_town(Scenario& map, const Rules& rules, Seat seat, Tile corner) {
    map.buildings.push_back({seat, rules.start.building, corner});
    map.units.push_back({seat, rules.units.find("villager"), 6, corner + Tile{5, 1}});
    map.units.push_back({seat, rules.units.find("archer"), 3, corner + Tile{1, 5}});
    map.units.push_back({kNature, rules.nature.herd, 3, corner + Tile{6, 5}});
    map.units.push_back({kNature, rules.nature.beast, 1, corner + Tile{8, 2}});
    for (std::int32_t along = 0; along < 4; ++along) {
        map.terrain[map.index_of(corner + Tile{-3, along})] = ScenarioTile::Forest;
        map.terrain[map.index_of(corner + Tile{-2, along})] = ScenarioTile::Forest;
        map.deposits.push_back({DepositKindId::at(along), corner + Tile{along, -2}, 60});
    }
}

} // namespace

const std::shared_ptr<const Rules>& pocket_rules() {
    static const auto rules = std::make_shared<const Rules>(make_pocket_rules());
    return rules;
}

MatchSetup pocket_setup(std::uint64_t seed) {
    constexpr std::int32_t kSide = 40;
    Scenario map{.victory = Victory::Wonder,
                 .width = kSide,
                 .height = kSide,
                 .terrain = std::vector<ScenarioTile>(kSide * kSide)};
    map.seats = {{.civilisation = CivilisationId::at(0), .team = 1}, {}, {.team = 1}};
    add_pocket_town(map, *pocket_rules(), Seat{1}, {5, 5});
    add_pocket_town(map, *pocket_rules(), Seat{2}, {25, 17});
    add_pocket_town(map, *pocket_rules(), Seat{3}, {6, 28});
    TileRect{{18, 4}, {20, 16}}.each(
        [&](Tile tile) { map.terrain[map.index_of(tile)] = ScenarioTile::Cliff; });
    TileRect{{18, 26}, {23, 31}}.each(
        [&](Tile tile) { map.terrain[map.index_of(tile)] = ScenarioTile::Water; });

    MatchSetup setup{.seed = seed, .treaty_ticks = 10 * kTicksPerSecond, .max_units = 75};
    use_scenario(setup, std::move(map));
    setup.seats[1].handicap_percent = 130;
    return setup;
}

} // namespace cohort::engine
