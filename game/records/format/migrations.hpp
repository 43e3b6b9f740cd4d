#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/serial/table.hpp"

namespace cohort::game::format {

/// Brings what one schema wrote to the next. A function that has nothing to do is null.
struct Migration {
    void (*plan)(engine::serial::Table& rules_and_setup) = nullptr;
    void (*world)(engine::serial::Table& durable) = nullptr;
    void (*command)(std::vector<std::uint8_t>& encoded) = nullptr;
};

/// The first leads from schema 1 to 2. The tables and bytes that they are given may be hostile.
using Migrations = std::span<const Migration>;

/// This release's.
[[nodiscard]] Migrations migrations();

/// The schema to which they lead.
[[nodiscard]] constexpr std::uint32_t schema_after(Migrations steps) {
    return static_cast<std::uint32_t>(steps.size()) + 1;
}

/// Runs one of the functions of each step from `schema` on.
template <class Value>
void migrate(Migrations steps, std::uint32_t schema, void (*Migration::*part)(Value&),
             Value& value) {
    for (const Migration& step : steps.subspan(schema - 1)) {
        if (step.*part != nullptr) {
            (step.*part)(value);
        }
    }
}

/// Renames a field, and all the columns below it.
void rename_field(engine::serial::Table& table, std::string_view from, std::string_view to);

} // namespace cohort::game::format
