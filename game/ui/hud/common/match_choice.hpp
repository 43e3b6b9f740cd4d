#pragma once

namespace cohort::game {

/// What the player chose in a frame.
enum class MatchChoice { Stay, Leave, Rematch };

} // namespace cohort::game
