#pragma once

#include <filesystem>
#include <optional>

#include "game/base/files/file_lock.hpp"
#include "game/records/match_file.hpp"
#include "net/session/roster.hpp"

// A match file has no fog. So while a process plays a network match, the others that share its data
// folder open no file of that match.

namespace cohort::game {

/// What tells a network match from another of the same seed and set-up.
struct NetworkMatch {
    net::MatchId id = 0; ///< That which it began with.
    /// It goes on from a save. Its earlier segments had other ids, which a guest is not told.
    bool loaded = false;
};

/// Marks a match as being played, until this goes or its process ends, however that happens.
class MatchLock {
public:
    MatchLock(const std::filesystem::path& data, const engine::MatchSetup& setup,
              const NetworkMatch& match);
    ~MatchLock();
    MatchLock(const MatchLock&) = delete;
    MatchLock& operator=(const MatchLock&) = delete;

private:
    void lock(const std::filesystem::path& path);

    std::filesystem::path path_;
    std::optional<FileLock> lock_;
};

/// By this a file, and each save and copy of it, is known to be of the match.
[[nodiscard]] format::Annotation annotation_for(const NetworkMatch& match);

/// Fails if a `MatchLock` of this data folder is held for the file's match. The message says what
/// is wrong with "it".
[[nodiscard]] Result<> check_not_in_play(const MatchFile& file, const std::filesystem::path& data);

/// `open_match_file` for whatever shows or plays the match.
[[nodiscard]] Result<SharedMatchFile> open_unless_in_play(const std::filesystem::path& path,
                                                          const std::filesystem::path& data,
                                                          const OpenOptions& opening = {});

} // namespace cohort::game
