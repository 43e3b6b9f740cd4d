#pragma once

#include "game/ui/screens/setup/setup_view.hpp"

namespace cohort::game {

/// The map and the rules of a match, in two columns down the present panel.
class OptionList {
public:
    void draw(const SetupView& view, SetupRequests& requests);

private:
    void draw_seed(const engine::MatchSetup& setup, SetupRequests& requests);
    void draw_unit_limit(const SetupView& view, SetupRequests& requests);

    std::string seed_text_;
    bool typing_seed_ = false;
    /// The preset that the unit limit follows as seats come and go. Zero: the limit is the map's.
    std::optional<int> units_a_seat_;
};

} // namespace cohort::game
