#include "game/support/spool.hpp"

#include <csignal>

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

/// While it lasts, no file of this process can grow past `bytes`.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) : handler_{std::signal(SIGXFSZ, SIG_IGN)} {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::ignore = std::signal(SIGXFSZ, handler_);
    }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;

private:
    void (*handler_)(int);
    rlimit before_{};
};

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
        const SmallDisk disk{6};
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
