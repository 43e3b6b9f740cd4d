#include "tests/e2e/monkey/screens.hpp"

#include <algorithm>
#include <array>

#include "game/match/match.hpp"

namespace cohort::test {
namespace {

/// Screens of several panels, by one that only they have.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kScreenOfPanel{{
    {"main menu", "main menu"},
    {"civilisations", "solo set-up"},
    {"lobby chat", "lobby"},
    {"lockstep lab", "lockstep lab"},
    {"replay", "replay"},
    {"tutorial", "tutorial"},
}};

} // namespace

std::string screen_of(const Player& player) {
    const std::vector<std::string_view> panels = player.panels();
    std::string screen;
    if (player.in_match()) {
        screen = player.hud().match.networked() ? "network match" : "solo match";
    }
    for (const auto& [panel, name] : kScreenOfPanel) {
        screen = std::ranges::count(panels, panel) > 0 ? name : screen;
    }
    // A dialog spends its first frame unseen, before its veil.
    if (panels.empty() || panels.back() == "veil") {
        return "between screens";
    }
    if (!screen.empty() && std::ranges::count(panels, "veil") == 0) {
        return screen;
    }
    return (screen.empty() ? "" : screen + ": ") + std::string{panels.back()};
}

} // namespace cohort::test
