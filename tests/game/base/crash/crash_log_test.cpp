#include "game/base/crash/crash_log.hpp"

#include <cassert>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <gmock/gmock.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "game/base/files/log.hpp"
#include "game/base/version.hpp"
#include "tests/support/scratch_folder.hpp"

// These have public names, for a backtrace to show.

extern "C" [[gnu::noinline]] void write_to_a_closed_page() {
    *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) =
        1;
}

extern "C" [[gnu::noinline]] int recurse_without_end(int depth) {
    return depth < 0 ? 0 : recurse_without_end(depth + 1) + 1;
}

namespace cohort::game {
namespace {

using testing::HasSubstr;
using testing::Optional;

class CrashLog : public testing::Test {
protected:
    /// Runs `crash` in a process of its own, which must die of that signal. A sanitizer must
    /// instead still make its report of it.
    void expect_death(int signal, void (*crash)()) {
        const auto doomed = [&] {
            const rlimit no_core{};
            setrlimit(RLIMIT_CORE, &no_core);
            log_crashes_to(log);
            crash();
        };
#ifdef COHORT_SANITIZED
        if (signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE) {
            EXPECT_DEATH(doomed(), "crashed: SIG.*ERROR: .*Sanitizer");
            return;
        }
#endif
        EXPECT_EXIT(doomed(), testing::KilledBySignal(signal), "crashed: SIG");
    }
    [[nodiscard]] std::string logged() const { return folder.read("not/yet/made/game.log"); }

    test::ScratchFolder folder;
    std::filesystem::path log = folder / "not/yet/made/game.log";
};

TEST_F(CrashLog, AFaultLeavesTheVersionAndNamesTheFunction) {
    expect_death(SIGSEGV, write_to_a_closed_page);
    EXPECT_THAT(logged(), HasSubstr("Cohort " + std::string{version()} + " crashed: SIGSEGV\n"));
    EXPECT_THAT(logged(),
                testing::ContainsRegex("test_game_base\\+0x[0-9a-f]+ write_to_a_closed_page\n"));
}

TEST_F(CrashLog, EachFatalSignalIsNamedAndStillEndsTheProgram) {
    expect_death(SIGBUS, [] { std::raise(SIGBUS); });
    expect_death(SIGFPE, [] { std::raise(SIGFPE); });
    expect_death(SIGILL, [] { std::raise(SIGILL); });
    expect_death(SIGABRT, [] { std::abort(); });
    EXPECT_THAT(logged(), testing::ContainsRegex("SIGBUS.*SIGFPE.*SIGILL.*SIGABRT"));
}

TEST_F(CrashLog, AFailedAssertionIsLogged) {
    expect_death(SIGABRT, [] { assert(version().empty()); });
    EXPECT_THAT(logged(), HasSubstr("crashed: SIGABRT"));
}

TEST_F(CrashLog, AnUncaughtExceptionInAnyThreadLeavesItsMessage) {
    expect_death(SIGABRT, [] { std::thread{[] { throw std::logic_error{"{} %s"}; }}.join(); });
    EXPECT_THAT(logged(), HasSubstr("uncaught exception: {} %s\n"));
}

TEST_F(CrashLog, AStackThatOverflowsInAnyThreadLeavesABacktrace) {
    for (const auto crash :
         {+[] { recurse_without_end(0); }, +[] { std::thread{recurse_without_end, 0}.join(); }}) {
        expect_death(SIGSEGV, crash);
        EXPECT_THAT(logged(), HasSubstr("recurse_without_end"));
        std::filesystem::remove(log);
    }
}

TEST_F(CrashLog, TheNoticeComesOnceAndNamesAFileThatKeepsTheCrashThoughTheLogWasFull) {
    EXPECT_EQ(take_crash_notice(log), std::nullopt);
    std::filesystem::create_directories(log.parent_path());
    folder.write("not/yet/made/game.log", std::string(kMostLogBytes - 9000, '\n'));
    expect_death(SIGABRT, [] { std::abort(); });

    EXPECT_THAT(take_crash_notice(log), Optional(HasSubstr(earlier_log(log).string())));
    EXPECT_EQ(take_crash_notice(log), std::nullopt);
    keep_log(log);
    for (int line = 0; line < 20; ++line) {
        log_line(std::string(1000, 'x'));
    }
    keep_log({});
    EXPECT_THAT(folder.read("not/yet/made/game.log.1"), HasSubstr("crashed: SIGABRT"));
}

} // namespace
} // namespace cohort::game
