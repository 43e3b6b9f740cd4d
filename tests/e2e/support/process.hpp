#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/scratch_folder.hpp"

namespace cohort::test {

using Arguments = std::vector<std::string>;
/// Variables to set for a child. An empty value unsets one.
using Environment = std::map<std::string, std::string>;

/// Sets them in this process, and returns what they were.
Environment set_variables(const Environment& environment);

/// Long enough for a sanitised build on a busy machine.
constexpr std::chrono::seconds kPatience{240};

/// Polls `condition` until it holds. False if it never did.
[[nodiscard]] bool eventually(const std::function<bool()>& condition,
                              std::chrono::seconds patience = kPatience);

/// A child process whose output is kept. It is killed, if need be, when this goes.
class Process {
public:
    explicit Process(const Arguments& command, const Environment& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] bool running();
    /// The exit status, or 128 plus the signal that ended it. Throws if it does not end.
    int wait();
    void signal(int number);

    [[nodiscard]] std::string output() const { return streams_.read("out"); }
    [[nodiscard]] std::string errors() const { return streams_.read("err"); }
    /// The rest of the first line of output that starts with `prefix`, once there is one.
    /// Throws if the process ends without it.
    std::string await_line(const std::string& prefix);
    /// Waits until the output holds `words`. Throws if the process ends without them.
    void await_words(const std::string& words);

private:
    ScratchFolder streams_;
    pid_t id_{};
    std::optional<int> status_;
};

} // namespace cohort::test
