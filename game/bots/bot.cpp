#include "game/bots/bot.hpp"

#include <utility>

#include "game/base/text/text.hpp"
#include "game/bots/api/api.hpp"
#include "game/bots/sandbox/library.hpp"
#include "game/bots/sandbox/lua_api.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {

struct Bot::State {
    State(BotScript its_script, std::uint64_t seed)
        : script{std::move(its_script)}, sandbox{script.name, seed} {}

    /// Runs the file itself, which defines `think`.
    void start(lua_State* lua) const {
        if (script.source.empty()) {
            load_module(lua, script.name);
        } else {
            Sandbox::compile(lua, script.source, script.name);
        }
        lua_call(lua, 0, 0);
    }

    void think(lua_State* lua) {
        if (lua_getglobal(lua, "think") != LUA_TFUNCTION) {
            luaL_error(lua, "%s", tr("a bot must define think(view, orders)"));
        }
        push_view(lua, context);
        push_orders(lua, context);
        lua_call(lua, 2, 0);
    }

    BotScript script;
    ThinkContext context;
    Sandbox sandbox;
    bool started = false;
};

Bot::Bot(BotScript script, std::uint64_t seed)
    : state_{std::make_unique<State>(std::move(script), seed)} {}

Bot::~Bot() = default;

Result<std::vector<engine::Command>> Bot::think(const engine::View& view) {
    State& state = *state_;
    state.context.view = &view;
    state.context.orders_given = 0;
    state.context.cancelled.clear();
    const Result<> thought = state.sandbox.run([&](lua_State* lua) {
        if (!std::exchange(state.started, true)) {
            state.start(lua);
        }
        state.think(lua);
    });
    return thought.map([&] { return std::exchange(state.context.commands, {}); });
}

} // namespace cohort::game
