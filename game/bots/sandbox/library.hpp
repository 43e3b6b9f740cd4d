#pragma once

#include <string_view>

struct lua_State;

namespace cohort::game {

/// Gives a sandbox the parts of Lua's standard library that are safe, bounded and repeatable.
void open_library(lua_State* lua);

/// Pushes the module of the game's `ai` folder that `require` calls `name`, as a function.
void load_module(lua_State* lua, std::string_view name);

} // namespace cohort::game
