// Plays a match of random commands and compares its hashes with the pinned ones, which must hold
// for every compiler, platform and level of optimisation. It needs only the sources in engine/ and
// tests/engine/support/portable/, and xxhash.h.
//
// A deliberate change to the simulation or to a map generator moves a hash: pin the one printed in
// engine/save/version.cpp. That gives the simulation a new version, as match files see it.

#include "engine/save/snapshot.hpp"
#include "engine/save/version.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"

#include <cinttypes>
#include <cstdio>

namespace cohort::engine {
namespace {

constexpr Tick kMatchTicks = 300 * kTicksPerSecond;

/// The hash of each second's hash, and of the last snapshot's bytes. Commands go through their wire
/// format, and halfway the match goes on from a snapshot.
std::uint64_t hash_match() {
    World world = start_world(pocket_rules(), pocket_setup(1));
    RandomPlayer player{1};
    serial::Hasher hasher;
    Events events;
    while (world.tick < kMatchTicks) {
        std::vector<Command> commands;
        for (const Command& command : player.commands(world)) {
            if (const std::optional<Command> received = decode(encode(command), command.seat)) {
                commands.push_back(*received);
            }
        }
        events.clear();
        step(world, commands, events);
        if (world.tick % kTicksPerSecond == 0) {
            hasher.integer(hash_world(world));
        }
        if (world.tick == kMatchTicks / 2) {
            const bool refused = load_world(world, save_world(world)).has_value();
            COHORT_ASSERT(!refused);
        }
    }
    hasher("snapshot", save_world(world));
    return hasher.finish();
}

std::uint64_t hash_maps() {
    serial::Hasher hasher;
    for (std::size_t map = 0; map < kMapTypeIds.size(); ++map) {
        MatchSetup setup{.seed = map, .map = static_cast<MapType>(map), .map_size = MapSize::Small};
        while (setup.seats.size() < 2 + map % 3) {
            add_seat(setup, Controller::Nobody);
        }
        hasher.integer(hash_world(start_world(pocket_rules(), setup)));
    }
    return hasher.finish();
}

bool matches_pin(const char* name, std::uint64_t hash, std::uint64_t pinned) {
    std::printf("%s = 0x%016" PRIX64 "%s\n", name, hash,
                hash == pinned ? "" : ", which is not as pinned");
    return hash == pinned;
}

} // namespace
} // namespace cohort::engine

int main() {
    using namespace cohort::engine;
    const bool match = matches_pin("kPinnedMatch", hash_match(), pinned_hashes().match);
    const bool maps = matches_pin("kPinnedMaps", hash_maps(), pinned_hashes().maps);
    return match && maps ? 0 : 1;
}
