// What orders and rejoins cost on the virtual network, with the engine's real commands and worlds.
// The worlds come from eight bots playing on a large map.

#include "engine/commands/command.hpp"
#include "engine/save/snapshot.hpp"
#include "engine/serial/writer.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/game/bots/support/bot_match.hpp"
#include "tests/net/support/pace_trial.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace {

using namespace cohort;
using net::Duration;
using namespace std::chrono_literals;

constexpr std::size_t kUnitsPerOrder = 30;
constexpr int kRejoinSeeds = 20;

/// Units from all over the world's slots, which packs worse than any one player's army.
net::Bytes order_for_thirty(const engine::World& world, net::Dice& dice) {
    engine::Command command{.type = engine::CommandType::AttackMove, .seen = world.tick};
    for (const engine::Unit& unit : world.units) {
        command.units.push_back(unit.id);
    }
    while (command.units.size() > kUnitsPerOrder) {
        command.units.erase(command.units.begin() + dice.between(0, std::ssize(command.units) - 1));
    }
    const auto coordinate = [&] {
        return engine::Fixed::from_int(static_cast<std::int32_t>(dice.between(1, 120)));
    };
    command.point = {coordinate(), coordinate()};
    return encode(command);
}

/// The busiest direction of the busiest peer, in kbit/s.
double modem_load(const engine::World& world) {
    constexpr Duration kLength = 60s;
    net::SimulatedMatch match{{.peers = net::kMaxSeats,
                               .faults = net::kGoodLink.faults(),
                               .options = {net::kClassicPace, true}}};
    match.run_for(60s);
    net::PerSeat<net::VirtualNetwork::Traffic> before;
    for (const net::Seat seat : match.players()) {
        before[seat] = match.network().traffic(match.peer(seat).address);
    }
    for (auto second = 0s; second < kLength; ++second) {
        for (const net::Seat seat : match.players()) {
            match.give(match.peer(seat), seat, order_for_thirty(world, match.dice()));
            match.run_for(125ms);
        }
    }
    std::uint64_t most_bytes = 0;
    for (const net::Seat seat : match.players()) {
        const auto after = match.network().traffic(match.peer(seat).address);
        most_bytes = std::max({most_bytes, after.sent_bytes - before[seat].sent_bytes,
                               after.received_bytes - before[seat].received_bytes});
    }
    return static_cast<double>(most_bytes) * 8 / net::to_ms(kLength);
}

struct Rejoin {
    double seconds = 0;
    double others_stalled_ms = 0;
};

/// From a new process's first datagram to its first turn as a member.
Rejoin rejoin(net::MatchPlan plan, const net::Bytes& world) {
    constexpr net::Seat kJoiner{4};
    constexpr net::Seat kWitness{2};
    net::SimulatedMatch match{std::move(plan)};
    match.network().set_uplink(1'000'000);
    for (net::SimulatedPeer& process : match.processes()) {
        process.later_ballast = world;
    }
    match.run_for(3s);
    match.crash(kJoiner);
    match.run_for(13s);
    const net::Time began = match.now();
    const Duration stalled = match.status(kWitness).stalled;
    match.restart(kJoiner, {net::Seat{1}});
    match.run_until([&] { return match.peer(kJoiner).mine.contains(kJoiner); }, 60s);
    const double seconds = net::to_ms(match.now() - began) / 1000;
    match.run_for(1s);
    return {seconds, net::to_ms(match.status(kWitness).stalled - stalled)};
}

} // namespace

int main() {
    engine::MatchSetup setup{.seed = 1, .map_size = engine::MapSize::Large};
    for (int seat = 0; seat < net::kMaxSeats; ++seat) {
        add_seat(setup, engine::Controller::Person);
    }
    draw_civilisations(setup, *engine::shipped_rules());
    game::BotMatch bots{setup, std::vector(net::kMaxSeats, *game::find_bot("normal"))};
    net::MatchPlan plan{
        .peers = 4, .faults = net::kFairLink.faults(), .ballast = save_world(bots.world)};
    plan.welcome.clear();
    engine::serial::Writer welcome{plan.welcome};
    welcome("rules", *engine::shipped_rules());
    welcome("setup", setup);

    bool met = true;
    fmt::print(
        "minute  units  world kB  order B  Classic kbit/s  rejoin s (worst)  others stalled ms\n");
    for (const int minute : {10, 30, 60}) {
        bots.run_seconds(minute * 60 - bots.world.tick / engine::kTicksPerSecond);
        const net::Bytes world = save_world(bots.world);
        Rejoin mean;
        double worst_seconds = 0;
        for (plan.seed = 1; plan.seed <= kRejoinSeeds; ++plan.seed) {
            const Rejoin one = rejoin(plan, world);
            mean.seconds += one.seconds / kRejoinSeeds;
            mean.others_stalled_ms += one.others_stalled_ms / kRejoinSeeds;
            worst_seconds = std::max(worst_seconds, one.seconds);
        }
        net::Dice dice{1};
        const double kbit_per_second = modem_load(bots.world);
        met = met && kbit_per_second <= 28.8 && worst_seconds < 3;
        fmt::print("{:6}  {:5}  {:8}  {:7}  {:14.1f}  {:8.2f} ({:.2f})   {:17.0f}\n",
                   bots.world.tick / engine::kTicksPerSecond / 60, bots.world.units.size(),
                   world.size() / 1000, order_for_thirty(bots.world, dice).size(), kbit_per_second,
                   mean.seconds, worst_seconds, mean.others_stalled_ms);
    }
    return met ? 0 : 1;
}
