#pragma once

#include <memory>
#include <vector>

#include "engine/core/vec.hpp"
#include "game/match/frame.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

/// The step that each of the player's units is predicted to take, `lead` ticks from now.
struct Forecast {
    struct Stride {
        engine::UnitId unit;
        engine::Vec from;
        engine::Vec to;
        std::uint8_t facing = 0;
        bool walking = false;
        float walked = 0; ///< Tiles, on reaching `to`.
    };

    std::vector<Stride> strides; ///< Sorted by unit.
    engine::Tick lead = 0;
    std::uint64_t rollbacks = 0;
};

/// Turns a run of forecasts into smooth movement. Where a new one disagrees with the last, the
/// unit is drawn where it was, and the difference fades.
class Smoother {
public:
    /// Fills in the frame's predicted units from its `blend` and the tick of its view.
    void apply(const std::shared_ptr<const Forecast>& forecast, net::Time now, Frame& frame);

private:
    struct Offset {
        float x = 0;
        float y = 0;
    };

    void adopt(const std::shared_ptr<const Forecast>& forecast, engine::Tick tick, float blend);

    std::shared_ptr<const Forecast> forecast_;
    engine::Tick tick_ = 0;
    std::vector<Offset> offsets_; ///< One for each of the forecast's strides.
    net::Time drawn_at_;
    PredictionStatus status_;
};

} // namespace cohort::game
