#pragma once

#include "engine/commands/command.hpp"
#include "engine/core/random.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

struct View;
struct World;

/// Gives commands of every type but `Resign` at random, for all seats. Most name things that the
/// seat can see, so that they take effect; the rest are nonsense.
class RandomPlayer {
public:
    explicit RandomPlayer(std::uint64_t seed) : random_{seed} {}

    /// The commands for the next tick: often none.
    [[nodiscard]] std::vector<Command> commands(const World& world);

private:
    [[nodiscard]] Command plausible(const View& view);
    void choose_actors(const View& view, Command& command);
    void choose_target(const View& view, Command& command);
    void garble(Command& command);
    [[nodiscard]] std::size_t index_below(std::size_t size);

    Random random_;
};

} // namespace cohort::engine
