// Turn latency and time stalled on three grades of link, on the virtual network.
//
//     bench_pace [SEEDS]

#include "tests/net/support/pace_trial.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

using namespace cohort::net;

int main(int argc, char** argv) {
    struct Target {
        LinkGrade link;
        double latency_ms;
        double stalled_share;
    };
    const int seeds = std::max(argc > 1 ? std::atoi(argv[1]) : 20, 1);
    bool met = true;
    std::puts("link                 pace         latency ms (worst seed)   stalled % (worst seed)");
    for (const auto& [link, latency_ms, stalled_share] :
         {Target{kGoodLink, 80, 0.001}, Target{kFairLink, 160, 0.005},
          Target{kPoorLink, 320, 0.01}}) {
        PaceResult mean;
        PaceResult worst;
        PaceResult last;
        for (int seed = 1; seed <= seeds; ++seed) {
            last = try_pace(link, seed, std::chrono::minutes{2});
            mean.latency_ms += last.latency_ms / seeds;
            mean.stalled_share += last.stalled_share / seeds;
            worst.latency_ms = std::max(worst.latency_ms, last.latency_ms);
            worst.stalled_share = std::max(worst.stalled_share, last.stalled_share);
        }
        const bool ok = worst.latency_ms <= latency_ms && worst.stalled_share <= stalled_share;
        met = met && ok;
        std::printf("%3d ms +-%2d, %2.0f%%   %3.0f ms + %d x%d   %6.1f (%6.1f) <= %3.0f   %.3f "
                    "(%.3f) <= %.1f  %s\n",
                    link.round_trip_ms, link.jitter_ms, link.loss * 100, to_ms(last.pace.turn),
                    last.pace.delay, last.copies, mean.latency_ms, worst.latency_ms, latency_ms,
                    mean.stalled_share * 100, worst.stalled_share * 100, stalled_share * 100,
                    ok ? "met" : "MISSED");
    }
    return met ? 0 : 1;
}
