// A snapshot is either refused, or can be viewed and played on. Bytes from nowhere would seldom get
// past the first field, so the input is also read as a list of changes to a real snapshot.

#include "engine/world/snapshot.hpp"
#include "engine/serial/writer.hpp"
#include "engine/view/view.hpp"
#include "engine/world/start.hpp"
#include "engine/world/step.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::size_t kChangeBytes = 4;

void play_on(World& world, Tick ticks) {
    RandomPlayer player{1};
    Events events;
    for (; ticks > 0; --ticks) {
        step(world, player.commands(world), events);
    }
    COHORT_ASSERT(make_view(world, kPlayerSeats.front(), events).tick == world.tick);
}

World busy_world() {
    World world = start_world(pocket_rules(), pocket_setup(1));
    play_on(world, 60 * kTicksPerSecond);
    return world;
}

/// Replaces one whole number, so that the fields after it stay in step. Large ones lie close to a
/// power of two, where arithmetic overflows.
void change_number(std::vector<std::uint8_t>& bytes, std::span<const std::uint8_t> change) {
    const auto ends_number = [](std::uint8_t byte) { return byte < 0x80; };
    const auto at =
        bytes.begin() + static_cast<std::ptrdiff_t>((change[0] << 8 | change[1]) % bytes.size());
    const auto first = std::find_if(std::reverse_iterator{at}, bytes.rend(), ends_number).base();
    const auto last = std::find_if(at, bytes.end() - 1, ends_number);
    const unsigned power = change[2] % 64;
    const std::uint64_t number =
        power > 32 ? change[3] % 16 : (std::uint64_t{1} << power) - change[3] % 4;
    const std::vector<std::uint8_t> fresh = serial::to_bytes(number);
    bytes.insert(bytes.erase(first, last + 1), fresh.begin(), fresh.end());
}

} // namespace
} // namespace cohort::engine

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::engine;
    static const World busy = busy_world();
    static const std::vector<std::uint8_t> sound = save_world(busy);

    const std::span input{data, size};
    std::vector<std::uint8_t> changed = sound;
    for (auto rest = input; rest.size() >= kChangeBytes; rest = rest.subspan(kChangeBytes)) {
        change_number(changed, rest);
    }
    for (const auto bytes : {input, std::span<const std::uint8_t>{changed}}) {
        World world{.rules = busy.rules, .setup = busy.setup};
        if (!load_world(world, bytes)) {
            play_on(world, 12);
        }
    }
    return 0;
}
