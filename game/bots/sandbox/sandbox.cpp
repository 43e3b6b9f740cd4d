#include "game/bots/sandbox/sandbox.hpp"

#include <exception>
#include <tuple>
#include <utility>

#include "engine/core/assert.hpp"
#include "game/base/crash/out_of_memory.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"
#include "game/base/text/utf8.hpp"
#include "game/bots/sandbox/library.hpp"
#include "game/bots/sandbox/lua_api.hpp"

namespace cohort::game {
namespace {

constexpr int kInstructionsPerHook = 1'000;
/// One instruction can compare a whole string, or pass on a whole stack of arguments. Once a script
/// has a string or any other block this large, the clock is read after every few instructions.
constexpr std::size_t kLongStringBytes = 16'384;
constexpr std::size_t kLargeBlockBytes = 262'144;
constexpr int kInstructionsPerWaryHook = 8;
constexpr std::size_t kBytesPerStep = 32;
/// Memory past the budget is still given, up to this, so that the script is stopped at its next
/// instruction, where its line is known.
constexpr std::size_t kMemoryCeilingBytes = 4 * Sandbox::kMemoryBytes;
/// One instruction can compare megabytes, which no count of steps sees. A script that keeps to
/// ordinary values runs out of steps long before this.
constexpr std::chrono::milliseconds kProcessorTime{500};
constexpr std::size_t kMessageBytes = 400;

std::string out_of_memory() {
    return tr("the script uses more than {} MB of memory", Sandbox::kMemoryBytes >> 20);
}

/// Whether a message begins as "file.lua:12:".
bool names_a_line(std::string_view message) {
    const std::string_view head = message.substr(0, message.find(": "));
    return head.find(".lua:") != std::string_view::npos ||
           head.find(".LUA:") != std::string_view::npos;
}

} // namespace

/// What the interpreter calls back.
struct Sandbox::Hooks {
    static void* allocate(void* owner, void* block, std::size_t old_bytes, std::size_t bytes) {
        Sandbox& self = *static_cast<Sandbox*>(owner);
        // For a new block, Lua passes what it will hold in place of its old size.
        const bool text = block == nullptr && old_bytes == LUA_TSTRING;
        const bool large = bytes > (text ? kLongStringBytes : kLargeBlockBytes);
        const std::size_t held = block != nullptr ? old_bytes : 0;
        const std::size_t others = self.used_bytes_ - held;
        const bool allowed = bytes <= kMemoryCeilingBytes - others;
        void* moved = allowed ? self.memory_.resize(block, held, bytes) : nullptr;
        // Within its budget, the script is not to blame.
        if (moved == nullptr && bytes > 0 && allowed && others + bytes <= kMemoryBytes) {
            end_for_lack_of_memory();
        }
        self.used_bytes_ = others + (moved != nullptr || bytes == 0 ? bytes : held);
        if (moved != nullptr) {
            self.steps_left_ -= static_cast<std::int64_t>(bytes / kBytesPerStep);
            if (large) {
                self.instructions_per_hook_ = kInstructionsPerWaryHook;
            }
            // Lua is in the middle of something, but `lua_sethook` is made to be safe even in a
            // signal handler. Nothing else of its API may be called from here.
            if (self.lua_ != nullptr &&
                (large || self.used_bytes_ > kMemoryBytes || self.steps_left_ < 0)) {
                lua_sethook(self.lua_, count, LUA_MASKCOUNT, 1);
            }
        }
        return moved;
    }

    static void count(lua_State* lua, lua_Debug* /*unused*/) {
        Sandbox& self = of(lua);
        self.rethrow_if_stopped(LUA_OK);
        self.check_memory();
        self.charge(self.instructions_per_hook_);
        self.check_clock();
        if (lua_gethookcount(lua) != self.instructions_per_hook_) {
            lua_sethook(lua, count, LUA_MASKCOUNT, self.instructions_per_hook_);
        }
    }

    /// Words an error while the stack still shows where it arose.
    static int explain(lua_State* lua) {
        const std::string message = lua_isstring(lua, 1) != 0
                                        ? lua_tostring(lua, 1)
                                        : tr("an error of type {}", luaL_typename(lua, 1));
        lua_pushstring(lua, (names_a_line(message) ? message : of(lua).where() + message).c_str());
        return 1;
    }

