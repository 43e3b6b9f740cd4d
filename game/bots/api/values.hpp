#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string_view>

#include "engine/view/view.hpp"
#include "game/bots/api/api.hpp"
#include "game/bots/sandbox/lua_api.hpp"

// How the game's values look in Lua, in both directions.

namespace cohort::game::lua_values {

void push(lua_State* lua, std::string_view text);
void push(lua_State* lua, double number);
void push(lua_State* lua, engine::Fixed tiles);
void push(lua_State* lua, engine::Vec point);
void push(lua_State* lua, engine::Resource resource);
void push(lua_State* lua, const engine::Resources& amounts);
/// An id that no unit shares with a building, or nil.
void push(lua_State* lua, engine::Target target);

template <std::integral Whole>
void push(lua_State* lua, Whole value) {
    if constexpr (std::same_as<Whole, bool>) {
        lua_pushboolean(lua, value ? 1 : 0);
    } else {
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    }
}

/// Sets a field of the table on top of the stack.
void set(lua_State* lua, const char* field, const auto& value) {
    push(lua, value);
    lua_setfield(lua, -2, field);
}
void set_position(lua_State* lua, engine::Vec point);

/// Pops a value onto the end of the list below it.
void append(lua_State* lua);

[[nodiscard]] constexpr double seconds_of(engine::Tick ticks) {
    return static_cast<double>(ticks) / engine::kTicksPerSecond;
}

/// Adds functions that find `context` with `context_of` to the table on top of the stack.
void add_functions(lua_State* lua, ThinkContext& context,
                   std::initializer_list<luaL_Reg> functions);
[[nodiscard]] ThinkContext& context_of(lua_State* lua);

// Each of these reads an argument, or raises an error that says what was expected.
/// Anything with an x and a y, moved onto the map.
[[nodiscard]] engine::Vec read_point(lua_State* lua, int argument);
/// An id, or a table with one. Nothing for a table without.
[[nodiscard]] engine::Target read_target(lua_State* lua, int index);
[[nodiscard]] std::size_t read_choice(lua_State* lua, int argument,
                                      std::span<const std::string_view> choices);
[[nodiscard]] engine::Resource read_resource(lua_State* lua, int argument);
[[nodiscard]] std::int32_t read_whole(lua_State* lua, int argument, std::int32_t least,
                                      std::int32_t most, std::optional<std::int32_t> usual = {});

template <class Kind>
[[nodiscard]] engine::KindId<Kind> read_kind(lua_State* lua, int argument,
                                             const engine::KindTable<Kind>& table) {
    const char* id = luaL_checkstring(lua, argument);
    const engine::KindId<Kind> kind = table.find(id);
    if (!kind) {
        luaL_argerror(lua, argument, lua_pushfstring(lua, "the rules have no such '%s'", id));
    }
    return kind;
}

} // namespace cohort::game::lua_values
