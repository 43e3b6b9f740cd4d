#pragma once

#include "assets/sounds/sound.hpp"

namespace cohort::game {

using sounds::Sound;

/// A sound to play once.
struct Cue {
    Sound sound = Sound::Click;
    float gain = 1;
    float pan = 0; ///< From -1, the left, to 1.
};

/// What lies in sight, for the ambience. Each level runs from 0 to 1.
struct Surroundings {
    struct Source {
        float level = 0;
        float pan = 0;
    };

    Source wind;
    Source birds;
    Source water;
    Source fire;
    bool hush_music = false;
};

} // namespace cohort::game
