#pragma once

struct lua_State;

// Lua never sees a script's metatable, since it does work for one that no budget can stop: it walks
// a chain of `__call` within one instruction, and heeds a `__mode` whenever it collects. It sees a
// proxy that is out of the script's reach. Each metamethod of the proxy is a Lua function that
// looks up the script's own and calls it, so a metatable may still be changed after it is set.

namespace cohort::game {

/// Call it once the standard functions are there, and before any of those below.
void open_metatables(lua_State* lua);

[[nodiscard]] int proxied_getmetatable(lua_State* lua);
[[nodiscard]] int proxied_setmetatable(lua_State* lua);

/// As `luaL_getmetafield`, from the metatable that the script sees.
[[nodiscard]] int get_script_metafield(lua_State* lua, int index, const char* field);

} // namespace cohort::game
