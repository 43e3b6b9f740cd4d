#pragma once

struct lua_State;

// Stock Lua's order of keys and choice of pivots differ from run to run. These do not.

namespace cohort::game {

/// `pairs` and `next`: false, true, numbers upwards, then strings by their bytes.
int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);

/// `table.sort`, in which equal items keep their order.
int stable_table_sort(lua_State* lua);

} // namespace cohort::game
