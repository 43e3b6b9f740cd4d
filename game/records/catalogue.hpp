#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/tick.hpp"
#include "game/base/errors/result.hpp"

// A player's match files: automatic ones in `matches/` and named ones in `saves/`, both under the
// data folder.

namespace cohort::game {

inline constexpr std::size_t kMostAutomaticFiles = 50;
inline constexpr std::uintmax_t kMostAutomaticBytes = std::uintmax_t{500} << 20;
inline constexpr std::size_t kLongestSaveName = 60;

/// Automatic files are counted and pruned by who played, so that no script pushes out a person's.
enum class Pool : std::uint8_t {
    Person,
    Bot, ///< `--bot` in a window.
    Headless,
};

[[nodiscard]] std::filesystem::path automatic_folder(const std::filesystem::path& data);
[[nodiscard]] std::filesystem::path new_automatic_file(const std::filesystem::path& folder,
                                                       Pool pool);

/// Makes room for one more in a pool: its oldest go, until fewer than `kMostAutomaticFiles` are
/// left, of at most `kMostAutomaticBytes`. It spares the newest, any that a game is writing,
/// `spared`, and all that are not named as `new_automatic_file` names them.
void prune_automatic_files(const std::filesystem::path& folder, Pool pool,
                           const std::filesystem::path& spared);

/// The file of a named save. Any text will do: what a file name cannot hold is spelt with "%".
[[nodiscard]] std::filesystem::path save_file(const std::filesystem::path& data,
                                              std::string_view name);
[[nodiscard]] std::filesystem::path quick_save_file(const std::filesystem::path& data);

/// The newest first.
[[nodiscard]] std::vector<std::string> find_save_names(const std::filesystem::path& data);
/// Copies a file to the named saves, with a number if the name is taken. Returns the copy.
[[nodiscard]] Result<std::filesystem::path> keep_as_save(const std::filesystem::path& file,
                                                         const std::filesystem::path& data,
                                                         std::string_view name);

/// What a browser tells of a file.
struct CatalogueEntry {
    struct Player {
        std::string name;
        std::uint8_t colour = 0;
        bool won = false;
    };

    std::filesystem::path path;
    std::string name;                           ///< Of a named save; empty for an automatic file.
    Pool pool = Pool::Person;                   ///< Of an automatic file.
    std::chrono::system_clock::time_point date; ///< When it was last played.
    std::vector<Player> players;
    std::optional<std::size_t> map; ///< Indexes `kMapTypeIds`, unless it is a scenario.
    std::string scenario;
    engine::Tick length = 0;
    bool decided = false;
    bool networked = false;
    bool playable = false; ///< Undecided, and whoever recorded it is still in it.
    bool running = false;  ///< A game is writing it.
    bool in_play = false;  ///< A `MatchLock` keeps it shut, and `fault` says so.
    std::string warning;
    std::string fault; ///< Why it does not open. Only the path, name and date are known then.
};

/// The newest first.
[[nodiscard]] std::vector<std::filesystem::path>
find_match_files(const std::filesystem::path& data);
[[nodiscard]] CatalogueEntry list_match_file(const std::filesystem::path& path,
                                             const std::filesystem::path& data);

/// What Continue offers: the last match that a person played here and is not running, if it is
/// playable.
[[nodiscard]] std::optional<CatalogueEntry> find_unfinished(const std::filesystem::path& data);

} // namespace cohort::game
