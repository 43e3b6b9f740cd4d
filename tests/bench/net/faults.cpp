// The fault simulator over a range of seeds.
//
//     bench_faults FIRST COUNT [flawed|star]   prints each failing seed, and totals
//     bench_faults SEED [flawed|star]          tells the story of one seed

#include "tests/net/support/fault_run.hpp"

#include <sodium.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>

using namespace cohort::net;

namespace {

constexpr std::uint64_t kSeedsPerLine = 5000;

struct Totals {
    std::uint64_t seeds = 0;
    std::uint64_t failures = 0;
    std::uint64_t died_out = 0;
    std::uint64_t astray = 0;
    FaultRun sum;

    void add(const FaultRun& run) {
        ++seeds;
        failures += run.failure.empty() ? 0 : 1;
        died_out += run.died_out ? 1 : 0;
        astray += run.astray ? 1 : 0;
        sum.length += run.length;
        sum.turns += run.turns;
        sum.kicks += run.kicks;
        sum.rejoins += run.rejoins;
        sum.repairs += run.repairs;
        sum.splits += run.splits;
    }

    void print() const {
        const double cpu_ms = 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
        std::printf(
            "%" PRIu64 " seeds, %" PRIu64 " failed, %" PRIu64 " died out, %" PRIu64
            " left a joiner astray: %.1f hours, %" PRIu64 " turns, %" PRIu64 " kicks, %" PRIu64
            " rejoins, %" PRIu64 " repairs, %" PRIu64 " splits; %.1f ms of CPU a seed\n",
            seeds, failures, died_out, astray, to_ms(sum.length) / 3.6e6, sum.turns, sum.kicks,
            sum.rejoins, sum.repairs, sum.splits, cpu_ms / static_cast<double>(seeds));
        std::fflush(stdout);
    }
};

/// Calls `compute` only for a secret and a point that it has not met before.
int remembered(std::uint8_t* result, ByteView secret, ByteView point, auto compute) {
    constexpr std::size_t kMostRemembered = 1'000'000;
    static std::map<std::pair<Key, Key>, Key> known;
    std::pair<Key, Key> question{};
    std::ranges::copy(secret, question.first.begin());
    std::ranges::copy(point, question.second.begin());
    if (const auto found = known.find(question); found != known.end()) {
        std::ranges::copy(found->second, result);
        return 0;
    }
    const int status = compute();
    if (status == 0 && known.size() < kMostRemembered) {
        std::copy_n(result, sizeof(Key), known[question].begin());
    }
    return status;
}

} // namespace

// Key exchanges would be over half of the work, and all seeds use the same keys. These two take the
// place of libsodium's wrappers in this program, and give the same results.
extern "C" int crypto_scalarmult(unsigned char* q, const unsigned char* n, const unsigned char* p) {
    return remembered(q, {n, sizeof(Key)}, {p, sizeof(Key)},
                      [&] { return crypto_scalarmult_curve25519(q, n, p); });
}

extern "C" int crypto_scalarmult_base(unsigned char* q, const unsigned char* n) {
    constexpr Key kBasePoint{9};
    return remembered(q, {n, sizeof(Key)}, kBasePoint,
                      [&] { return crypto_scalarmult_curve25519_base(q, n); });
}

int main(int argc, char** argv) {
    const std::string_view last = argv[argc - 1];
    const bool star = last == "star";
    const Flaw flaw = last == "flawed" ? Flaw::KickIgnoresReports : Flaw::None;
    argc -= star || flaw != Flaw::None ? 1 : 0;
    const auto is_number = [](std::string_view word) {
        return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
    };
    if (argc < 2 || argc > 3 || !std::all_of(argv + 1, argv + argc, is_number)) {
        std::fputs("usage: bench_faults FIRST [COUNT] [flawed|star]\n", stderr);
        return 2;
    }
    const std::uint64_t first = std::strtoull(argv[1], nullptr, 10);
    const std::uint64_t count = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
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
