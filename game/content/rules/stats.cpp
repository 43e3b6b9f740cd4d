#include <algorithm>
#include <array>
#include <type_traits>

#include "engine/rules/stat_ranges.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"
#include "game/content/rules/references.hpp"

namespace cohort::game {
namespace {

using engine::Effect;
using engine::Stat;

/// How many of the engine's units make one of a file's.
double scale_of(Stat stat) {
    constexpr double kPerTile = engine::Fixed::kOne;
    constexpr double kPerSecond = engine::kTicksPerSecond;
    switch (stat) {
    case Stat::MakeTime:
    case Stat::Reload:
        return kPerSecond;
    case Stat::Speed:
        return kPerTile / kPerSecond;
    case Stat::Range:
    case Stat::MinRange:
    case Stat::Splash:
        return kPerTile;
    case Stat::Gather:
        return 1000;
    default:
        return 1;
    }
}

bool is_fee(Stat stat) {
    return stat == Stat::MarketFee || stat == Stat::TributeFee;
}

/// The parts that a stat is divided into, if any, and what one is called.
struct Parts {
    std::string_view noun;
    std::vector<std::string_view> ids;
};

Parts parts_of(Stat stat, const engine::Rules& rules) {
    switch (stat) {
    case Stat::Cost:
        return {tr("resource"), {engine::kResourceIds.begin(), engine::kResourceIds.end()}};
    case Stat::Attack:
    case Stat::Armour:
        return {tr("class"), ids_in(rules.classes)};
    case Stat::Gather:
        return {tr("deposit"), ids_in(rules.deposits)};
    default:
        return {};
    }
}

std::int32_t read_amount(const TomlValue& value, Stat stat, engine::StatRange range) {
    const double scale = scale_of(stat);
    return scale == 1 ? read_whole(value, range.least, range.most)
                      : read_scaled(value, scale, range.least, range.most);
}

void read_number(const TomlValue& value, Stat wanted, std::size_t wanted_part,
                 engine::Stats& stats) {
    const std::int32_t amount = read_amount(value, wanted, range_of(wanted));
    engine::each_number(stats, [&](Stat stat, std::size_t part, auto& number) {
        if (stat == wanted && part == wanted_part) {
            number = static_cast<std::remove_reference_t<decltype(number)>>(amount);
        }
    });
}

/// Reads "speed" or "attack.melee".
void read_effect_stat(const TomlValue& value, const engine::Rules& rules, Effect& effect) {
    const std::string& text = read_text(value);
    const std::size_t dot = text.find('.');
    TomlValue word = value;
    word.text = text.substr(0, dot);
    effect.stat = static_cast<Stat>(read_choice(word, tr("stat"), engine::kStatIds));
    if (dot != std::string::npos) {
        const Parts parts = parts_of(effect.stat, rules);
        if (parts.noun.empty()) {
            refuse(value.place, tr("'{}' has no parts, so nothing may follow it", word.text));
        }
        word.text = text.substr(dot + 1);
        effect.part = static_cast<std::uint8_t>(read_choice(word, parts.noun, parts.ids));
    }
}

void read_effect_change(const TomlTable& table, Effect& effect) {
    const TomlValue* set = table.find("set");
    const TomlValue* add = table.find("add");
    const TomlValue* percent = table.find("percent");
    if (std::ranges::count(std::array{set, add, percent}, nullptr) != 2) {
        refuse(table.place(), tr("an effect needs exactly one of 'add', 'percent' and 'set'"));
    }
    const engine::StatRange range = range_of(effect.stat);
    if (set != nullptr) {
        effect.operation = engine::Operation::Set;
        effect.amount = read_amount(*set, effect.stat, range);
    } else if (add != nullptr) {
        effect.operation = engine::Operation::Add;
        effect.amount = read_amount(*add, effect.stat, {-range.most, range.most});
    } else {
        effect.operation = engine::Operation::Percent;
        effect.amount = read_whole(*percent, -100, engine::limits::kEffectPercent);
    }
}

void read_effect_target(const TomlValue& value, const engine::Rules& rules, Effect& effect) {
    const std::string& id = read_text(value);
    if (const engine::ClassSet named = rules.find_class(id); named != 0) {
        effect.classes |= named;
    } else if (const auto unit = rules.units.find(id)) {
        effect.units.push_back(unit);
    } else if (const auto building = rules.buildings.find(id)) {
        effect.buildings.push_back(building);
    } else if (const auto technology = rules.technologies.find(id)) {
        effect.technologies.push_back(technology);
    } else {
        std::vector<std::string_view> known = ids_in(rules.classes);
        for (const auto& ids :
             {ids_in(rules.units), ids_in(rules.buildings), ids_in(rules.technologies)}) {
            known.insert(known.end(), ids.begin(), ids.end());
        }
        refuse_unknown(value.place, tr("class, unit, building or technology"), id, known);
    }
}

void read_effect_targets(const TomlTable& table, const engine::Rules& rules, Effect& effect) {
    const auto named = table.list("on", engine::limits::kKinds);
    const auto places = table.list("researched_at", engine::limits::kKinds);
    if (is_fee(effect.stat) != (named.empty() && places.empty())) {
        refuse(table.place(), is_fee(effect.stat)
                                  ? tr("a fee belongs to the whole seat, so it takes no 'on'")
                                  : tr("an effect needs 'on', to say what it changes"));
    }
    for (const TomlValue& target : named) {
        read_effect_target(target, rules, effect);
    }
    for (const TomlValue& place : places) {
        const engine::BuildingKindId building = read_building(place, rules);
        for (const engine::Technology& technology : rules.technologies) {
            if (technology.researched_at == building) {
                effect.technologies.push_back(rules.technologies.id_of(technology));
            }
        }
    }
    std::ranges::sort(effect.technologies);
    const auto repeats = std::ranges::unique(effect.technologies);
    effect.technologies.erase(repeats.begin(), repeats.end());
    if (!effect.technologies.empty() && effect.stat != Stat::Cost &&
        effect.stat != Stat::MakeTime) {
        refuse(table.place(), tr("only the 'cost' and 'time' of a technology can change"));
    }
}

} // namespace

std::vector<std::string_view> stat_keys() {
    // The fees come last.
    return {engine::kStatIds.begin(),
            engine::kStatIds.begin() + static_cast<std::ptrdiff_t>(Stat::MarketFee)};
}

void read_stats(const TomlTable& table, const engine::Rules& rules, engine::Stats& stats) {
    for (std::size_t index = 0; index < engine::kStatIds.size(); ++index) {
        const auto stat = static_cast<Stat>(index);
        const TomlValue* value = table.find(engine::kStatIds[index]);
        if (value == nullptr) {
            continue;
        }
        const Parts parts = parts_of(stat, rules);
        if (parts.noun.empty()) {
            read_number(*value, stat, 0, stats);
            continue;
        }
        for (const TomlValue& entry : read_entries(*value)) {
            read_number(entry, stat, read_key(entry, parts.noun, parts.ids), stats);
        }
    }
}

std::vector<Effect> read_effects(const TomlValue& owner, const engine::Rules& rules) {
    std::vector<Effect> effects;
    const TomlValue* list = owner.find("effects");
    if (list == nullptr) {
        return effects;
    }
    for (const TomlValue& value : read_list(*list, engine::limits::kEffects)) {
        const TomlTable table{value,
                              {"on", "researched_at", "stat", "add", "percent", "set", "age"}};
        Effect& effect = effects.emplace_back();
        read_effect_stat(table.need("stat"), rules, effect);
        read_effect_change(table, effect);
        read_effect_targets(table, rules, effect);
        effect.from_age = read_optional(table, "age", rules, read_age, effect.from_age);
    }
    return effects;
}

} // namespace cohort::game
