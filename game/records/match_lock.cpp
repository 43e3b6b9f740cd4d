#include "game/records/match_lock.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <xxhash.h>

#include "engine/serial/writer.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"

// A lock's file is named SETUP-MATCH-RANDOM, since two players may share a data folder. MATCH is
// the id, or "loaded" for every match of that set-up.

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

/// Of all that stays the same when a match is loaded.
std::string lock_prefix(engine::MatchSetup setup) {
    setup.speed_percent = 0;
    for (engine::SeatSetup& seat : setup.seats) {
        seat = {.civilisation = seat.civilisation};
    }
    net::Bytes bytes;
    engine::serial::Writer{bytes}("setup", setup);
    return fmt::format("{:016x}-", XXH64(bytes.data(), bytes.size(), 0));
}

std::string lock_prefix(const std::string& of_setup, const NetworkMatch& match) {
    return of_setup + (match.loaded ? "loaded-" : fmt::format("{:016x}-", match.id));
}

std::vector<fs::path> lock_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator at{folder, error}; !error && at != fs::directory_iterator{};
         at.increment(error)) {
        files.push_back(at->path());
    }
    return files;
}

/// How the name of a lock that covers the file may begin.
std::vector<std::string> covering_prefixes(const MatchFile& file) {
    const std::string of_setup = lock_prefix(file.plan.setup);
    std::vector<std::string> prefixes;
    for (const format::Annotation& annotation : file.annotations) {
        if (annotation.kind == format::Annotation::Kind::Match) {
            prefixes.push_back(lock_prefix(of_setup, {static_cast<net::MatchId>(annotation[0])}));
        }
    }
    // A part that was copied out of a network match has no id, and may be of any.
    if (prefixes.empty() && std::ranges::any_of(file.segments, &format::Segment::networked)) {
        return {of_setup};
    }
    prefixes.push_back(lock_prefix(of_setup, {.loaded = true}));
    return prefixes;
}

/// The data folder's, and its spare's if it has one.
std::vector<fs::path> lock_folders(const fs::path& data, bool make_spare) {
    std::vector folders{data / "playing"};
    if (const auto spare = spare_folder(data, make_spare)) {
        folders.push_back(*spare / "playing");
    }
    return folders;
}

} // namespace

MatchLock::MatchLock(const fs::path& data, const engine::MatchSetup& setup,
                     const NetworkMatch& match) {
    const std::string name =
        fmt::format("{}{:08x}", lock_prefix(lock_prefix(setup), match), std::random_device{}());
    lock(lock_folders(data, false).front() / to_path(name));
    if (!lock_->held()) {
        lock(lock_folders(data, true).back() / to_path(name));
    }
}

void MatchLock::lock(const fs::path& path) {
    const fs::path folder = path.parent_path();
    path_ = path;
    std::error_code error;
    fs::create_directories(folder, error);
    // Or a file that another game has just made, and not yet locked, would pass for a crash's.
    const fs::path guard = folder / "tidying";
    const FileLock tidying{guard, FileLock::Patience::Wait};
    for (const fs::path& file : lock_files(folder)) {
        if (file != guard && !os::is_locked(file)) {
            fs::remove(file, error);
        }
    }
    lock_.emplace(path_, FileLock::Patience::Wait);
}

MatchLock::~MatchLock() {
    lock_.reset();
    std::error_code error;
    fs::remove(path_, error);
}

format::Annotation annotation_for(const NetworkMatch& match) {
    return {.kind = format::Annotation::Kind::Match,
            .numbers = {static_cast<std::int64_t>(match.id)}};
}

Result<> check_not_in_play(const MatchFile& file, const fs::path& data) {
    const std::vector<std::string> prefixes = covering_prefixes(file);
    std::vector<fs::path> locks;
    for (const fs::path& folder : lock_folders(data, false)) {
        std::ranges::copy(lock_files(folder), std::back_inserter(locks));
    }
    for (const fs::path& lock : locks) {
        const auto begins_it = [name = to_utf8(lock.filename())](const std::string& prefix) {
            return name.starts_with(prefix);
        };
        if (std::ranges::any_of(prefixes, begins_it) && os::is_locked(lock)) {
            return fail(tr("you are still playing this network match, and its file would show "
                           "what the fog hides; it opens once the match is decided or you leave"));
        }
    }
    return {};
}

Result<SharedMatchFile> open_unless_in_play(const fs::path& path, const fs::path& data,
                                            const OpenOptions& opening) {
    Result<SharedMatchFile> file = open_match_file(path, opening);
    if (const Result<> free = file ? check_not_in_play(**file, data) : Result<>{}; !free) {
        return fail(tr("cannot open {}: {}", to_utf8(path), free.error().message));
    }
    return file;
}

} // namespace cohort::game
