#pragma once

#include <functional>

namespace cohort::game {

struct Frame;
struct Hud;

/// A test's look at each frame of a match, once it is drawn. What the arguments refer to stays good
/// until the next frame begins; they themselves do not.
using HudProbe = std::function<void(const Hud& hud, const Frame& frame)>;

} // namespace cohort::game
