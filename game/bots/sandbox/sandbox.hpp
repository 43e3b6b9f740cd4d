#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/core/random.hpp"
#include "game/base/errors/result.hpp"
#include "game/bots/sandbox/pool_allocator.hpp"

struct lua_State;

namespace cohort::game {

/// A Lua interpreter that cannot reach the machine, ends whatever runs too long or grows too big,
/// and behaves the same in every run.
class Sandbox {
public:
    /// For one `run`. A step is an instruction, or about as much work done for the script in C++.
    static constexpr std::int64_t kSteps = 5'000'000;
    static constexpr std::size_t kMemoryBytes = std::size_t{32} << 20;

    /// `name` stands in errors that have no line.
    Sandbox(std::string name, std::uint64_t seed);
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// Calls `work` with a fresh budget of steps. After an error, every later run gives it again.
    [[nodiscard]] Result<> run(const std::function<void(lua_State*)>& work);

    // The rest is for functions that Lua calls.
    [[nodiscard]] static Sandbox& of(lua_State* lua);
    /// Pushes source text as a function, or raises its syntax error.
    static void compile(lua_State* lua, std::string_view source, const std::string& file);
    /// Takes steps from the budget before they are done, and raises an error if it has too few.
    void charge(std::int64_t steps);
    /// Raises an error if the run has had its time. For loops in which no instruction may run.
    void check_clock();
    /// Raises the error again if what a protected call has caught was the end of a budget.
    void rethrow_if_stopped(int status);
    [[nodiscard]] engine::Random& random() { return random_; }
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    struct Hooks;

    [[nodiscard]] std::string where() const;
    void stop(const std::string& cause);
    void check_memory();

    std::string name_;
    engine::Random random_;
    PoolAllocator memory_;
    lua_State* lua_ = nullptr;
    int instructions_per_hook_;
    std::int64_t steps_left_ = 0;
    std::size_t used_bytes_ = 0;
    std::chrono::steady_clock::time_point began_;
    std::chrono::nanoseconds began_on_processor_{};
    std::string fault_;
};

} // namespace cohort::game
