#include "engine/save/world_tables.hpp"

#include "engine/combat/fighting.hpp"
#include "engine/rules/validate.hpp"
#include "engine/save/loading.hpp"
#include "engine/save/soundness.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/state/world.hpp"

#include <array>
#include <string_view>

namespace cohort::engine {
namespace {

/// A column is transient if its name begins with one of these. `stand_still` and `take_up_orders`
/// make up for each.
constexpr std::array<std::string_view, 21> kTransientColumns{
    "combat.fighters[].away",
    "combat.fighters[].has_news",
    "combat.fighters[].motive",
    "combat.fighters[].post",
    "combat.fighters[].searching",
    "combat.fighters[].weapon.target",
    "combat.wakes_at",
    "history.",
    "motion.bodies[].footing",
    "motion.bodies[].kind",
    "motion.bodies[].owner",
    "motion.bodies[].radius",
    "motion.bodies[].seen_by",
    "motion.bodies[].stride",
    "motion.bodies[].velocity",
    "motion.marches",
    "motion.routes",
    "motion.walks",
    "sight.glimpses",
    "sight.stale",
    "sight.teams[].visible",
};

bool is_transient(std::string_view column) {
    return std::ranges::any_of(kTransientColumns,
                               [&](std::string_view start) { return column.starts_with(start); });
}

/// Gives a world that has only its durable part the rest, with nobody doing anything.
void stand_still(World& world) {
    const std::size_t slots = world.units.slot_count();
    world.motion.walks.assign(slots, {});
    world.combat.wakes_at.assign(slots, world.tick);
    for (const Unit& unit : world.units) {
        if (unit.id.slot < world.motion.bodies.size()) {
            Body& body = world.motion.bodies[unit.id.slot];
            body.owner = unit.owner;
            body.kind = unit.kind;
            body.radius_raw =
                static_cast<std::uint16_t>(std::min(world.kind(unit).radius, kMaxBodyRadius).raw);
            body.footing = unit.inside ? Footing::Absent : Footing::Resting;
        }
    }
    for (TeamSight& team : world.sight.teams) {
        team.visible = team.explored;
        team.visible.fill(world.sight.all_visible);
    }
}

void take_up_orders(World& world) {
    redraw_sight(world);
    for (const Unit& unit : world.units) {
        const Vec patrol_end = world.combat[unit.id].patrol_end;
        begin_order(world, unit.id);
        world.combat.fighters[unit.id.slot].patrol_end = patrol_end;
    }
}

} // namespace

WorldTables tabulate(const World& world) {
    WorldTables tables;
    serial::TableWriter{tables.durable}("", world);
    for (auto column = tables.durable.begin(); column != tables.durable.end();) {
        const auto present = column++;
        if (is_transient(present->first)) {
            tables.transient.insert(tables.durable.extract(present));
        }
    }
    return tables;
}

serial::Table tabulate(const Rules& rules, const MatchSetup& setup) {
    serial::Table table;
    serial::TableWriter writer{table};
    writer("rules", rules);
    writer("setup", setup);
    return table;
}

std::optional<std::string> restore(World& world, WorldTables tables) {
    const bool exact = !tables.transient.empty();
    std::erase_if(tables.durable, [](const auto& column) { return is_transient(column.first); });
    tables.durable.merge(tables.transient);
    World loaded{.rules = world.rules, .setup = world.setup};
    serial::TableReader reader{tables.durable};
    reader("", loaded);
    if (!reader.fault().empty()) {
        return reader.fault();
    }
    if (const char* part = find_unsound_part(loaded)) {
        return part;
    }
    if (!exact) {
        stand_still(loaded);
    }
    if (const char* part = derive_all(loaded)) {
        return part;
    }
    if (!exact) {
        take_up_orders(loaded);
    }
    world = std::move(loaded);
    return std::nullopt;
}

std::optional<std::string> restore(Rules& rules, MatchSetup& setup, const serial::Table& table) {
    serial::TableReader reader{table};
    reader("rules", rules);
    reader("setup", setup);
    if (!reader.fault().empty()) {
        return reader.fault();
    }
    const std::optional<std::string> fault = find_fault(rules);
    return fault ? fault : find_fault(setup, rules);
}

std::string describe_schema() {
    World world;
    Rules rules;
    MatchSetup setup;
    serial::TableLister lister;
    lister("", world);
    lister("rules", rules);
    lister("setup", setup);
    std::string text;
    for (const auto& [column, cells] : lister.columns) {
        if (!is_transient(column)) {
            text.append(column).append(": ").append(cells) += '\n';
        }
    }
    return text;
}

} // namespace cohort::engine
