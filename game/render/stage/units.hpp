#pragma once

#include "game/render/stage/stage.hpp"

namespace cohort::game {

/// Puts the living units on stage. Strides follow the distance that a unit is seen to cover, so
/// feet do not slide, whether its place is confirmed or predicted.
class Troupe {
public:
    void enter(const Stage& stage);

    /// What is remembered of a unit from one picture to the next.
    struct Gait {
        engine::UnitId id;
        WorldPoint place;
        double seen_seconds = -1;
        double moved_seconds = -1;
        double stride_tiles = 0;
        unsigned heading = 0;
    };

private:
    std::vector<Gait> gaits_; ///< By slot.
    std::vector<const engine::UnitView*> previous_;
    std::vector<const DrawnPlace*> predicted_;
};

} // namespace cohort::game
