#pragma once

#include <cstdint>
#include <filesystem>

namespace cohort::game {

/// A lock on a file, which the system lifts when its process ends, however that happens. It keeps
/// out other locks alone, this process's too: the file can still be read and written. A missing
/// file is made.
class FileLock {
public:
    enum class Patience : std::uint8_t { None, Wait };

    FileLock(const std::filesystem::path& path, Patience patience);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    [[nodiscard]] bool held() const { return held_; }
    /// Somebody else holds it, as opposed to the file being out of reach.
    [[nodiscard]] bool taken() const { return file_ >= 0 && !held_; }

private:
    int file_;
    bool held_;
};

} // namespace cohort::game
