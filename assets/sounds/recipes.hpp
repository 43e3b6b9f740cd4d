#pragma once

#include <functional>
#include <vector>

#include "assets/sounds/sound.hpp"
#include "assets/sounds/wave.hpp"

namespace cohort::sounds {

/// How a sound is made. Each take gets another seed.
struct Recipe {
    Sound sound;
    /// The level (RMS) of its loudest tenth of a second, in decibels below full scale.
    double level_db;
    std::function<Recording(Chance&)> make;
};

using Recipes = std::vector<Recipe>;

[[nodiscard]] Recipes order_recipes();
[[nodiscard]] Recipes work_recipes();
[[nodiscard]] Recipes combat_recipes();
[[nodiscard]] Recipes alert_recipes();
[[nodiscard]] Recipes ambience_recipes();
[[nodiscard]] Recipes music_recipes();

} // namespace cohort::sounds
