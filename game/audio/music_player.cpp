#include "game/audio/music_player.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"

namespace cohort::game {

SDL_RWops* open_baked_sound(Sound sound, int take) {
    const std::string path = to_utf8(baked_folder() / "sounds" / to_path(file_name(sound, take)));
    return SDL_RWFromFile(path.c_str(), "rb");
}

void MusicPlayer::update(Mood mood, float volume, float elapsed_s) {
    constexpr float kFadeSeconds = 1.5F;
    constexpr float kFirstRestSeconds = 6;
    const bool playing = Mix_PlayingMusic() != 0;
    // The mixer's own fade would make the next piece wait for it, and the frame too.
    fade_ = std::clamp(fade_ + (mood == mood_ ? elapsed_s : -elapsed_s) / kFadeSeconds, 0.F, 1.F);
    if (mood != mood_ && (fade_ == 0 || !playing)) {
        piece_.reset();
        mood_ = mood;
        rest_s_ = mood == Mood::Match ? kFirstRestSeconds : 0;
    } else if (!playing && mood_ != Mood::Hushed && volume > 0) {
        rest_s_ -= elapsed_s;
        if (rest_s_ <= 0) {
            start();
        }
    }
    Mix_VolumeMusic(static_cast<int>(std::ceil(MIX_MAX_VOLUME * volume * fade_)));
}

void MusicPlayer::start() {
    constexpr std::array kInMatch{Sound::Meadow, Sound::Embers, Sound::Road, Sound::Theme};
    const bool in_menu = mood_ == Mood::Menu;
    SDL_RWops* file =
        open_baked_sound(in_menu ? Sound::Theme : kInMatch.at(played_++ % kInMatch.size()), 0);
    // The piece streams from the file on the audio thread, and closes it when it is freed.
    piece_.reset(file != nullptr ? Mix_LoadMUSType_RW(file, MUS_WAV, 1) : nullptr);
    if (piece_) {
        Mix_VolumeMusic(0);
        Mix_PlayMusic(piece_.get(), 0);
    }
    fade_ = 1;
    rest_s_ = in_menu ? 12 : 40;
}

} // namespace cohort::game
