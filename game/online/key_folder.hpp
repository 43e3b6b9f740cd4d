#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "game/support/file_lock.hpp"
#include "game/support/result.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::game {

/// A folder under the data folder's `players/`, locked while this lasts. What the data folder
/// refuses, being full or read-only, goes to a spare among the user's temporary files.
class KeyFolder {
public:
    /// `name` is relative to `players/`, and empty for that folder itself. Nothing if another game
    /// holds it, or if neither place can be locked.
    [[nodiscard]] static std::optional<KeyFolder> lock(const std::filesystem::path& data_folder,
                                                       const std::string& name,
                                                       FileLock::Patience patience);
    /// For reading alone.
    [[nodiscard]] static KeyFolder peek(const std::filesystem::path& data_folder,
                                        const std::string& name);

    [[nodiscard]] bool exists() const;
    /// The newer of the two places' files, unless that is older than `max_age`.
    [[nodiscard]] std::optional<net::Bytes>
    read(const char* file, std::size_t max_bytes,
         std::optional<std::chrono::hours> max_age = {}) const;
    /// Fails, with the data folder's cause, unless it went there.
    Result<> write(const char* file, const net::Bytes& bytes);
    void remove(const char* file) const;
    /// Deletes a file that is older than `max_age`.
    void expire(const char* file, std::chrono::hours max_age) const;
    /// The folder that holds `file`, if either does.
    [[nodiscard]] std::optional<std::filesystem::path> holder_of(const char* file) const;

private:
    KeyFolder(const std::filesystem::path& data_folder, const std::string& name);

    [[nodiscard]] std::vector<std::filesystem::path> places() const;
    /// Makes it if need be.
    [[nodiscard]] bool lock_spare(FileLock::Patience patience);

    std::filesystem::path usual_;
    std::filesystem::path spare_root_;
    std::filesystem::path spare_;
    std::shared_ptr<FileLock> usual_lock_;
    std::shared_ptr<FileLock> spare_lock_;
};

} // namespace cohort::game
