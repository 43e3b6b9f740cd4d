#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "game/base/errors/result.hpp"
#include "game/base/files/file_lock.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::game {

/// A folder under the data folder's `players/`, locked while this lasts. What the data folder
/// refuses, being full or read-only, goes to its `spare_folder`.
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
    [[nodiscard]] std::filesystem::path usual() const { return data_folder_ / within_; }
    /// Makes it if need be. It is then the last of `places`.
    [[nodiscard]] bool lock_spare(FileLock::Patience patience);

    std::filesystem::path data_folder_;
    std::filesystem::path within_; ///< The same in the data folder and in its spare.
    std::shared_ptr<FileLock> usual_lock_;
    std::shared_ptr<FileLock> spare_lock_;
};

} // namespace cohort::game
