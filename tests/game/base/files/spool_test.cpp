#include "game/base/files/spool.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"
#include "tests/support/small_disk.hpp"

namespace cohort::game {
namespace {

TEST(Spool, HoldsNothingInMemoryAndLeavesNothingInItsFolder) {
    const test::ScratchFolder folder;
    Spool spool{folder.path()};
    EXPECT_EQ(spool.followed_by("").value(), "");
    spool.append("one ");
    EXPECT_EQ(spool.followed_by("end").value(), "one end");
    spool.append("two ");

    EXPECT_EQ(spool.followed_by("end").value(), "one two end");
    EXPECT_EQ(spool.bytes_in_memory(), 0U);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Spool, LosesNothingWhenTheDiskFillsInTheMiddleOfAnAppendAndIsFreedAgain) {
    const test::ScratchFolder folder;
    Spool spool{folder.path()};
    {
        const test::SmallDisk disk{6};
        spool.append("one ");
        spool.append("two ");
    }
    spool.append("three ");

    EXPECT_EQ(spool.followed_by("end").value(), "one two three end");
    EXPECT_EQ(spool.bytes_in_memory(), 10U);
}

TEST(Spool, KeepsAllInMemoryWithoutAFolder) {
    const test::ScratchFolder folder;
    for (const std::filesystem::path& place : {folder / "missing", std::filesystem::path{}}) {
        Spool spool{place};
        spool.append("one ");
        EXPECT_EQ(spool.followed_by("end").value(), "one end");
    }
}

} // namespace
} // namespace cohort::game
