#include "tests/net/support/fault_run.hpp"
#include "tests/net/support/story.hpp"

namespace cohort::net {
namespace {

TEST(StarFaults, ASeedDrawsTheSameFaultsUnderEveryCompiler) {
    std::vector<std::string> story;
    const Narrator listen = [&](const std::string& line) { story.push_back(line); };
    std::ignore = run_star_faults(1, listen);
    EXPECT_THAT(story, testing::Contains("5945 ms  the faults stop"));
    story.clear();
    std::ignore = run_faults(1, Flaw::None, listen);
    EXPECT_THAT(story, testing::Contains("4852 ms  the faults stop"));
}

TEST(StarFaults, SeedsThatOnceFailed) {
    for (const std::uint64_t seed :
         {229,   541,   664,   926,   1024,  1127,  1457,  2244,  4784,  5167,
          5453,  5458,  6036,  6301,  10355, 10963, 11575, 11715, 13129, 20069,
          20083, 20293, 20572, 21991, 36519, 36631, 42949, 109980}) {
        EXPECT_EQ(run_star_faults(seed).failure, "") << "bench_faults " << seed << " star";
    }
}

TEST(StarFaults, AJoinerThatCannotKnowWhereAnyoneIsGivesUpWhileTheRestPlayOn) {
    for (const std::uint64_t seed : {4423, 28935}) {
        const FaultRun run = run_star_faults(seed);
        EXPECT_EQ(run.failure, "") << "bench_faults " << seed << " star";
        EXPECT_TRUE(run.astray) << seed;
    }
}

TEST(StarFaults, PlayResumesWithOneHistoryWhateverTheSeedDoes) {
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        EXPECT_EQ(run_star_faults(seed).failure, "") << "bench_faults " << seed << " star";
    }
}

} // namespace
} // namespace cohort::net
