#include "game/bots/sandbox/ordering.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "game/bots/sandbox/lua_api.hpp"
#include "game/bots/sandbox/metatables.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {
namespace {

constexpr std::int64_t kStepsPerKey = 8;

/// A table's key, in a form that sorts. Its text lives as long as the table holds the key.
struct TableKey {
    int type = LUA_TNIL;
    lua_Number number = 0;
    lua_Integer whole = 0; ///< Tells apart integers that round to one `number`.
    std::string_view text;
    int place = 0; ///< In a list of the keys.

    bool operator<(const TableKey& other) const {
        return std::tie(type, number, whole, text) <
               std::tie(other.type, other.number, other.whole, other.text);
    }
};

TableKey read_key(lua_State* lua, int index) {
    TableKey key{.type = lua_type(lua, index)};
    if (key.type == LUA_TSTRING) {
        std::size_t size = 0;
        const char* text = lua_tolstring(lua, index, &size);
        key.text = {text, size};
    } else if (key.type == LUA_TNUMBER) {
        key.number = lua_tonumber(lua, index);
        key.whole = lua_tointeger(lua, index);
    } else if (key.type == LUA_TBOOLEAN) {
        key.whole = lua_toboolean(lua, index);
    } else if (key.type != LUA_TNIL) {
        luaL_error(lua, "keys of type %s have no order: use a number, such as an id, or a string",
                   lua_typename(lua, key.type));
    }
    Sandbox::of(lua).charge(kStepsPerKey + std::ssize(key.text) / kStepsPerKey);
    return key;
}

/// Its upvalues are the table, the list of its keys in order, and how many have been visited.
int visit_next_key(lua_State* lua) {
    lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++visited) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, visited);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(lua, 2);
        Sandbox::of(lua).charge(1);
    }
    return 1;
}

/// Whether item `a` of the list at stack index 3 goes before item `b`.
bool goes_before(lua_State* lua, int a, int b) {
    Sandbox::of(lua).check_clock();
    const bool custom = !lua_isnil(lua, 2);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, a);
    lua_rawgeti(lua, 3, b);
    if (custom) {
        lua_call(lua, 2, 1);
    }
    const int before = custom ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, 3);
    return before != 0;
}

} // namespace

int ordered_pairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (get_script_metafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    std::vector<TableKey> keys;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        keys.push_back(read_key(lua, -2));
        keys.back().place = static_cast<int>(keys.size());
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, 2, keys.back().place);
    }
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (lua_Integer place = 0; const TableKey& key : keys) {
        lua_rawgeti(lua, 2, key.place);
        lua_rawseti(lua, 3, ++place);
    }
    lua_remove(lua, 2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, visit_next_key, 3);
    return 1;
}

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    const TableKey last = read_key(lua, 2);
    std::optional<TableKey> least;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (const TableKey key = read_key(lua, -2); last < key && (!least || key < *least)) {
            least = key;
            lua_copy(lua, -2, 3);
        }
    }
    if (!least) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}

int stable_table_sort(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_isfunction(lua, 2), 2, "function");
    const lua_Unsigned length = std::min<lua_Unsigned>(lua_rawlen(lua, 1), Sandbox::kSteps);
    Sandbox::of(lua).charge(static_cast<std::int64_t>(length * std::bit_width(length)));
    const int count = static_cast<int>(length);
    lua_createtable(lua, count, 0);
    for (int place = 1; place <= count; ++place) {
        lua_rawgeti(lua, 1, place);
        lua_rawseti(lua, 3, place);
    }

    // std::stable_sort may leave its range when a script's comparison contradicts itself.
    std::vector<int> order(length);
    std::iota(order.begin(), order.end(), 1);
    std::vector<int> merged(length);
    for (int run = 1; run < count; run *= 2, order.swap(merged)) {
        for (int low = 0; low < count; low += 2 * run) {
            const auto at = [&](int place) { return order.begin() + std::min(place, count); };
            std::merge(at(low), at(low + run), at(low + run), at(low + 2 * run),
                       merged.begin() + low, [&](int a, int b) { return goes_before(lua, a, b); });
        }
    }
    for (lua_Integer place = 0; const int item : order) {
        lua_rawgeti(lua, 3, item);
        lua_rawseti(lua, 1, ++place);
    }
    return 0;
}

} // namespace cohort::game