    static int enter(lua_State* lua) {
        const auto& work =
            **static_cast<const std::function<void(lua_State*)>**>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        try {
            work(lua);
        } catch (const std::exception& error) {
            // Lua would catch it too, and pass off whatever is on its stack as the message.
            of(lua).stop(error.what());
        }
        return 0;
    }
};

Sandbox::Sandbox(std::string name, std::uint64_t seed)
    : name_{std::move(name)}, random_{seed}, instructions_per_hook_{kInstructionsPerHook} {
    lua_ = lua_newstate(Hooks::allocate, this);
    COHORT_ASSERT(lua_ != nullptr);
    *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
    // Nearly all that a call makes is dropped by the next, while the rules and the code stay.
    lua_gc(lua_, LUA_GCGEN, 0, 0);
    // A failure stays in `fault_`, for the first run to report.
    std::ignore = run(open_library);
}

Sandbox::~Sandbox() {
    lua_close(std::exchange(lua_, nullptr));
}

Result<> Sandbox::run(const std::function<void(lua_State*)>& work) {
    if (fault_.empty()) {
        steps_left_ = kSteps;
        began_ = std::chrono::steady_clock::now();
        began_on_processor_ = os::thread_time();
        lua_sethook(lua_, Hooks::count, LUA_MASKCOUNT, instructions_per_hook_);
        const auto* job = &work;
        lua_pushcfunction(lua_, Hooks::explain);
        lua_pushcfunction(lua_, Hooks::enter);
        lua_pushlightuserdata(lua_, static_cast<void*>(&job));
        const int status = lua_pcall(lua_, 1, 0, 1);
        if (status != LUA_OK && fault_.empty()) {
            fault_ = status == LUA_ERRMEM ? where() + out_of_memory()
                                          : std::string{lua_tostring(lua_, -1)};
        }
        lua_settop(lua_, 0);
    }
    return fault_.empty() ? Result<>{} : fail(std::string{cut_to(fault_, kMessageBytes)});
}

Sandbox& Sandbox::of(lua_State* lua) {
    return **static_cast<Sandbox**>(lua_getextraspace(lua));
}

void Sandbox::compile(lua_State* lua, std::string_view source, const std::string& file) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (source.starts_with(kByteOrderMark)) {
        source.remove_prefix(kByteOrderMark.size());
    }
    if (luaL_loadbufferx(lua, source.data(), source.size(), ("@" + file).c_str(), "t") != LUA_OK) {
        lua_error(lua);
    }
}

void Sandbox::charge(std::int64_t steps) {
    if (steps > steps_left_) {
        stop(tr("the script runs too long: over {} steps in one call", kSteps));
    }
    steps_left_ -= steps;
}

void Sandbox::rethrow_if_stopped(int status) {
    if (status == LUA_ERRMEM || !fault_.empty()) {
        stop(out_of_memory());
    }
}

std::string Sandbox::where() const {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
        // The sandbox's own Lua is from no file.
        if (lua_getinfo(lua_, "Sl", &frame) != 0 && frame.currentline > 0 && *frame.source == '@') {
            return fmt::format("{}:{}: ", static_cast<const char*>(frame.short_src),
                               frame.currentline);
        }
    }
    return name_ + ": ";
}

void Sandbox::stop(const std::string& cause) {
    if (fault_.empty()) {
        fault_ = where() + cause;
    }
    // Not one more instruction may run, or a closing variable could start the work again.
    lua_sethook(lua_, Hooks::count, LUA_MASKCOUNT, 1);
    luaL_checkstack(lua_, 1, nullptr); // A library function may have filled it with results.
    lua_pushboolean(lua_, 0);
    lua_error(lua_);
}

void Sandbox::check_memory() {
    if (used_bytes_ > kMemoryBytes) {
        lua_gc(lua_, LUA_GCCOLLECT);
        if (used_bytes_ > kMemoryBytes) {
            stop(out_of_memory());
        }
        charge(static_cast<std::int64_t>(used_bytes_ / kBytesPerStep));
    }
}

void Sandbox::check_clock() {
    // The wall clock is the cheap one to read, but a busy machine is not the script's fault.
    if (std::chrono::steady_clock::now() - began_ > kProcessorTime &&
        os::thread_time() - began_on_processor_ > kProcessorTime) {
        stop(tr("the script runs too long: over {} ms in one call", kProcessorTime.count()));
    }
}

} // namespace cohort::game
