#include <array>

#include "engine/rules/stat_ranges.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"
#include "game/content/rules/references.hpp"

namespace cohort::game {
namespace {

namespace limits = engine::limits;
using engine::Fixed;
using engine::kTicksPerSecond;
using engine::Rules;

// In the order of their enums.
constexpr std::array<std::string_view, 3> kPages{"none", "economy", "military"};
constexpr std::array<std::string_view, 3> kPassages{"nobody", "team", "everyone"};

constexpr Fixed kUsualRadius = Fixed::from_ratio(22, 100);
constexpr std::int32_t kUsualSightTiles = 4;
constexpr std::int32_t kUsualReloadTicks = 2 * kTicksPerSecond;

TomlTable entity_table(const TomlValue& value, std::initializer_list<std::string_view> own_keys) {
    std::vector<std::string_view> keys = stat_keys();
    keys.insert(keys.end(), own_keys);
    keys.insert(keys.end(),
                {"name", "description", "model", "like", "remove", "classes", "age", "civilisation",
                 "needs_technology", "needs_building", "key", "projectile", "windup", "prefers",
                 "only_attacks", "friendly_fire", "deposit"});
    return {value, keys};
}

engine::ClassSet read_classes(const TomlTable& table, std::string_view key, const Rules& rules) {
    engine::ClassSet classes = 0;
    for (const TomlValue& item : table.list(key, limits::kClasses)) {
        classes |= engine::ClassSet{1} << read_choice(item, tr("class"), ids_in(rules.classes));
    }
    return classes;
}

engine::ClassSet universal_classes(const Rules& rules) {
    engine::ClassSet classes = 0;
    for (const engine::ClassKind& kind : rules.classes) {
        classes |= kind.universal ? rules.find_class(kind.id) : 0;
    }
    return classes;
}

engine::ProjectileKindId read_projectile(const TomlValue& value, const Rules& rules) {
    const std::size_t index = read_choice(value, tr("projectile"), ids_in(rules.projectiles));
    return engine::ProjectileKindId::at(index);
}

engine::Requirements read_requirements(const TomlTable& table, const Rules& rules) {
    return {.age = read_optional(table, "age", rules, read_age, engine::Age{1}),
            .civilisation = read_optional(table, "civilisation", rules, read_civilisation),
            .technology = read_optional(table, "needs_technology", rules, read_technology),
            .building = read_optional(table, "needs_building", rules, read_building)};
}

/// Refuses a table that has `key` but not the `companion` without which it would do nothing.
void expect_companion(const TomlTable& table, bool has_key, std::string_view key,
                      bool has_companion, std::string_view companion) {
    if (has_key && !has_companion) {
        refuse(blame(table.need(key), table.find(companion)),
               tr("'{}' has '{}', so it needs '{}' too", table.key(), key, companion));
    }
}

void read_entity(const TomlTable& table, const Rules& rules, engine::EntityKind& kind) {
    read_names(table, kind);
    kind.model = table.text("model", limits::kIdBytes, kind.id);
    kind.classes = read_classes(table, "classes", rules) | universal_classes(rules);
    kind.needs = read_requirements(table, rules);
    kind.slot = read_slot(table);
    kind.projectile = read_optional(table, "projectile", rules, read_projectile);
    kind.windup_ticks =
        table.scaled("windup", kTicksPerSecond, 0, limits::kWindupSeconds * kTicksPerSecond, 0);
    kind.prefers = read_classes(table, "prefers", rules);
    kind.only_attacks = read_classes(table, "only_attacks", rules);
    kind.friendly_fire = table.flag("friendly_fire");
    kind.deposit = read_optional(table, "deposit", rules, read_deposit);

    engine::Stats& stats = kind.stats;
    stats.hit_points = read_whole(table.need("hit_points"), 1, limits::kHitPoints);
    stats.sight_tiles = kUsualSightTiles;
    stats.reload_ticks = kUsualReloadTicks;
    read_stats(table, rules, stats);
    const bool gathers = stats.gather_per_1000_seconds != engine::Stats{}.gather_per_1000_seconds;
    expect_companion(table, gathers, "gather", stats.carry > 0, "carry");
    expect_companion(table, bool{kind.deposit}, "deposit", stats.yield > 0, "yield");
    expect_companion(table, bool{kind.projectile}, "projectile", stats.range > Fixed{}, "range");
    if (stats.min_range > stats.range) {
        refuse(blame(table.need("min_range"), table.find("range")),
               tr("'min_range' must not be more than 'range'"));
    }
}

} // namespace

void read_names(const TomlTable& table, engine::Named& kind) {
    const std::string name = table.text("name", limits::kNameBytes);
    kind.name = name.empty() ? kind.id : name;
    kind.description = table.text("description", limits::kTextBytes);
}

void read_kind(const TomlValue& value, const Rules& rules, engine::UnitKind& kind) {
    const TomlTable table =
        entity_table(value, {"trained_at", "temper", "radius", "rank", "garrison_shots"});
    read_entity(table, rules, kind);
    kind.trained_at = read_optional(table, "trained_at", rules, read_building);
    kind.temper = table.choice("temper", engine::kTemperIds, engine::Temper::Soldier);
    kind.radius.raw = table.scaled("radius", Fixed::kOne, engine::kRadiusRange.least,
                                   engine::kRadiusRange.most, kUsualRadius.raw);
    kind.formation_rank = table.whole("rank", 0, limits::kFormationRank, 1);
    kind.garrison_shots = table.whole("garrison_shots", 0, limits::kShots, 0);
    expect_companion(table, bool{kind.trained_at}, "trained_at", table.find("time") != nullptr,
                     "time");
}

void read_kind(const TomlValue& value, const Rules& rules, engine::BuildingKind& kind) {
    const TomlTable table =
        entity_table(value, {"page", "size", "passage", "drop_off", "shelters", "max_shots", "wall",
                             "market", "bell", "wonder", "vital", "counts_for_age"});
    kind.stats.work_percent = 100;
    read_entity(table, rules, kind);
    kind.page = table.choice("page", kPages, engine::BuildPage::None);
    kind.size_tiles = read_whole(table.need("size"), 1, limits::kBuildingTiles);
    kind.passage = table.choice("passage", kPassages, engine::Passage::Nobody);
    for (const TomlValue& item : table.list("drop_off", engine::kResources.size())) {
        kind.drop_off.insert(read_resource(item));
    }
    kind.shelters = read_classes(table, "shelters", rules);
    kind.max_shots = table.whole("max_shots", 0, limits::kShots, limits::kShots);
    kind.wall = table.flag("wall");
    kind.market = table.flag("market");
    kind.bell = table.flag("bell");
    kind.wonder = table.flag("wonder");
    kind.vital = table.flag("vital");
    kind.counts_for_age = table.flag("counts_for_age");
    expect_companion(table, kind.page != engine::BuildPage::None, "page",
                     table.find("time") != nullptr, "time");
    expect_companion(table, kind.stats.garrison > 0, "garrison", kind.shelters != 0, "shelters");
    if (kind.wall && kind.size_tiles != 1) {
        refuse(blame(table.need("size"), table.find("wall")), tr("a wall must have 'size' 1"));
    }
}

void read_kind(const TomlValue& value, const Rules& /*rules*/, engine::DepositKind& kind) {
    const TomlTable table{
        value, {"name", "description", "model", "resource", "amount", "blocks", "decay"}};
    read_names(table, kind);
    kind.model = table.text("model", limits::kIdBytes, kind.id);
    kind.resource = read_resource(table.need("resource"));
    kind.amount = read_whole(table.need("amount"), 1, limits::kDepositAmount);
    kind.blocks = table.flag("blocks", true);
    kind.decay_per_minute = table.whole("decay", 0, limits::kDepositAmount, 0);
}

void read_kind(const TomlValue& value, const Rules& /*rules*/, engine::ProjectileKind& kind) {
    const TomlTable table{value, {"name", "description", "model", "speed", "arc"}};
    read_names(table, kind);
    kind.model = table.text("model", limits::kIdBytes, kind.id);
    kind.speed_per_tick.raw =
        read_scaled(table.need("speed"), double{Fixed::kOne} / kTicksPerSecond,
                    engine::kFlightRange.least, engine::kFlightRange.most);
    kind.arc_percent = table.whole("arc", 0, 100, 0);
}

void read_kind(const TomlValue& value, const Rules& rules, engine::Technology& kind) {
    const TomlTable table{value,
                          {"name", "description", "icon", "cost", "time", "researched_at", "key",
                           "age", "civilisation", "needs_technology", "needs_building",
                           "needs_buildings", "reaches_age", "effects"}};
    read_names(table, kind);
    kind.icon = table.text("icon", limits::kIdBytes, "star");
    if (const TomlValue* cost = table.find("cost")) {
        kind.cost = read_resources(*cost);
    }
    const engine::StatRange time = range_of(engine::Stat::MakeTime);
    kind.research_ticks = read_scaled(table.need("time"), kTicksPerSecond, time.least, time.most);
    kind.researched_at = read_building(table.need("researched_at"), rules);
    kind.slot = read_slot(table);
    kind.needs = read_requirements(table, rules);
    kind.needs_buildings =
        table.whole("needs_buildings", 0, static_cast<std::int32_t>(rules.buildings.size()), 0);
    kind.reaches_age = read_optional(table, "reaches_age", rules, read_age);
    if (kind.reaches_age != 0 && kind.reaches_age <= kind.needs.age) {
        refuse(blame(table.need("reaches_age"), table.find("age")),
               tr("'reaches_age' must be later than 'age'"));
    }
}

void read_kind(const TomlValue& value, const Rules& /*rules*/, engine::Civilisation& kind) {
    const TomlTable table{value, {"name", "description", "bonuses", "effects", "extra_resources"}};
    read_names(table, kind);
    for (const TomlValue& line : table.list("bonuses", limits::kEffects)) {
        kind.bonuses.push_back(read_text(line, limits::kTextBytes));
    }
    if (const TomlValue* extra = table.find("extra_resources")) {
        kind.extra_resources = read_resources(*extra);
    }
}

} // namespace cohort::game
