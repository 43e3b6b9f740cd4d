#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "game/base/files/path_text.hpp"
#include "game/bots/script.hpp"
#include "game/ui/widgets/forms.hpp"

namespace cohort::game {

/// A dialog that walks through folders to a bot's `.lua` file.
class ScriptPicker {
public:
    explicit ScriptPicker(const std::filesystem::path& folder);

    /// It proceeds only with a script that could be read.
    [[nodiscard]] FormChoice draw();
    /// Enters a folder, or reads a file. True if that gave a script.
    bool open(const std::filesystem::path& path);
    [[nodiscard]] const BotScript& script() const { return script_; }
    [[nodiscard]] std::string path() const { return to_utf8(chosen_); }

private:
    struct Item {
        std::filesystem::path path;
        bool folder = false;
    };

    void enter(const std::filesystem::path& folder);
    [[nodiscard]] std::optional<std::filesystem::path> draw_items() const;

    std::filesystem::path folder_;
    std::vector<Item> items_;
    std::string typed_;
    bool focus_path_ = true;
    std::string problem_;
    std::filesystem::path chosen_;
    BotScript script_;
};

} // namespace cohort::game
