#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/rules.hpp"
#include "game/content/toml/reading.hpp"

// The steps from the merged TOML of a rules folder to `Rules`. Each throws a `ContentError`. Every
// id is entered before anything else is read, so a reference may point forwards or into another
// file.
namespace cohort::game {

// sections.cpp

/// Checks the top level of one file, and the sizes of its tables, before it is merged.
void check_sections(const TomlValue& file);
[[nodiscard]] engine::Rules read_rules(TomlValue all);

// variants.cpp

/// Fills in each entry of a section that is `like` another, and drops those marked `remove`.
void resolve_variants(TomlValue& section);

// kinds.cpp: each fills in a kind that has only its id.

void read_names(const TomlTable& table, engine::Named& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::UnitKind& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::BuildingKind& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::DepositKind& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::ProjectileKind& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::Technology& kind);
void read_kind(const TomlValue& value, const engine::Rules& rules, engine::Civilisation& kind);

// stats.cpp

/// The keys that `read_stats` reads.
[[nodiscard]] std::vector<std::string_view> stat_keys();
/// Changes those of `stats` that the table mentions.
void read_stats(const TomlTable& table, const engine::Rules& rules, engine::Stats& stats);
/// Needs to know where each technology is researched.
[[nodiscard]] std::vector<engine::Effect> read_effects(const TomlValue& owner,
                                                       const engine::Rules& rules);

// command_grid.cpp

[[nodiscard]] engine::Slot read_slot(const TomlTable& table);
/// Gives a free slot to whatever has no key or a taken one. Refuses circles of technologies.
void arrange_command_grid(const TomlValue& all, engine::Rules& rules);

} // namespace cohort::game
