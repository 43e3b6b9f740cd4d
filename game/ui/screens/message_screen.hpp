#pragma once

#include <memory>
#include <string>

#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// Logs what went wrong, and shows it until it has been read. Each line is a paragraph. While the
/// program is unattended, it closes by itself after a few seconds.
[[nodiscard]] std::unique_ptr<Screen> make_message_screen(ScreenContext& context, std::string title,
                                                          std::string message);

/// Takes the context's `settings_problems` into a message. Null if there are none.
[[nodiscard]] std::unique_ptr<Screen> make_settings_problems_screen(ScreenContext& context);

} // namespace cohort::game
