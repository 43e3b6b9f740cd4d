#include "game/records/format/migrations.hpp"

#include <array>

namespace cohort::game::format {
namespace {

/// Adding a step is what raises the schema's number. docs/internals/match-files.md says when and
/// how.
constexpr std::array kMigrations{
    // 1 to 2: there is a new command, `CancelJob`. The old ones mean what they did.
    Migration{},
};

} // namespace

Migrations migrations() {
    return kMigrations;
}

void rename_field(engine::serial::Table& table, std::string_view from, std::string_view to) {
    engine::serial::Table renamed;
    for (auto column = table.lower_bound(from);
         column != table.end() && column->first.starts_with(from);) {
        const std::string below = column->first.substr(from.size());
        if (below.empty() || below.find_first_of(".[#?") == 0) {
            renamed[std::string{to} + below] = std::move(column->second);
            column = table.erase(column);
        } else {
            ++column;
        }
    }
    table.merge(renamed);
}

} // namespace cohort::game::format
