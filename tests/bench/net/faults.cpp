// The fault simulator over a range of seeds.
//
//     bench_faults FIRST COUNT [flawed|star]   prints each failing seed, and totals
//     bench_faults SEED [star]                 tells the story of one seed

#include "tests/net/support/fault_run.hpp"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>

using namespace cohort::net;

namespace {

constexpr std::uint64_t kSeedsPerLine = 5000;

struct Totals {
    std::uint64_t seeds = 0;
    std::uint64_t failures = 0;
    std::uint64_t died_out = 0;
    FaultRun sum;

    void add(const FaultRun& run) {
        ++seeds;
        failures += run.failure.empty() ? 0 : 1;
        died_out += run.died_out ? 1 : 0;
        sum.length += run.length;
        sum.turns += run.turns;
        sum.kicks += run.kicks;
        sum.rejoins += run.rejoins;
        sum.repairs += run.repairs;
        sum.splits += run.splits;
    }

    void print() const {
        const double cpu_ms = 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
        std::printf("%" PRIu64 " seeds, %" PRIu64 " failed, %" PRIu64
                    " died out: %.1f hours, %" PRIu64 " turns, %" PRIu64 " kicks, %" PRIu64
                    " rejoins, %" PRIu64 " repairs, %" PRIu64 " splits; %.1f ms of CPU a seed\n",
                    seeds, failures, died_out, to_ms(sum.length) / 3.6e6, sum.turns, sum.kicks,
                    sum.rejoins, sum.repairs, sum.splits, cpu_ms / static_cast<double>(seeds));
        std::fflush(stdout);
    }
};

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("usage: bench_faults FIRST COUNT [flawed|star] | bench_faults SEED [star]\n",
                   stderr);
        return 2;
    }
    const bool star = std::string_view{argv[argc - 1]} == "star";
    argc -= star ? 1 : 0;
    const std::uint64_t first = std::strtoull(argv[1], nullptr, 10);
    const std::uint64_t count = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
    const Flaw flaw = argc > 3 ? Flaw::KickIgnoresReports : Flaw::None;
    const Narrator print = [](const std::string& line) { std::puts(line.c_str()); };
    Totals totals;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        const Narrator narrate = argc == 2 ? print : Narrator{};
        const FaultRun run =
            star ? run_star_faults(seed, narrate) : run_faults(seed, flaw, narrate);
        totals.add(run);
        if (!run.failure.empty()) {
            std::printf("seed %" PRIu64 " (%d peers): %s\n", seed, run.peers, run.failure.c_str());
            std::fflush(stdout);
        }
        if (totals.seeds % kSeedsPerLine == 0 || totals.seeds == count) {
            totals.print();
        }
    }
    return totals.failures == 0 ? 0 : 1;
}
