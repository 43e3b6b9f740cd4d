#include <algorithm>
#include <array>
#include <map>

#include "engine/core/tick.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"
#include "game/content/rules/references.hpp"

namespace cohort::game {
namespace {

/// A section whose keys are ids.
struct KindSection {
    std::string_view key;
    std::size_t max_entries;
    bool required;
};

constexpr std::array kCatalogues{
    KindSection{"ages", engine::limits::kAges, true},
    KindSection{"classes", engine::limits::kClasses, true},
    KindSection{"units", engine::limits::kKinds, true},
    KindSection{"buildings", engine::limits::kKinds, true},
    KindSection{"deposits", engine::limits::kDepositKinds, true},
    KindSection{"projectiles", engine::limits::kKinds, false},
    KindSection{"technologies", engine::limits::kKinds, false},
    KindSection{"civilisations", engine::limits::kKinds, false},
    KindSection{"stockpiles", engine::limits::kKinds, true},
};

TomlTable top_level(const TomlValue& file) {
    std::vector<std::string_view> keys{"start",   "construction", "market",
                                       "victory", "score",        "nature"};
    for (const KindSection& catalogue : kCatalogues) {
        keys.push_back(catalogue.key);
    }
    return {file, keys};
}

void check_size(std::span<const TomlValue> entries, std::string_view section, std::size_t most) {
    if (entries.size() > most) {
        refuse(entries[most].place,
               tr("'{}' has more than the limit of {} entries", section, most));
    }
}

std::int32_t read_starting_count(const TomlValue& entry) {
    return read_whole(entry, 0, engine::limits::kStartingUnits);
}

/// Blames the largest count, since the last one may be a shipped line that the mod never touched.
void check_starting_total(std::span<const TomlValue> entries) {
    std::int32_t total = 0;
    for (const TomlValue& entry : entries) {
        total += read_starting_count(entry);
    }
    if (total > engine::limits::kStartingUnits) {
        refuse(std::ranges::max_element(entries, {}, read_starting_count)->place,
               tr("a seat would start with {} units, more than the limit of {}", total,
                  engine::limits::kStartingUnits));
    }
}

void check_entry(const TomlValue& entry) {
    const bool plain = std::ranges::none_of(
        entry.key, [](unsigned char letter) { return letter <= ' ' || letter == '.'; });
    if (entry.key.empty() || entry.key.size() > engine::limits::kIdBytes || !plain) {
        refuse(entry.place, tr("an id must have from 1 to {} bytes, and no space or dot",
                               engine::limits::kIdBytes));
    }
    static_cast<void>(read_entries(entry));
}

void resolve_catalogues(TomlValue& all) {
    for (const KindSection& catalogue : kCatalogues) {
        TomlValue* section = all.find(catalogue.key);
        if (section != nullptr) {
            resolve_variants(*section);
            check_size(section->items, catalogue.key, catalogue.max_entries);
        }
        if (catalogue.required && (section == nullptr || section->items.empty())) {
            refuse(section == nullptr ? all.place : section->place,
                   tr("the rules need at least one entry in '{}'", catalogue.key));
        }
    }
}

/// An effect's `on` takes any of these by its id alone.
void refuse_shared_ids(const TomlTable& all) {
    std::map<std::string_view, const TomlValue*> seen;
    for (const std::string_view section : {"classes", "units", "buildings", "technologies"}) {
        for (const TomlValue& entry : all.entries(section)) {
            const auto [first, fresh] = seen.emplace(entry.key, &entry);
            if (!fresh) {
                const Place& blamed = blame(entry, first->second);
                const Place& other = &blamed == &entry.place ? first->second->place : entry.place;
                refuse(blamed,
                       tr("the id '{}' is also used at {}:{}", entry.key, *other.file, other.line));
            }
        }
    }
}

void read_ages_and_classes(const TomlTable& all, engine::Rules& rules) {
    for (const TomlValue& entry : all.entries("ages")) {
        engine::AgeKind& age = rules.ages.emplace_back();
        age.id = entry.key;
        read_names({entry, {"name", "description"}}, age);
    }
    for (const TomlValue& entry : all.entries("classes")) {
        const TomlTable table{entry, {"name", "description", "universal"}};
        engine::ClassKind& kind = rules.classes.emplace_back();
        kind.id = entry.key;
        read_names(table, kind);
        kind.universal = table.flag("universal");
    }
}

void each_kind_table(engine::Rules& rules, const auto& visit) {
    visit("deposits", rules.deposits.kinds);
    visit("projectiles", rules.projectiles.kinds);
    visit("units", rules.units.kinds);
    visit("buildings", rules.buildings.kinds);
    visit("technologies", rules.technologies.kinds);
    visit("civilisations", rules.civilisations.kinds);
}

void read_kinds(const TomlTable& all, engine::Rules& rules) {
    each_kind_table(rules, [&](std::string_view section, auto& kinds) {
        for (const TomlValue& entry : all.entries(section)) {
            kinds.emplace_back().id = entry.key;
        }
    });
    each_kind_table(rules, [&](std::string_view section, auto& kinds) {
        for (auto& kind : kinds) {
            read_kind(*all.need(section).find(kind.id), rules, kind);
        }
    });
    for (engine::Technology& kind : rules.technologies.kinds) {
        kind.effects = read_effects(*all.need("technologies").find(kind.id), rules);
    }
    for (engine::Civilisation& kind : rules.civilisations.kinds) {
        kind.effects = read_effects(*all.need("civilisations").find(kind.id), rules);
    }
}

engine::StartRules read_start(const TomlTable& all, const engine::Rules& rules) {
    const TomlTable table{all.need("start"), {"building", "units"}};
    engine::StartRules start;
    start.building = read_building(table.need("building"), rules);
    check_starting_total(table.entries("units"));
    for (const TomlValue& entry : table.entries("units")) {
        const std::int32_t count = read_starting_count(entry);
        // A count of zero is how a mod takes a unit away, perhaps one that it has removed.
        if (count > 0) {
            const std::size_t index = read_key(entry, tr("unit"), ids_in(rules.units));
            start.units.push_back({engine::UnitKindId::at(index), count});
        }
    }
    for (const TomlValue& entry : all.entries("stockpiles")) {
        const TomlTable choice{entry, {"name", "description", "resources"}};
        engine::Stockpile& stockpile = start.stockpiles.emplace_back();
        stockpile.id = entry.key;
        read_names(choice, stockpile);
        stockpile.resources = read_resources(choice.need("resources"));
    }
    return start;
}

/// Refuses a pair of prices of which `low` is the higher.
void check_price_order(const TomlValue& low, const TomlValue& high) {
    if (low.number > high.number) {
        refuse(blame(high, &low), tr("'{}' ({}) must not be more than '{}' ({})", low.key,
                                     low.number, high.key, high.number));
    }
}

engine::MarketRules read_market(const TomlValue& value) {
    const TomlTable table{
        value, {"lot", "prices", "step", "min_price", "max_price", "fee", "tribute_fee"}};
    constexpr std::int32_t kMost = engine::limits::kPrice;
    engine::MarketRules market;
    market.lot = read_whole(table.need("lot"), 1, kMost);
    market.price_step = read_whole(table.need("step"), 0, kMost);
    market.min_price = read_whole(table.need("min_price"), 1, kMost);
    market.max_price = read_whole(table.need("max_price"), 1, kMost);
    check_price_order(table.need("min_price"), table.need("max_price"));
    market.fee_percent = read_whole(table.need("fee"), 0, 100);
    market.tribute_fee_percent = read_whole(table.need("tribute_fee"), 0, 100);
    const TomlTable prices{table.need("prices"), {"food", "wood", "stone"}};
    for (std::size_t index = 0; index < engine::kResources.size(); ++index) {
        if (engine::kResources[index] != engine::Resource::Gold) {
            const TomlValue& price = prices.need(engine::kResourceIds[index]);
            market.start_prices.amounts[index] = read_whole(price, 1, kMost);
            check_price_order(table.need("min_price"), price);
            check_price_order(price, table.need("max_price"));
        }
    }
    return market;
}

engine::BuildRules read_construction(const TomlValue& value) {
    const TomlTable table{value, {"helper", "repair_speed", "repair_cost", "queue"}};
    constexpr std::int32_t kMost = engine::limits::kEffectPercent;
    return {.helper_percent = read_whole(table.need("helper"), 0, 100),
            .repair_speed_percent = read_whole(table.need("repair_speed"), 1, kMost),
            .repair_cost_percent = read_whole(table.need("repair_cost"), 0, kMost),
            .queue_length = read_whole(table.need("queue"), 1, engine::limits::kQueue)};
}

engine::VictoryRules read_victory(const TomlValue& value, const engine::Rules& rules) {
    const TomlTable table{value, {"wonder_time", "king"}};
    return {.wonder_ticks = read_scaled(table.need("wonder_time"), engine::kTicksPerSecond, 1,
                                        engine::limits::kMatchSeconds * engine::kTicksPerSecond),
            .king = read_unit(table.need("king"), rules)};
}

engine::ScoreRules read_score(const TomlValue& value) {
    const TomlTable table{value,
                          {"gathered", "standing", "destroyed", "researched", "age", "explored"}};
    const auto points = [&](std::string_view key) {
        return table.whole(key, 0, engine::limits::kPoints, 0);
    };
    return {.gathered_percent = points("gathered"),
            .standing_percent = points("standing"),
            .destroyed_percent = points("destroyed"),
            .researched_percent = points("researched"),
            .per_age = points("age"),
            .per_percent_explored = points("explored")};
}

engine::NatureRules read_nature(const TomlValue& value, const engine::Rules& rules) {
    const TomlTable table{value, {"forest", "forage", "gold", "stone", "herd", "beast"}};
    return {.forest = read_deposit(table.need("forest"), rules),
            .forage = read_deposit(table.need("forage"), rules),
            .gold = read_deposit(table.need("gold"), rules),
            .stone = read_deposit(table.need("stone"), rules),
            .herd = read_unit(table.need("herd"), rules),
            .beast = read_unit(table.need("beast"), rules)};
}

} // namespace

void check_sections(const TomlValue& file) {
    const TomlTable table = top_level(file);
    for (const KindSection& catalogue : kCatalogues) {
        // A file may remove as many entries as it adds.
        const auto entries = table.entries(catalogue.key);
        if (entries.size() > 2 * catalogue.max_entries) {
            check_size(entries, catalogue.key, catalogue.max_entries);
        }
        std::ranges::for_each(entries, check_entry);
    }
}

engine::Rules read_rules(TomlValue all) {
    resolve_catalogues(all);
    const TomlTable table = top_level(all);
    refuse_shared_ids(table);
    engine::Rules rules;
    read_ages_and_classes(table, rules);
    read_kinds(table, rules);
    arrange_command_grid(all, rules);
    rules.start = read_start(table, rules);
    rules.market = read_market(table.need("market"));
    rules.building = read_construction(table.need("construction"));
    rules.victory = read_victory(table.need("victory"), rules);
    rules.score = read_score(table.need("score"));
    rules.nature = read_nature(table.need("nature"), rules);
    return rules;
}

} // namespace cohort::game
