#include "game/bots/sandbox/library.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "engine/rules/limits.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/base/text/utf8.hpp"
#include "game/bots/sandbox/lua_api.hpp"
#include "game/bots/sandbox/metatables.hpp"
#include "game/bots/sandbox/ordering.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {
namespace {

constexpr std::int64_t kStepsPerPrint = 20'000;
constexpr std::int64_t kStepsPerFile = 20'000;
constexpr std::size_t kPrintedBytes = 1'000;
constexpr const char* kLoadedModules = "modules";

/// Runs the standard function that the running one stands in for, in the same frame, so that its
/// errors name the script's line. None of these has upvalues of its own.
int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// For a function of `table` that visits so many items. One that has a metatable may lead through a
/// long chain of others at each.
void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
    constexpr double kStepsThroughMetatables = 100;
    constexpr int kDestinationOfAMove = 5;
    double steps = static_cast<double>(last) - static_cast<double>(first);
    for (const int list : {1, kDestinationOfAMove}) {
        if (lua_getmetatable(lua, list) != 0) {
            lua_pop(lua, 1);
            steps *= kStepsThroughMetatables;
            break;
        }
    }
    Sandbox::of(lua).charge(
        static_cast<std::int64_t>(std::clamp<double>(steps, 0, Sandbox::kSteps + 1)));
}

/// For a function that takes any number of arguments, and may read through each that is a string.
int bounded_by_texts(lua_State* lua) {
    constexpr std::int64_t kBytesPerStep = 32;
    std::int64_t bytes = 0;
    for (int index = lua_gettop(lua); index > 0; --index) {
        if (lua_type(lua, index) == LUA_TSTRING) {
            bytes += static_cast<std::int64_t>(lua_rawlen(lua, index));
        }
    }
    Sandbox::of(lua).charge(bytes / kBytesPerStep);
    return call_original(lua);
}

/// The length of the list that is the first argument. A `__len` could give the budget one length
/// and the work another.
lua_Integer list_length(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, get_script_metafield(lua, 1, "__len") == LUA_TNIL, 1, "a list with __len");
    return static_cast<lua_Integer>(lua_rawlen(lua, 1));
}

int bounded_insert(lua_State* lua) {
    const lua_Integer length = list_length(lua);
    charge_range(lua, lua_gettop(lua) > 2 ? luaL_checkinteger(lua, 2) : length, length);
    return call_original(lua);
}

int bounded_remove(lua_State* lua) {
    const lua_Integer length = list_length(lua);
    charge_range(lua, luaL_optinteger(lua, 2, length), length);
    return call_original(lua);
}

int bounded_move(lua_State* lua) {
    charge_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return call_original(lua);
}

/// For a function whose arguments `kFirst` and the next are an optional range of a list.
template <int kFirst>
int bounded_span(lua_State* lua) {
    const lua_Integer length = list_length(lua);
    charge_range(lua, luaL_optinteger(lua, kFirst, 1), luaL_optinteger(lua, kFirst + 1, length));
    return call_original(lua);
}

int bounded_rep(lua_State* lua) {
    const lua_Integer times = luaL_checkinteger(lua, 2);
    Sandbox::of(lua).charge(std::max<lua_Integer>(times, 0));
    const auto bytes = static_cast<lua_Integer>(lua_rawlen(lua, 1) +
                                                (lua_isnone(lua, 3) ? 0 : lua_rawlen(lua, 3)));
    luaL_argcheck(lua, times <= 0 || times * bytes <= lua_Integer{Sandbox::kMemoryBytes}, 2,
                  "the result would not fit in a script's memory");
    return call_original(lua);
}

int bounded_byte(lua_State* lua) {
    const int results = call_original(lua);
    Sandbox::of(lua).charge(results);
    return results;
}

/// Replaces a value that would be shown as its address, which differs from run to run.
void hide_address(lua_State* lua, int index) {
    if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) {
        return;
    }
    if (get_script_metafield(lua, index, "__tostring") == LUA_TNIL) {
        lua_pushstring(lua, luaL_typename(lua, index));
        lua_replace(lua, index);
    } else {
        lua_pop(lua, 1);
    }
}

int plain_tostring(lua_State* lua) {
    hide_address(lua, 1);
    return call_original(lua);
}

int plain_format(lua_State* lua) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, 1, &size);
    const std::string_view pattern{text, size};
    for (std::size_t at = pattern.find('%'); at < size; at = pattern.find('%', at + 1)) {
        at = std::min(pattern.find_first_not_of("-+ #.0123456789", at + 1), size - 1);
        luaL_argcheck(lua, pattern[at] != 'p', 1, "'%p' is not available");
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        hide_address(lua, index);
    }
    return bounded_by_texts(lua);
}

int print_to_log(lua_State* lua) {
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(kStepsPerPrint);
    std::string line = sandbox.name() + ":";
    for (int index = 1; index <= lua_gettop(lua) && line.size() < kPrintedBytes; ++index) {
        hide_address(lua, index);
        line.append(" ").append(luaL_tolstring(lua, index, nullptr));
        lua_pop(lua, 1);
    }
    print_line(stderr, cut_to(line, kPrintedBytes));
    return 0;
}

