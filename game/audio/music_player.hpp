#pragma once

#include <memory>

#include <SDL_mixer.h>

#include "game/audio/cue.hpp"

namespace cohort::game {

/// Opens a baked sound for SDL. Null if it is missing.
[[nodiscard]] SDL_RWops* open_baked_sound(Sound sound, int take);

/// Plays the theme in the menus, and the other pieces in turn in a match, with rests between.
class MusicPlayer {
public:
    enum class Mood { Hushed, Menu, Match };

    /// A change of mood fades out what is playing. `volume` runs from 0 to 1.
    void update(Mood mood, float volume, float elapsed_s);

private:
    void start();

    std::unique_ptr<Mix_Music, decltype(&Mix_FreeMusic)> piece_{nullptr, Mix_FreeMusic};
    Mood mood_ = Mood::Menu;
    float fade_ = 1;
    float rest_s_ = 1; ///< A match may be about to begin.
    unsigned played_ = 0;
};

} // namespace cohort::game
