#include "game/bots/api/values.hpp"

#include <algorithm>
#include <cmath>

#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game::lua_values {
namespace {

constexpr lua_Integer kBuildingBit = lua_Integer{1} << 32;
constexpr std::int64_t kStepsPerCall = 50;

engine::Fixed read_coordinate(lua_State* lua, int argument, const char* field, std::int32_t side) {
    constexpr double kInsideEdge = 0.125;
    const bool present = lua_getfield(lua, argument, field) == LUA_TNUMBER;
    const double tiles = lua_tonumber(lua, -1);
    luaL_argcheck(lua, present && !std::isnan(tiles), argument, "a point needs numbers x and y");
    lua_pop(lua, 1);
    return engine::Fixed::from_raw(
        std::llround(std::clamp(tiles, 0.0, side - kInsideEdge) * engine::Fixed::kOne));
}

} // namespace

void push(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

void push(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
}

void push(lua_State* lua, engine::Fixed tiles) {
    lua_pushnumber(lua, tiles.as<double>());
}

void push(lua_State* lua, engine::Vec point) {
    lua_createtable(lua, 0, 2);
    set_position(lua, point);
}

void push(lua_State* lua, engine::Resource resource) {
    push(lua, engine::kResourceIds[static_cast<std::size_t>(resource)]);
}

void push(lua_State* lua, const engine::Resources& amounts) {
    lua_createtable(lua, 0, engine::kResources.size());
    for (const engine::Resource resource : engine::kResources) {
        push(lua, resource);
        push(lua, amounts[resource]);
        lua_rawset(lua, -3);
    }
}

void push(lua_State* lua, engine::Target target) {
    if (target) {
        lua_pushinteger(lua,
                        target.unit ? target.unit.bits() : kBuildingBit | target.building.bits());
    } else {
        lua_pushnil(lua);
    }
}

void set_position(lua_State* lua, engine::Vec point) {
    set(lua, "x", point.x);
    set(lua, "y", point.y);
}

void append(lua_State* lua) {
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}

void add_functions(lua_State* lua, ThinkContext& context,
                   std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) {
        lua_pushlightuserdata(lua, &context);
        lua_pushcclosure(lua, function.func, 1);
        lua_setfield(lua, -2, function.name);
    }
}

ThinkContext& context_of(lua_State* lua) {
    Sandbox::of(lua).charge(kStepsPerCall);
    return *static_cast<ThinkContext*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

engine::Vec read_point(lua_State* lua, int argument) {
    luaL_argexpected(lua, lua_istable(lua, argument), argument, "point");
    const engine::KnownMap& land = context_of(lua).view->land;
    return {read_coordinate(lua, argument, "x", land.width()),
            read_coordinate(lua, argument, "y", land.height())};
}

engine::Target read_target(lua_State* lua, int index) {
    if (lua_istable(lua, index)) {
        lua_getfield(lua, index, "id");
    } else {
        lua_pushvalue(lua, index);
    }
    const lua_Integer id = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    const auto bits = static_cast<std::uint32_t>(id);
    return (id & kBuildingBit) != 0 ? engine::Target{engine::BuildingId::from_bits(bits)}
                                    : engine::Target{engine::UnitId::from_bits(bits)};
}

std::size_t read_choice(lua_State* lua, int argument, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, luaL_checkstring(lua, argument));
    if (found == choices.end()) {
        std::string message = "expected one of:";
        for (const std::string_view choice : choices) {
            message.append(" ").append(choice);
        }
        luaL_argerror(lua, argument, message.c_str());
    }
    return static_cast<std::size_t>(found - choices.begin());
}

engine::Resource read_resource(lua_State* lua, int argument) {
    return engine::kResources[read_choice(lua, argument, engine::kResourceIds)];
}

std::int32_t read_whole(lua_State* lua, int argument, std::int32_t least, std::int32_t most,
                        std::optional<std::int32_t> usual) {
    if (usual && lua_isnoneornil(lua, argument)) {
        return *usual;
    }
    const double number = std::floor(luaL_checknumber(lua, argument));
    if (std::isnan(number) || number < least || number > most) {
        luaL_argerror(lua, argument,
                      lua_pushfstring(lua, "expected a number from %d to %d", least, most));
    }
    return static_cast<std::int32_t>(number);
}

} // namespace cohort::game::lua_values
