// Records a match for each way to win, plays each back from its recording, and compares the hashes
// with the one in engine/save/version.cpp. It fails unless every kind of event happened, so that
// no system of the simulation can differ between platforms unseen. It needs what pinned_hash.cpp
// needs.

#include "engine/save/snapshot.hpp"
#include "engine/save/version.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"

#include <bitset>
#include <cinttypes>
#include <cstdio>

namespace cohort::engine {
namespace {

constexpr Tick kMatchTicks = 150 * kTicksPerSecond;
constexpr std::size_t kEventTypes = static_cast<std::size_t>(EventType::MatchEnded) + 1;

struct Entry {
    Tick tick;
    Seat seat;
    std::vector<std::uint8_t> bytes;
};
using Recording = std::vector<Entry>;

World start_for(Victory victory) {
    MatchSetup setup = pocket_setup(static_cast<std::uint64_t>(victory));
    setup.victory = victory;
    setup.time_limit_ticks = victory == Victory::Score ? kMatchTicks / 2 : 0;
    for (const Seat seat : {Seat{1}, Seat{2}, Seat{3}}) {
        const Tile home = setup.scenario->buildings[seat.number - 1].at;
        setup.scenario->units.push_back({seat, pocket_rules()->victory.king, 1, home + Tile{4, 4}});
    }
    setup.start_age = victory == Victory::Wonder ? 2 : 1;
    return start_world(pocket_rules(), setup);
}

/// Steps with the entries of this tick, which begin at `next`.
void play_tick(World& world, const Recording& recording, std::size_t& next, Events& events) {
    std::vector<Command> commands;
    for (; next < recording.size() && recording[next].tick == world.tick; ++next) {
        if (const auto command = decode(recording[next].bytes, recording[next].seat)) {
            commands.push_back(*command);
        }
    }
    step(world, commands, events);
}

/// Random play, and near the end the lone seat resigns.
Recording record(World& world) {
    RandomPlayer player{world.setup->seed};
    Recording recording;
    Events events;
    for (std::size_t next = 0; world.tick < kMatchTicks; events.clear()) {
        std::vector<Command> commands = player.commands(world);
        if (world.tick == kMatchTicks - kTicksPerSecond) {
            commands.push_back({.type = CommandType::Resign, .seat = Seat{2}});
        }
        for (const Command& command : commands) {
            recording.push_back({world.tick, command.seat, encode(command)});
        }
        play_tick(world, recording, next, events);
    }
    return recording;
}

void play_back(World& world, const Recording& recording, serial::Hasher& hasher,
               std::bitset<kEventTypes>& happened) {
    Events events;
    for (std::size_t next = 0; world.tick < kMatchTicks; events.clear()) {
        play_tick(world, recording, next, events);
        for (const Event& event : events) {
            happened.set(static_cast<std::size_t>(event.type));
        }
        if (world.tick % kTicksPerSecond == 0) {
            hasher.integer(hash_world(world));
        }
    }
}

bool recordings_hold() {
    serial::Hasher hasher;
    std::bitset<kEventTypes> happened;
    for (const Victory victory :
         {Victory::Conquest, Victory::Wonder, Victory::Regicide, Victory::Score}) {
        World live = start_for(victory);
        World replayed = live;
        play_back(replayed, record(live), hasher, happened);
        COHORT_ASSERT(hash_world(replayed) == hash_world(live));
    }
    for (std::size_t type = 0; type < kEventTypes; ++type) {
        if (!happened[type]) {
            std::printf("Event type %d never happened.\n", static_cast<int>(type));
        }
    }
    const std::uint64_t hash = hasher.finish();
    std::printf("kPinnedRecordings = 0x%016" PRIX64 "%s\n", hash,
                hash == pinned_hashes().recordings ? "" : ", which is not as pinned");
    return happened.all() && hash == pinned_hashes().recordings;
}

} // namespace
} // namespace cohort::engine

int main() {
    return cohort::engine::recordings_hold() ? 0 : 1;
}
