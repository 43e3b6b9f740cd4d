#include <algorithm>
#include <array>

#include "game/bots/api/values.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {
namespace {

using namespace lua_values;
using engine::View;

constexpr int kEntityFields = 16;
constexpr int kEventFields = 8;
constexpr std::array<std::string_view, static_cast<std::size_t>(engine::OrderType::Count)>
    kOrderWords{"none",   "move",    "attack_move", "patrol", "attack",  "heal",
                "gather", "deliver", "build",       "repair", "garrison"};

enum class Side : std::uint8_t { Own, Ally, Enemy, Wild };

Side side_of(const View& view, engine::Seat owner) {
    if (owner == view.seat) {
        return Side::Own;
    }
    if (owner == engine::kNature) {
        return Side::Wild;
    }
    return view.is_ally(owner) ? Side::Ally : Side::Enemy;
}

void push_entity(lua_State* lua, const View& view, const auto& entity, engine::Vec position) {
    lua_createtable(lua, 0, kEntityFields);
    set(lua, "id", engine::Target{entity.id});
    set(lua, "kind", (*view.rules)[entity.kind].id);
    set(lua, "seat", entity.owner.number);
    set(lua, "hp", entity.hp);
    set(lua, "max_hp", entity.max_hp);
    set_position(lua, position);
}

void push_unit(lua_State* lua, const View& view, const engine::UnitView& unit) {
    push_entity(lua, view, unit, unit.position);
    set(lua, "fighting", unit.activity == engine::Activity::Attacking);
    if (unit.owner != view.seat) {
        return;
    }
    set(lua, "idle", unit.idle && !unit.inside);
    set(lua, "order", kOrderWords[static_cast<std::size_t>(unit.order.type)]);
    if (unit.order.target) {
        set(lua, "target", unit.order.target);
    }
    if (unit.order.type != engine::OrderType::Idle) {
        set(lua, "goal_x", unit.order.point.x);
        set(lua, "goal_y", unit.order.point.y);
    }
    if (unit.inside) {
        set(lua, "inside", engine::Target{unit.inside});
    }
    if (unit.order.deposit) {
        set(lua, "gathers", (*view.rules)[unit.order.deposit].resource);
    }
}

void push_building(lua_State* lua, const View& view, const engine::BuildingView& building) {
    const engine::Rules& rules = *view.rules;
    push_entity(lua, view, building, centre_of(building.area));
    set(lua, "finished", building.finished());
    if (building.owner != view.seat) {
        set(lua, "remembered", building.remembered);
        set(lua, "occupied", building.occupied);
        return;
    }
    if (rules[building.kind].deposit) {
        set(lua, "crop", building.crop);
        set(lua, "farmer", engine::Target{building.farmer});
    }
    set(lua, "sheltered", building.garrison.size());
    set(lua, "progress",
        static_cast<double>(building.finished() ? building.production.progress
                                                : building.progress) /
            engine::kComplete);
    lua_newtable(lua);
    for (const engine::Job& job : building.production.queue) {
        push(lua, job.unit ? rules[job.unit].id : rules[job.technology].id);
        append(lua);
    }
    lua_setfield(lua, -2, "queue");
}

template <Side kSide>
void list_units(lua_State* lua, const View& view) {
    for (const auto* units : {&view.units, &view.sheltered}) {
        for (const engine::UnitView& unit : *units) {
            if (side_of(view, unit.owner) == kSide) {
                push_unit(lua, view, unit);
                append(lua);
            }
        }
    }
}

/// Walls are listed apart: there can be hundreds, and a script seldom wants them.
template <Side kSide, bool kWalls = false>
void list_buildings(lua_State* lua, const View& view) {
    for (const engine::BuildingView& building : view.buildings) {
        if (side_of(view, building.owner) == kSide && (*view.rules)[building.kind].wall == kWalls) {
            push_building(lua, view, building);
            append(lua);
        }
    }
}

void list_seats(lua_State* lua, const View& view) {
    for (const engine::Seat seat : view.setup->taken_seats()) {
        const engine::SeatView& shown = view.seats[seat];
        lua_newtable(lua);
        set(lua, "seat", seat.number);
        set(lua, "ally", view.is_ally(seat));
        set(lua, "playing", shown.standing == engine::Standing::Playing);
        set(lua, "age", shown.age);
        if (shown.score) {
            set(lua, "score", shown.score->total());
        }
        if (shown.player) {
            set(lua, "home", shown.player->home);
            set(lua, "stock", shown.player->stock);
            set(lua, "population", shown.player->population);
        }
        append(lua);
    }
}

std::string_view word_for(engine::EventType type) {
    switch (type) {
    case engine::EventType::Attacked:
        return "attacked";
    case engine::EventType::UnitDied:
        return "died";
    case engine::EventType::BuildingDestroyed:
        return "destroyed";
    case engine::EventType::Flare:
        return "flare";
    default:
        return {};
    }
}

void list_events(lua_State* lua, const View& view) {
    const engine::Rules& rules = *view.rules;
    for (const engine::Event& event : view.events) {
        if (const std::string_view word = word_for(event.type); !word.empty()) {
            lua_createtable(lua, 0, kEventFields);
            set_position(lua, event.position);
            set(lua, "type", word);
            set(lua, "id", event.subject);
            if (event.unit_kind || event.building_kind) {
                set(lua, "kind",
                    event.unit_kind ? rules[event.unit_kind].id : rules[event.building_kind].id);
            }
            set(lua, "seat", event.seat.number);
            set(lua, "by", event.other.number);
            append(lua);
        }
    }
}

void list_wonders(lua_State* lua, const View& view) {
    for (const engine::WonderView& wonder : view.wonders) {
        push(lua, wonder.position);
        set(lua, "seat", wonder.owner.number);
        set(lua, "wins_at", seconds_of(wonder.wins_at));
        append(lua);
    }
}

void list_prices(lua_State* lua, const View& view) {
    for (const engine::Resource resource : engine::kResources) {
        if (resource != engine::Resource::Gold) {
            push(lua, resource);
            lua_newtable(lua);
            set(lua, "buy", buying_price(view.market_prices, view.me, resource));
            set(lua, "sell", selling_price(*view.rules, view.market_prices, view.me, resource));
            lua_rawset(lua, -3);
        }
    }
}

/// A field of the view that is filled only if the script reads it.
struct LazyField {
    std::string_view name;
    void (*fill)(lua_State*, const View&);
};

constexpr std::array kLazyFields{LazyField{"units", list_units<Side::Own>},
                                 LazyField{"ally_units", list_units<Side::Ally>},
                                 LazyField{"enemy_units", list_units<Side::Enemy>},
                                 LazyField{"animals", list_units<Side::Wild>},
                                 LazyField{"buildings", list_buildings<Side::Own>},
                                 LazyField{"ally_buildings", list_buildings<Side::Ally>},
                                 LazyField{"enemy_buildings", list_buildings<Side::Enemy>},
                                 LazyField{"walls", list_buildings<Side::Own, true>},
                                 LazyField{"enemy_walls", list_buildings<Side::Enemy, true>},
                                 LazyField{"seats", list_seats},
                                 LazyField{"events", list_events},
                                 LazyField{"wonders", list_wonders},
                                 LazyField{"prices", list_prices}};

/// The view's `__index`. Its upvalues are the context and a table of the view's functions.
int index_view(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL || lua_type(lua, 2) != LUA_TSTRING) {
        return 1;
    }
    const auto* const field =
        std::ranges::find(kLazyFields, std::string_view{lua_tostring(lua, 2)}, &LazyField::name);
    if (field != kLazyFields.end()) {
        const View& view = *context_of(lua).view;
        Sandbox::of(lua).charge(std::ssize(view.units) + std::ssize(view.buildings));
        lua_newtable(lua);
        field->fill(lua, view);
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, 1);
    }
    return 1;
}

