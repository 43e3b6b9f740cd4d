#pragma once

#include "game/ui/screens/setup/table.hpp"

namespace cohort::game {

/// The map and the rules of a match, in two columns down the present panel.
class OptionList {
public:
    void draw(const Table& table, TableWishes& wishes);

private:
    void draw_seed(const engine::MatchSetup& setup, TableWishes& wishes);
    void draw_unit_limit(const Table& table, TableWishes& wishes);

    std::string seed_text_;
    bool typing_seed_ = false;
    /// The preset that the unit limit follows as seats come and go. Zero: the limit is the map's.
    std::optional<int> units_a_seat_;
};

} // namespace cohort::game
