// The input is a run of commands, each after a byte for its length. Whatever decodes survives a
// round trip, and leaves a world that is still sound.

#include "engine/commands/command.hpp"
#include "engine/save/soundness.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::engine;
    constexpr int kMostCommands = 24;
    constexpr int kTicksPerCommand = 3;
    static const World start = start_world(pocket_rules(), pocket_setup(1));

    World world = start;
    Events events;
    std::span input{data, size};
    for (int count = 0; count < kMostCommands && !input.empty(); ++count) {
        const std::size_t length = std::min<std::size_t>(input[0], input.size() - 1);
        const Seat sender = kPlayerSeats[count % 2];
        if (const std::optional<Command> command = decode(input.subspan(1, length), sender)) {
            COHORT_ASSERT(decode(encode(*command), sender) == command);
            step(world, std::span{&*command, 1}, events);
            for (int tick = 1; tick < kTicksPerCommand; ++tick) {
                step(world, {}, events);
            }
        }
        input = input.subspan(1 + length);
    }
    COHORT_ASSERT(world.tick == 0 || find_unsound_part(world) == nullptr);
    return 0;
}