void push_view_metatable(lua_State* lua, ThinkContext& context) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "view") == 0) {
        lua_pushlightuserdata(lua, &context);
        lua_newtable(lua);
        add_queries(lua, context);
        lua_pushcclosure(lua, index_view, 2);
        lua_setfield(lua, -2, "__index");
        // Out of the script's reach, it cannot be given a finaliser.
        set(lua, "__metatable", false);
    }
}

void push_current_rules(lua_State* lua, ThinkContext& context) {
    if (context.rules_shown_for != context.view->me.advancement) {
        context.rules_shown_for = context.view->me.advancement;
        push_rules(lua, *context.view);
        lua_setfield(lua, LUA_REGISTRYINDEX, "rules");
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, "rules");
}

} // namespace

void push_view(lua_State* lua, ThinkContext& context) {
    constexpr int kViewFields = 32;
    const View& view = *context.view;
    const engine::Player& me = view.me;
    lua_createtable(lua, 0, kViewFields);
    set(lua, "seconds", seconds_of(view.tick));
    set(lua, "seat", view.seat.number);
    set(lua, "age", me.advancement.age);
    set(lua, "stock", me.stock);
    set(lua, "population", me.population);
    set(lua, "housing", me.population_cap());
    set(lua, "unit_limit", me.unit_limit);
    set(lua, "home", me.home);
    set(lua, "bell_rung", me.bell_rung);
    set(lua, "width", view.land.width());
    set(lua, "height", view.land.height());
    set(lua, "victory", engine::kVictoryIds[static_cast<std::size_t>(view.setup->victory)]);
    set(lua, "treaty_ends", seconds_of(view.setup->treaty_ticks));
    if (view.setup->time_limit_ticks > 0) {
        set(lua, "time_limit", seconds_of(view.setup->time_limit_ticks));
    }
    if (me.advancement.civilisation) {
        set(lua, "civilisation", (*view.rules)[me.advancement.civilisation].id);
    }
    push_current_rules(lua, context);
    lua_setfield(lua, -2, "rules");
    push_view_metatable(lua, context);
    lua_setmetatable(lua, -2);
}

} // namespace cohort::game
