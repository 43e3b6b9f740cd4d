#pragma once

#include <filesystem>

#include "game/base/errors/result.hpp"
#include "game/content/settings/settings.hpp"

namespace cohort::game {

/// The player's settings, and the file that keeps them.
class SettingsFile {
public:
    /// Reads the file, if there is one. Whatever is wrong with it, the game can go on: see
    /// `complaints`.
    explicit SettingsFile(std::filesystem::path path);

    [[nodiscard]] Settings& settings() { return settings_; }
    /// What the player should be told about the file as it was found.
    [[nodiscard]] const std::vector<std::string>& complaints() const { return complaints_; }

    [[nodiscard]] bool changed() const { return settings_ != saved_; }
    /// Writes what has changed. After a failure, the next change tries again.
    [[nodiscard]] Result<> save();

private:
    void read(const std::string& text);
    /// Keeps a copy of the file under another name, and then replaces it.
    void set_aside(const std::string& text, const std::string& replacement);

    std::filesystem::path path_;
    Settings settings_;
    Settings saved_;   ///< As of the last try at saving.
    Settings written_; ///< As of the last one that worked.
    std::vector<std::string> complaints_;
    bool hands_off_ = false; ///< Writing would destroy something that could not be read or kept.
};

} // namespace cohort::game
