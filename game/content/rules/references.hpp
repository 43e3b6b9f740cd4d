#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/rules.hpp"
#include "game/content/toml/reading.hpp"

// Reading the values that name something in the rules, for rules and scenario files alike.
namespace cohort::game {

/// The ids of a table of kinds, in order.
[[nodiscard]] std::vector<std::string_view> ids_in(const auto& kinds) {
    std::vector<std::string_view> ids;
    ids.reserve(kinds.size());
    for (const engine::Named& kind : kinds) {
        ids.emplace_back(kind.id);
    }
    return ids;
}

/// Which of `known` the key of `entry` is.
[[nodiscard]] std::size_t read_key(const TomlValue& entry, std::string_view noun, Words known);

[[nodiscard]] engine::UnitKindId read_unit(const TomlValue& value, const engine::Rules& rules);
[[nodiscard]] engine::BuildingKindId read_building(const TomlValue& value,
                                                   const engine::Rules& rules);
[[nodiscard]] engine::DepositKindId read_deposit(const TomlValue& value,
                                                 const engine::Rules& rules);
[[nodiscard]] engine::TechnologyId read_technology(const TomlValue& value,
                                                   const engine::Rules& rules);
[[nodiscard]] engine::CivilisationId read_civilisation(const TomlValue& value,
                                                       const engine::Rules& rules);
[[nodiscard]] engine::Age read_age(const TomlValue& value, const engine::Rules& rules);
[[nodiscard]] engine::Resource read_resource(const TomlValue& value);

/// A table such as { food = 50, wood = 20 }.
[[nodiscard]] engine::Resources read_resources(const TomlValue& value);

/// What `read` makes of a key's value, or the type's default if the key is left out.
template <class Value>
[[nodiscard]] Value
read_optional(const TomlTable& table, std::string_view key, const engine::Rules& rules,
              Value (*read)(const TomlValue&, const engine::Rules&), Value usual = {}) {
    const TomlValue* value = table.find(key);
    // An empty text is how a mod takes a reference away.
    const bool none =
        value == nullptr || (value->type == TomlValue::Type::Text && value->text.empty());
    return none ? usual : read(*value, rules);
}

} // namespace cohort::game