int guarded_pcall(lua_State* lua) {
    constexpr std::int64_t kStepsPerCatch = 500;
    luaL_checkany(lua, 1);
    const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    luaL_checkstack(lua, 2, nullptr);
    Sandbox::of(lua).rethrow_if_stopped(status);
    Sandbox::of(lua).charge(status == LUA_OK ? 0 : kStepsPerCatch);
    lua_pushboolean(lua, status == LUA_OK ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

int seeded_random(lua_State* lua) {
    constexpr int kMantissaBits = 53;
    const std::uint64_t bits = Sandbox::of(lua).random().next();
    const int arguments = lua_gettop(lua);
    if (arguments == 0) {
        lua_pushnumber(
            lua, std::ldexp(static_cast<double>(bits >> (64 - kMantissaBits)), -kMantissaBits));
        return 1;
    }
    if (arguments == 1 && luaL_checkinteger(lua, 1) == 0) {
        lua_pushinteger(lua, static_cast<lua_Integer>(bits));
        return 1;
    }
    const lua_Integer least = arguments == 1 ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer most = luaL_checkinteger(lua, std::min(arguments, 2));
    luaL_argcheck(lua, least <= most, arguments, "interval is empty");
    const std::uint64_t choices =
        static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) + 1;
    const std::uint64_t drawn =
        static_cast<std::uint64_t>(least) + (choices == 0 ? bits : bits % choices);
    lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
    return 1;
}

/// With no seed, stock Lua would take one from the clock; this takes the generator's next number.
int reseed_random(lua_State* lua) {
    engine::Random& random = Sandbox::of(lua).random();
    const lua_Integer seed =
        lua_isnone(lua, 1) ? static_cast<lua_Integer>(random.next()) : luaL_checkinteger(lua, 1);
    random = engine::Random{static_cast<std::uint64_t>(seed)};
    return 0;
}

int require_module(lua_State* lua) {
    const char* name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kLoadedModules);
    if (lua_getfield(lua, -1, name) == LUA_TNIL) {
        load_module(lua, name);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) {
            lua_pushboolean(lua, 1);
            lua_replace(lua, -2);
        }
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -4, name);
    }
    return 1;
}

/// Opens a standard library with only the `kept` names and the `changed` ones, which get the
/// function that they replace as their upvalue.
void open_part(lua_State* lua, const char* name, lua_CFunction open,
               std::initializer_list<std::string_view> kept,
               std::initializer_list<luaL_Reg> changed) {
    luaL_requiref(lua, name, open, 1);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        lua_pop(lua, 1);
        const std::string_view key = lua_tostring(lua, -1);
        if (std::ranges::count(kept, key) == 0 &&
            std::ranges::none_of(changed, [&](const luaL_Reg& one) { return key == one.name; })) {
            lua_pushnil(lua);
            lua_setfield(lua, -3, lua_tostring(lua, -2));
        }
    }
    for (const luaL_Reg& function : changed) {
        lua_getfield(lua, -1, function.name);
        lua_pushcclosure(lua, function.func, 1);
        lua_setfield(lua, -2, function.name);
    }
    lua_pop(lua, 1);
}

} // namespace

void open_library(lua_State* lua) {
    open_part(lua, LUA_GNAME, luaopen_base,
              {"_G", "_VERSION", "assert", "error", "ipairs", "rawequal", "rawget", "rawlen",
               "rawset", "select", "tonumber", "type"},
              {{"getmetatable", proxied_getmetatable},
               {"next", ordered_next},
               {"pairs", ordered_pairs},
               {"pcall", guarded_pcall},
               {"print", print_to_log},
               {"require", require_module},
               {"setmetatable", proxied_setmetatable},
               {"tostring", plain_tostring}});
    open_part(lua, LUA_TABLIBNAME, luaopen_table, {"pack"},
              {{"concat", bounded_span<3>},
               {"insert", bounded_insert},
               {"move", bounded_move},
               {"remove", bounded_remove},
               {"sort", stable_table_sort},
               {"unpack", bounded_span<2>}});
    open_part(lua, LUA_STRLIBNAME, luaopen_string, {"len", "lower", "reverse", "sub", "upper"},
              {{"byte", bounded_byte},
               {"char", bounded_by_texts},
               {"format", plain_format},
               {"rep", bounded_rep}});
    open_part(lua, LUA_MATHLIBNAME, luaopen_math,
              {"abs",   "acos", "asin", "atan", "ceil",       "cos",  "deg",        "exp",
               "floor", "fmod", "huge", "log",  "maxinteger", "modf", "mininteger", "pi",
               "rad",   "sin",  "sqrt", "tan",  "type",       "ult",  "tointeger"},
              {{"max", bounded_by_texts},
               {"min", bounded_by_texts},
               {"random", seeded_random},
               {"randomseed", reseed_random}});
    open_metatables(lua);
}

void load_module(lua_State* lua, std::string_view name) {
    Sandbox::of(lua).charge(kStepsPerFile);
    // With no dots left, and a letter first, the path cannot leave the folder.
    std::string file{name};
    std::ranges::replace(file, '.', '/');
    const bool plain =
        !name.starts_with('.') &&
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") == std::string_view::npos;
    file = "ai/" + file + ".lua";
    const Result<std::string> source =
        plain ? read_text_file(assets_folder() / to_path(file), engine::limits::kScriptBytes)
              : fail({});
    if (!source) {
        luaL_error(lua, "%s", tr("the game's ai folder has no module '{}'", name).c_str());
    }
    Sandbox::compile(lua, *source, file);
}

} // namespace cohort::game
