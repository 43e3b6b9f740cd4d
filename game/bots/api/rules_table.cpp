#include <algorithm>
#include <array>

#include "game/bots/api/values.hpp"

namespace cohort::game {
namespace {

using namespace lua_values;
using engine::Rules;

/// Sets a field to a new table, which `fill` fills.
void set_table(lua_State* lua, const char* field, auto&& fill) {
    lua_newtable(lua);
    fill();
    lua_setfield(lua, -2, field);
}

void add_to_set(lua_State* lua, std::string_view member) {
    push(lua, member);
    push(lua, true);
    lua_rawset(lua, -3);
}

void set_id(lua_State* lua, const char* field, const Rules& rules, auto kind) {
    if (kind) {
        set(lua, field, rules[kind].id);
    }
}

void set_classes(lua_State* lua, const char* field, const Rules& rules, engine::ClassSet classes) {
    set_table(lua, field, [&] {
        for (std::size_t index = 0; index < rules.classes.size(); ++index) {
            if ((classes >> index & 1U) != 0) {
                add_to_set(lua, rules.classes[index].id);
            }
        }
    });
}

void set_per_class(lua_State* lua, const char* field, const Rules& rules,
                   const engine::PerClass& numbers) {
    set_table(lua, field, [&] {
        for (std::size_t index = 0; index < rules.classes.size(); ++index) {
            if (numbers[index] != 0) {
                set(lua, rules.classes[index].id.c_str(), numbers[index]);
            }
        }
    });
}

void describe_needs(lua_State* lua, const engine::View& view, const engine::Requirements& needs,
                    bool offered) {
    set(lua, "age", needs.age);
    set(lua, "available",
        offered && (!needs.civilisation || needs.civilisation == view.me.advancement.civilisation));
    set_id(lua, "needs_building", *view.rules, needs.building);
    set_id(lua, "needs_technology", *view.rules, needs.technology);
}

void describe_entity(lua_State* lua, const Rules& rules, const engine::EntityKind& kind,
                     const engine::Stats& stats) {
    set(lua, "cost", stats.cost);
    set(lua, "time", seconds_of(stats.make_ticks));
    set(lua, "hp", stats.hit_points);
    set(lua, "sight", stats.sight_tiles);
    set(lua, "range", stats.range);
    set(lua, "splash", stats.splash_radius);
    set(lua, "reload", seconds_of(stats.reload_ticks));
    set(lua, "shots", stats.shots);
    set(lua, "armed", stats.armed());
    set(lua, "housing", stats.housing);
    set_classes(lua, "classes", rules, kind.classes);
    set_per_class(lua, "attack", rules, stats.attack);
    set_per_class(lua, "armour", rules, stats.armour);
    if (kind.deposit) {
        set(lua, "yields", rules[kind.deposit].resource);
    }
}

void describe(lua_State* lua, const engine::View& view, const engine::UnitKind& kind) {
    const Rules& rules = *view.rules;
    const engine::Stats& stats = (*view.me.stats)[rules.units.id_of(kind)];
    describe_entity(lua, rules, kind, stats);
    describe_needs(lua, view, kind.needs, bool{kind.trained_at});
    set_id(lua, "made_at", rules, kind.trained_at);
    set(lua, "temper", engine::kTemperIds[static_cast<std::size_t>(kind.temper)]);
    set(lua, "speed", stats.speed_per_tick * engine::kTicksPerSecond);
    set(lua, "worker", stats.carry > 0 && stats.work_percent > 0);
    set(lua, "healer", stats.heal_per_minute > 0);
    set(lua, "king", rules.units.id_of(kind) == rules.victory.king);
    if (kind.only_attacks != 0) {
        set_classes(lua, "only_attacks", rules, kind.only_attacks);
    }
}

void describe(lua_State* lua, const engine::View& view, const engine::BuildingKind& kind) {
    const engine::Stats& stats = (*view.me.stats)[view.rules->buildings.id_of(kind)];
    describe_entity(lua, *view.rules, kind, stats);
    describe_needs(lua, view, kind.needs, kind.page != engine::BuildPage::None);
    set(lua, "size", kind.size_tiles);
    set(lua, "garrison", stats.garrison);
    set(lua, "wall", kind.wall);
    set(lua, "gate", kind.wall && kind.passage == engine::Passage::Team);
    set(lua, "market", kind.market);
    set(lua, "bell", kind.bell);
    set(lua, "wonder", kind.wonder);
    set(lua, "vital", kind.vital);
    set(lua, "counts_for_age", kind.counts_for_age);
    set_table(lua, "drop_off", [&] {
        for (const engine::Resource resource : engine::kResources) {
            if (kind.drop_off.contains(resource)) {
                add_to_set(lua, engine::kResourceIds[static_cast<std::size_t>(resource)]);
            }
        }
    });
}

template <class Kind>
void add_affected(lua_State* lua, const engine::KindTable<Kind>& table, engine::ClassSet classes,
                  const std::vector<engine::KindId<Kind>>& named) {
    for (const Kind& kind : table) {
        if ((kind.classes & classes) != 0 || std::ranges::count(named, table.id_of(kind)) > 0) {
            add_to_set(lua, kind.id);
        }
    }
}

void describe(lua_State* lua, const engine::View& view, const engine::Technology& technology) {
    const Rules& rules = *view.rules;
    const engine::TechnologyStats& stats = (*view.me.stats)[rules.technologies.id_of(technology)];
    describe_needs(lua, view, technology.needs, true);
    set(lua, "cost", stats.cost);
    set(lua, "time", seconds_of(stats.research_ticks));
    set_id(lua, "made_at", rules, technology.researched_at);
    if (technology.reaches_age != 0) {
        set(lua, "reaches_age", technology.reaches_age);
    }
    set_table(lua, "improves", [&] {
        for (const engine::Effect& effect : technology.effects) {
            add_affected(lua, rules.units, effect.classes, effect.units);
            add_affected(lua, rules.buildings, effect.classes, effect.buildings);
        }
    });
    set_table(lua, "stats", [&] {
        for (const engine::Effect& effect : technology.effects) {
            add_to_set(lua, engine::kStatIds[static_cast<std::size_t>(effect.stat)]);
        }
    });
}

void set_kinds(lua_State* lua, const char* field, const engine::View& view, const auto& table) {
    set_table(lua, field, [&] {
        for (const auto& kind : table) {
            set_table(lua, kind.id.c_str(), [&] {
                set(lua, "id", kind.id);
                describe(lua, view, kind);
            });
        }
    });
}

} // namespace

void push_rules(lua_State* lua, const engine::View& view) {
    lua_newtable(lua);
    set_kinds(lua, "units", view, view.rules->units);
    set_kinds(lua, "buildings", view, view.rules->buildings);
    set_kinds(lua, "technologies", view, view.rules->technologies);
    set(lua, "lot", view.rules->market.lot);
}

} // namespace cohort::game
