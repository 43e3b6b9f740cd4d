#pragma once

#include <filesystem>
#include <memory>

#include "game/online/online_options.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

// `online` must outlive these screens.

/// "Saves and replays".
[[nodiscard]] std::unique_ptr<Screen> make_file_browser_screen(ScreenContext& context,
                                                               OnlineOptions& online);

/// The screen on which a match file is played on from its end, alone or `hosted`; or a message on
/// why it cannot be.
[[nodiscard]] std::unique_ptr<Screen> open_saved_match(ScreenContext& context,
                                                       const std::filesystem::path& path,
                                                       bool hosted, OnlineOptions& online);

} // namespace cohort::game
