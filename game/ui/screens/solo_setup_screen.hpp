#pragma once

#include "game/ui/screens/setup/setup_page.hpp"

namespace cohort::game {

/// Sets up a match against bots.
class SoloScreen {
public:
    explicit SoloScreen(std::vector<std::string>& scripts) : page_{scripts} {}

    /// Changes `plan` as the player asks, but never to one that `check` refuses.
    [[nodiscard]] FormChoice draw(Plan& plan);

private:
    SetupPage page_;
    std::string refusal_;
};

} // namespace cohort::game
