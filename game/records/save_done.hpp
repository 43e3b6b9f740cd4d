#pragma once

#include <functional>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// Hears how a save went. It is called once, on any thread.
using SaveDone = std::function<void(const Result<>&)>;

} // namespace cohort::game
