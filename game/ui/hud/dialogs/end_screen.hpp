#pragma once

#include <optional>
#include <vector>

#include "game/match/frame.hpp"
#include "game/ui/hud/common/hud.hpp"
#include "game/ui/hud/common/match_choice.hpp"

namespace cohort::game {

class Alerts;

/// Who won and how, with every seat's numbers and graphs of their fortunes. It leaves no room for
/// messages beside it, so in a network match it shows the newest itself.
class EndScreen {
public:
    explicit EndScreen(bool offer_rematch) : offer_rematch_{offer_rematch} {}

    /// Nothing while it stays open; `Stay` if the player wants to look at the map.
    [[nodiscard]] std::optional<MatchChoice> draw(const Hud& hud, const Alerts& alerts);
    void turn_to_graphs() { tab_ = kGraphsTab; }

private:
    static constexpr int kGraphsTab = 3;

    bool offer_rematch_;
    int tab_ = 0;
    int graph_ = 0;
    std::vector<GraphSample> graph_samples_;
    float graph_samples_read_s_ = -1;
};

} // namespace cohort::game
