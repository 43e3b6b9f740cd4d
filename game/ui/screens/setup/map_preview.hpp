#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "game/base/jobs/job_runner.hpp"
#include "game/records/plan.hpp"
#include "game/render/minimap.hpp"

namespace cohort::game {

/// The map that a plan would be played on. It is generated in the background, and the last picture
/// stays until the next is ready.
class MapPreview {
public:
    void draw(Rect area, const Plan& plan);

private:
    using Look = std::shared_ptr<const engine::View>;

    std::vector<std::uint64_t> ordered_; ///< All that decides the newest picture asked for.
    std::shared_ptr<Look> coming_; ///< Where `generator_` leaves it. Null if none is asked for.
    Look look_;
    Minimap minimap_;
    RunningJob generator_;
};

} // namespace cohort::game
