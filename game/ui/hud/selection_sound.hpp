#pragma once

#include <optional>

#include "game/audio/cue.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// What answers a change of the selection. Only the player's own choosing counts: a selection also
/// shrinks as its units die.
[[nodiscard]] std::optional<Sound> selection_sound(const engine::View& view,
                                                   const Selection& before, const Selection& now);

} // namespace cohort::game
