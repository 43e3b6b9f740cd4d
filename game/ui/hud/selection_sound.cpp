#include "game/ui/hud/selection_sound.hpp"

namespace cohort::game {

std::optional<Sound> selection_sound(const engine::View& view, const Selection& before,
                                     const Selection& now) {
    const Selection added = without(now, before);
    if (added.units.empty() && added.buildings.empty()) {
        return std::nullopt;
    }
    if (!obeys(view, now)) {
        return Sound::Click;
    }
    const engine::UnitView* unit = now.units.empty() ? nullptr : view.find(now.units.front());
    return unit == nullptr          ? Sound::SelectBuilding
           : is_worker(view, *unit) ? Sound::SelectWorker
                                    : Sound::SelectSoldier;
}

} // namespace cohort::game
