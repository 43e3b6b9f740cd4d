#include <csignal>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;

/// Bob's data folder takes nothing, and his game crashes in the match.
struct UnsavedKey : testing::Test {
    /// What his game said before the match.
    std::string crash_with(const Launch& launch) {
        Game bob{joining(ann.address(), "Bob"), launch};
        bob.await_line("Entering the match");
        std::string warning = bob.errors();
        watch_until(ann.address(), 1);
        bob.signal(SIGKILL);
        bob.wait();
        return warning;
    }

    Game ann{hosting(2)};
    ScratchFolder runtime;
};

TEST_F(UnsavedKey, ItIsKeptElsewhereSoTheSameCommandGetsTheSeatBack) {
    Launch launch;
    launch.environment = {{"XDG_DATA_HOME", launch.home->write("a file", "").string()},
                          {"XDG_RUNTIME_DIR", runtime.path().string()}};
    const std::string warning = crash_with(launch);
    EXPECT_THAT(warning, HasSubstr("cannot be saved"));
    EXPECT_THAT(warning, HasSubstr("Not a directory"));

    Game again{joining(ann.address(), "Bob"), launch};
    again.await_line("You are back");
}

TEST_F(UnsavedKey, WithNoRoomAnywhereASeatCodeGetsTheSeatBack) {
    Launch launch;
    const std::string nowhere = launch.home->write("a file", "").string();
    launch.environment = {
        {"XDG_DATA_HOME", nowhere}, {"XDG_RUNTIME_DIR", nowhere}, {"TMPDIR", nowhere}};
    const std::string warning = crash_with(launch);
    const std::size_t at = warning.find("seat=");
    ASSERT_NE(at, std::string::npos) << warning;
    const std::string code = warning.substr(at, warning.find('\n', at) - at);

    Game without{joining(ann.address(), "Bob"), launch};
    EXPECT_EQ(without.wait(), 1);
    Game mistyped{joining(ann.address() + " " + code.substr(0, 20), "Bob")};
    expect_refusal(mistyped, 2, "seat code");
    Game again{joining(ann.address() + " " + code, "Bob"), launch};
    again.await_line("You are back");
}

} // namespace
} // namespace cohort::test
