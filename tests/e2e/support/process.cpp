#include "tests/e2e/support/process.hpp"

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cohort::test {
namespace {

void redirect(int stream, const std::filesystem::path& path, int flags) {
    const int file = open(path.c_str(), flags, S_IRUSR | S_IWUSR);
    dup2(file, stream);
    close(file);
}

[[noreturn]] void become(Arguments command, const Environment& environment,
                         const ScratchFolder& streams) {
    // A test that crashes must not leave games running.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, streams / "out", O_WRONLY | O_CREAT);
    redirect(STDERR_FILENO, streams / "err", O_WRONLY | O_CREAT);
    set_variables(environment);
    std::vector<char*> words;
    for (std::string& word : command) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);
    execvp(words.front(), words.data());
    constexpr int kNotFound = 127;
    _exit(kNotFound);
}

} // namespace

Environment set_variables(const Environment& environment) {
    Environment before;
    for (const auto& [name, value] : environment) {
        const char* old = std::getenv(name.c_str());
        before[name] = old != nullptr ? old : "";
        if (value.empty()) {
            unsetenv(name.c_str());
        } else {
            setenv(name.c_str(), value.c_str(), 1);
        }
    }
    return before;
}

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
}

Process::Process(const Arguments& command, const Environment& environment) : id_{fork()} {
    if (id_ < 0) {
        throw std::runtime_error{"cannot start " + command.front()};
    }
    if (id_ == 0) {
        become(command, environment, streams_);
    }
}

Process::~Process() {
    if (running()) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::running() {
    constexpr int kSignalled = 128;
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : kSignalled + WTERMSIG(raw);
    }
    return !status_;
}

int Process::wait() {
    if (!eventually([this] { return !running(); })) {
        throw std::runtime_error{"the process did not end; it said:\n" + output() + errors()};
    }
    return *status_;
}

void Process::signal(int number) {
    if (running()) {
        kill(id_, number);
    }
}

std::string Process::await_line(const std::string& prefix) {
    std::optional<std::string> rest;
    const auto found_or_gone = [&] {
        const bool gone = !running();
        const std::string text = "\n" + output();
        const std::size_t start = text.find("\n" + prefix);
        const std::size_t end = start == std::string::npos ? start : text.find('\n', start + 1);
        if (end != std::string::npos) {
            const std::size_t from = start + 1 + prefix.size();
            rest = text.substr(from, end - from);
        }
        return rest || gone;
    };
    if (!eventually(found_or_gone) || !rest) {
        throw std::runtime_error{"no line starts with '" + prefix + "' in:\n" + output() +
                                 errors()};
    }
    return *rest;
}

void Process::await_words(const std::string& words) {
    const auto said = [&] { return output().find(words) != std::string::npos; };
    if (!eventually([&] { return !running() || said(); }) || !said()) {
        throw std::runtime_error{"no '" + words + "' in:\n" + output() + errors()};
    }
}

} // namespace cohort::test
