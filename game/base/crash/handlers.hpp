#pragma once

#include <cstdint>
#include <string_view>

// Between the crash log and each operating system's way of catching a crash.

namespace cohort::game {

inline constexpr int kMostBacktraceFrames = 64;

void install_crash_handlers();

/// One crash's entry in the log. It allocates nothing and takes no lock, so a signal handler may
/// write one.
class CrashEntry {
public:
    explicit CrashEntry(std::string_view cause);
    CrashEntry(const CrashEntry&) = delete;
    CrashEntry& operator=(const CrashEntry&) = delete;
    ~CrashEntry();

    /// `offset` is from the start of `module`, the program or a library. `function` may be empty.
    void add_frame(std::string_view module, std::uintptr_t offset, std::string_view function) const;

private:
    int log_ = -1;
};

} // namespace cohort::game
