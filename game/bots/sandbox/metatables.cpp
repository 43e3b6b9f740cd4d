#include "game/bots/sandbox/metatables.hpp"

#include <string_view>

#include "game/bots/sandbox/lua_api.hpp"

namespace cohort::game {
namespace {

/// In the registry: the metamethods that every proxy has, and each metatable's proxy.
constexpr const char* kMetamethods = "metamethods";
constexpr const char* kProxies = "proxies";
/// Where a proxy holds the script's metatable.
constexpr lua_Integer kScriptsSlot = 1;

/// Each does what Lua would where the script has no metamethod. Tail calls leave no frame between
/// the script and its own function.
constexpr std::string_view kMetamethodSource = R"(
local field = ...
local error, rawlen, rawset, type = error, rawlen, rawset, type
local events = {}

function events.__index(object, key)
    local own = field(object, "__index")
    if type(own) == "function" then return own(object, key) end
    if own ~= nil then return own[key] end
end
function events.__newindex(object, key, value)
    local own = field(object, "__newindex")
    if type(own) == "function" then return own(object, key, value) end
    if own == nil then rawset(object, key, value) else own[key] = value end
end
function events.__len(object)
    return (field(object, "__len") or rawlen)(object)
end
function events.__tostring(object)
    local own = field(object, "__tostring")
    if own then return own(object) end
    return type(object) == "string" and object or type(object)
end
for event, verb in pairs{ __call = "call", __close = "close" } do
    events[event] = function(object, ...)
        local own = field(object, event)
        if own then return own(object, ...) end
        error("attempt to " .. verb .. " a " .. type(object) .. " value", 2)
    end
end

-- A string's arithmetic hands over to the other operand, so that one goes first.
local function either(left, right, event)
    if type(left) == "string" then left, right = right, left end
    return field(left, event) or field(right, event)
end
function events.__eq(left, right)
    local own = either(left, right, "__eq")
    if own then return own(left, right) end
    return false
end
for verb, group in pairs{
    ["perform arithmetic on"] = { "add", "sub", "mul", "div", "mod", "pow", "unm", "idiv" },
    ["perform bitwise operation on"] = { "band", "bor", "bxor", "shl", "shr", "bnot" },
    concatenate = { "concat" },
    compare = { "lt", "le" },
} do
    for _, name in ipairs(group) do
        local event = "__" .. name
        events[event] = function(left, right)
            local own = either(left, right, event)
            if own then return own(left, right) end
            own = event == "__le" and either(right, left, "__lt")
            if own then return not own(right, left) end
            local culprit = type(left) == "table" and left or right
            error("attempt to " .. verb .. " a " .. type(culprit) .. " value", 2)
        end
    end
end
return events
)";

/// Pushes the script's metatable of a value that has a proxy.
bool push_scripts_metatable(lua_State* lua, int index) {
    if (lua_getmetatable(lua, index) == 0) {
        return false;
    }
    if (lua_rawgeti(lua, -1, kScriptsSlot) != LUA_TTABLE) {
        lua_pop(lua, 2);
        return false;
    }
    lua_replace(lua, -2);
    return true;
}

/// field(value, event), for the metamethods above.
int scripts_metamethod(lua_State* lua) {
    if (!push_scripts_metatable(lua, 1)) {
        return 0;
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

/// Gives the value at `index` the proxy of the table on top of the stack, which is popped.
void set_proxy(lua_State* lua, int index) {
    constexpr int kMostMetamethods = 24;
    const int own = lua_gettop(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, kProxies);
    lua_pushvalue(lua, own);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_createtable(lua, 1, kMostMetamethods);
        const int proxy = lua_gettop(lua);
        lua_getfield(lua, LUA_REGISTRYINDEX, kMetamethods);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, proxy);
        }
        lua_pushvalue(lua, own);
        lua_rawseti(lua, proxy, kScriptsSlot);
        lua_pushvalue(lua, own);
        lua_pushvalue(lua, proxy);
        lua_rawset(lua, own + 1);
        lua_settop(lua, proxy);
    }
    lua_setmetatable(lua, index);
    lua_settop(lua, own - 1);
}

} // namespace

void open_metatables(lua_State* lua) {
    if (luaL_loadbufferx(lua, kMetamethodSource.data(), kMetamethodSource.size(), "=metatable",
                         "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_pushcfunction(lua, scripts_metamethod);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, kMetamethods);

    // Weak on both sides. With weak keys alone, a script could chain the entries so that
    // collecting them took a pass for each.
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "kv");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, kProxies);
}

int get_script_metafield(lua_State* lua, int index, const char* field) {
    if (!push_scripts_metatable(lua, index)) {
        return luaL_getmetafield(lua, index, field);
    }
    lua_pushstring(lua, field);
    const int type = lua_rawget(lua, -2);
    lua_replace(lua, -2);
    lua_pop(lua, type == LUA_TNIL ? 1 : 0);
    return type;
}

int proxied_getmetatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (get_script_metafield(lua, 1, "__metatable") != LUA_TNIL || push_scripts_metatable(lua, 1)) {
        return 1;
    }
    // That of strings is Lua's own, and needs a proxy only once a script has it.
    if (lua_getmetatable(lua, 1) == 0) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushvalue(lua, -1);
    set_proxy(lua, 1);
    return 1;
}

int proxied_setmetatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (get_script_metafield(lua, 1, "__metatable") != LUA_TNIL) {
        return luaL_error(lua, "cannot change a protected metatable");
    }
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2)) {
        lua_setmetatable(lua, 1);
        return 1;
    }
    // They would do nothing, which the script's author had better hear of.
    for (const char* field : {"__gc", "__mode"}) {
        lua_pushstring(lua, field);
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "__gc and __mode are not available");
        lua_pop(lua, 1);
    }
    set_proxy(lua, 1);
    return 1;
}

} // namespace cohort::game
