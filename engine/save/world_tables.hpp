#pragma once

#include "engine/serial/table.hpp"

#include <optional>
#include <string>

// Rules, set-ups and worlds as match files keep them: by name, so that a later release can read
// them. The tables that come back may be hostile; each result says why one was refused.

namespace cohort::engine {

struct MatchSetup;
struct Rules;
struct World;

/// A world in two parts.
struct WorldTables {
    /// Entities, orders, resources, what is explored, the generator: enough to play on from.
    serial::Table durable;
    /// Routes, steering, attacks, what is in sight: needed to play on exactly, and meaningful only
    /// to the simulation that wrote it.
    serial::Table transient;
};

[[nodiscard]] WorldTables tabulate(const World& world);
[[nodiscard]] serial::Table tabulate(const Rules& rules, const MatchSetup& setup);

/// Replaces `world`, keeping its rules and set-up, or leaves it untouched. Without a transient
/// part, one is rebuilt: every unit stands, and then takes up its order afresh.
[[nodiscard]] std::optional<std::string> restore(World& world, WorldTables tables);

/// What comes back has passed `find_fault`.
[[nodiscard]] std::optional<std::string> restore(Rules& rules, MatchSetup& setup,
                                                 const serial::Table& table);

/// Every durable column of a world, of rules and of a set-up, a line each.
[[nodiscard]] std::string describe_schema();

} // namespace cohort::engine
