#include "tests/e2e/monkey/supervisor.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cohort::test {
namespace {

[[noreturn]] void be_the_round(const std::function<void(Journal&)>& round, Journal& journal,
                               const ScratchFolder& folder) {
    // In a group of its own, so that the games which it starts can be ended with it.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int output = open((folder / "output").c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    set_variables({{"HOME", folder.path()}, {"TMPDIR", folder.path()}});
    std::filesystem::create_directory(folder / "work");
    std::filesystem::current_path(folder / "work");
    try {
        round(journal);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        std::_Exit(EXIT_FAILURE);
    }
    std::exit(EXIT_SUCCESS);
}

/// Waits for the process to end. Returns what was wrong with that, if anything.
std::string watch(pid_t process, const Journal& journal, std::chrono::seconds patience) {
    using Clock = std::chrono::steady_clock;
    int status = 0;
    auto alive_at = Clock::now();
    for (int notes = 0; waitpid(process, &status, WNOHANG) == 0;) {
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        if (journal.notes() != notes) {
            notes = journal.notes();
            alive_at = Clock::now();
        } else if (Clock::now() - alive_at > patience) {
            kill(process, SIGKILL);
            waitpid(process, &status, 0);
            return fmt::format("It hung for {} s", patience.count());
        }
    }
    if (WIFSIGNALED(status)) {
        return fmt::format("It crashed ({})", strsignal(WTERMSIG(status)));
    }
    return WEXITSTATUS(status) == 0 ? "" : "It failed";
}

} // namespace

Verdict supervise(const std::function<void(Journal&)>& round, std::chrono::seconds patience) {
    constexpr std::size_t kMostOutputBytes = 16'000;
    const ScratchFolder folder;
    void* const shared =
        mmap(nullptr, sizeof(Journal), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        throw std::system_error{errno, std::generic_category(), "mmap"};
    }
    Journal& journal = *new (shared) Journal;
    std::fflush(nullptr);
    const pid_t process = fork();
    if (process < 0) {
        throw std::system_error{errno, std::generic_category(), "fork"};
    }
    if (process == 0) {
        be_the_round(round, journal, folder);
    }
    Verdict verdict{watch(process, journal, patience), journal.inputs(),
                    journal.inputs_by_screen()};
    if (!verdict.failure.empty()) {
        kill(-process, SIGKILL);
        const std::string output = folder.read("output");
        verdict.failure +=
            fmt::format(" after {} inputs. Its last actions:\n{}It printed:\n{}", verdict.inputs,
                        journal.last_actions(),
                        output.substr(output.size() - std::min(output.size(), kMostOutputBytes)));
    }
    munmap(shared, sizeof(Journal));
    return verdict;
}

} // namespace cohort::test
