// What one bad link costs its own player and the others, in a star and in a mesh, on the virtual
// network. Four play for a minute; seat 3 loses 30% each way, and freezes for five seconds.
//
//     bench_star [SEEDS]

#include "tests/net/support/pace_trial.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

using namespace cohort::net;
using namespace std::chrono_literals;

namespace {

constexpr Seat kUnlucky{3};
constexpr double kTargetStalledMs = 100;

struct Cost {
    double others_latency_ms = 0;
    double own_latency_ms = 0;
    double worst_stalled_ms = 0; ///< Of any other player in any seed.
    std::uint64_t given = 0;
    std::uint64_t run = 0;
};

void play(SimulatedMatch& match, Duration length) {
    for (const Time end = match.now() + length; match.now() < end;) {
        match.run_for(match.dice().between(0ms, 100ms));
        const Seat seat = seat_at(static_cast<int>(match.dice().between(1, 4)));
        if (match.peer(seat).awake(match.now())) {
            match.give(seat, 40);
        }
    }
}

Cost measure(const MatchOptions& options, int seeds) {
    Cost cost;
    for (int seed = 1; seed <= seeds; ++seed) {
        SimulatedMatch match{{.peers = 4,
                              .seed = static_cast<std::uint64_t>(seed),
                              .faults = kGoodLink.faults(),
                              .options = options,
                              .clock_drift = 0.0001}};
        Faults lossy = kGoodLink.faults();
        lossy.loss = 0.3;
        for (const Seat other : {Seat{1}, Seat{2}, Seat{4}}) {
            const Address far = match.address_of(options.on_server ? Seat::None : other);
            match.network().set_faults(match.address_of(kUnlucky), far, lossy);
            match.network().set_faults(far, match.address_of(kUnlucky), lossy);
        }
        match.run_for(5s);
        play(match, 30s);
        cost.own_latency_ms += match.status(kUnlucky).latency.mean_ms / seeds;
        cost.others_latency_ms += match.status(Seat{2}).latency.mean_ms / seeds;
        match.freeze(kUnlucky, 5s);
        play(match, 30s);
        match.run_for(2s);
        for (const Seat other : match.players() - SeatSet{kUnlucky}) {
            cost.worst_stalled_ms =
                std::max(cost.worst_stalled_ms, to_ms(match.status(other).stalled));
        }
        cost.given += match.status(kUnlucky).commands_given;
        cost.run += match.status(Seat{1}).peers.at(1).commands;
    }
    return cost;
}

} // namespace

int main(int argc, char** argv) {
    struct Shape {
        const char* name;
        MatchOptions options;
    };
    const int seeds = std::max(argc > 1 ? std::atoi(argv[1]) : 20, 1);
    bool met = true;
    std::puts("shape             others stall   latency: others   own   commands run");
    for (const auto& [name, options] :
         {Shape{"mesh", {}}, Shape{"star, in a game", {.star = true}},
          Shape{"star, on a server", {.star = true, .on_server = true}}}) {
        const Cost cost = measure(options, seeds);
        met = met && cost.run == cost.given &&
              (!options.star || cost.worst_stalled_ms < kTargetStalledMs);
        std::printf("%-17s %9.0f ms %14.0f ms %5.0f   %.0f of %.0f\n", name, cost.worst_stalled_ms,
                    cost.others_latency_ms, cost.own_latency_ms, static_cast<double>(cost.run),
                    static_cast<double>(cost.given));
    }
    return met ? 0 : 1;
}
