#include "game/audio/audio_device.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include <SDL.h>

#include "game/audio/music_player.hpp"
#include "game/audio/voices.hpp"
#include "game/content/settings/settings.hpp"

namespace cohort::game {
namespace {

using sounds::Bus;
using MixerChunk = std::unique_ptr<Mix_Chunk, decltype(&Mix_FreeChunk)>;

constexpr int kBufferFrames = 512;
constexpr std::array kLoops{
    std::pair{Sound::Wind, &Surroundings::wind}, std::pair{Sound::Birds, &Surroundings::birds},
    std::pair{Sound::Water, &Surroundings::water}, std::pair{Sound::Fire, &Surroundings::fire}};
constexpr Surroundings kMenuAir{.wind = {0.5F}, .birds = {0.5F}};

AudioDevice::Mixer* open_mixer = nullptr;

/// A slider's middle should sound half as loud, which is far less than half the amplitude.
float loudness(float slider) {
    return slider > 0 ? std::min(slider * slider, 1.F) : 0;
}

double audio_clock_s() {
    return static_cast<double>(SDL_GetTicks64()) / 1000;
}

void place_channel(int channel, float gain, float pan) {
    const auto side = [](float away) { return static_cast<Uint8>(255 * std::min(1.F, 1 - away)); };
    Mix_Volume(channel, static_cast<int>(std::lround(MIX_MAX_VOLUME * gain)));
    Mix_SetPanning(channel, side(pan), side(-pan));
}

#ifdef __linux__
void ignore_complaint(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                      const char* /*format*/, ...) {}

/// ALSA fills the terminal with complaints about a card that is missing, busy or forbidden. SDL
/// hands on the cause anyway. The library stays loaded, as it would otherwise forget the handler.
void hush_alsa() {
    static void* const alsa = SDL_LoadObject("libasound.so.2");
    if (void* set =
            alsa != nullptr ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr) {
        reinterpret_cast<int (*)(decltype(&ignore_complaint))>(set)(ignore_complaint);
    }
}
#endif

bool open_device() {
#ifdef __linux__
    hush_alsa();
    // With no sound card only a sound server can play. SDL_AUDIODRIVER outranks this.
    std::error_code error;
    SDL_SetHint(SDL_HINT_AUDIODRIVER, std::filesystem::exists("/dev/snd", error)
                                          ? "pulseaudio,pipewire,alsa"
                                          : "pulseaudio");
#endif
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    // In floats the sum of the voices cannot clip before the limiter has it.
    if (Mix_OpenAudioDevice(sounds::kSampleRate, AUDIO_F32SYS, 2, kBufferFrames, nullptr, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    return true;
}

/// The last stage, on the audio thread: the master volume, turned down as far as a peak needs.
struct Limiter {
    std::atomic<float> master = 0;
    float gain = 0;

    static void run(void* self, Uint8* stream, int bytes) {
        constexpr float kCeiling = 0.9F;
        constexpr float kRecovery = 1 / (0.15F * 2 * sounds::kSampleRate);
        auto& [master, gain] = *static_cast<Limiter*>(self);
        const float wanted = master.load();
        for (float& sample : std::span{reinterpret_cast<float*>(stream), bytes / sizeof(float)}) {
            gain = std::min(gain + (wanted - gain) * kRecovery, wanted);
            if (std::abs(sample) * gain > kCeiling) {
                gain = kCeiling / std::abs(sample);
            }
            sample *= gain;
        }
    }
};

} // namespace

class AudioDevice::Mixer {
public:
    /// The device is open. `trouble` is told of a sound that cannot be read.
    Mixer(const Volumes& volumes, std::string& trouble) : volumes_{volumes} {
        Mix_AllocateChannels(Voices::kCount + kLoops.size());
        Mix_SetPostMix(Limiter::run, &limiter_);
        for (std::size_t index = 0; index < takes_.size(); ++index) {
            const auto sound = static_cast<Sound>(index);
            for (int take = 0; take < kind_of(sound).takes && kind_of(sound).bus != Bus::Music;
                 ++take) {
                SDL_RWops* file = open_baked_sound(sound, take);
                if (Mix_Chunk* chunk = file != nullptr ? Mix_LoadWAV_RW(file, 1) : nullptr) {
                    takes_[index].emplace_back(chunk, Mix_FreeChunk);
                } else {
                    trouble = "cannot read " + file_name(sound, take) + ": " + SDL_GetError();
                }
            }
        }
        for (std::size_t loop = 0; loop < kLoops.size(); ++loop) {
            if (Mix_Chunk* chunk = next_take(kLoops[loop].first)) {
                Mix_Volume(Voices::kCount + loop, 0);
                Mix_PlayChannel(Voices::kCount + loop, chunk, -1);
            }
        }
    }
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer() {
        // The master volume goes with the limiter, so nothing may still be playing by then.
        Mix_HaltChannel(-1);
        Mix_HaltMusic();
        // It takes the audio lock, so the limiter is not running once it returns.
        Mix_SetPostMix(nullptr, nullptr);
    }

    void play(const Cue& cue) {
        const Bus bus = kind_of(cue.sound).bus;
        const float volume = loudness(bus == Bus::Alerts ? volumes_.alerts : volumes_.effects);
        Mix_Chunk* chunk = bus < Bus::Ambience && volume > 0 ? next_take(cue.sound) : nullptr;
        if (chunk == nullptr) {
            return;
        }
        const double seconds = chunk->alen / (2.0 * sizeof(float) * sounds::kSampleRate);
        if (const std::optional<int> voice = voices_.take(cue, seconds, audio_clock_s())) {
            // Cutting a channel off clears its panning, so that comes first.
            Mix_HaltChannel(*voice);
            place_channel(*voice, cue.gain * volume, cue.pan);
            Mix_PlayChannel(*voice, chunk, 0);
        }
    }

    void surround(const Surroundings& surroundings) { wanted_ = surroundings; }

    void update(const Volumes& volumes) {
        constexpr float kSettleSeconds = 0.6F;
        const double now_s = audio_clock_s();
        const auto elapsed_s =
            std::min(0.25F, static_cast<float>(now_s - std::exchange(updated_s_, now_s)));
        const std::optional<Surroundings> match = std::exchange(wanted_, std::nullopt);
        const Surroundings wanted = match.value_or(kMenuAir);
        // A slider that is moved is heard at once.
        const Volumes before = std::exchange(volumes_, volumes);
        if (volumes.effects != before.effects || volumes.master != before.master) {
            play({Sound::Work});
        } else if (volumes.alerts != before.alerts) {
            play({Sound::Chat});
        }
        limiter_.master = loudness(volumes.master);
        const float step = std::min(1.F, elapsed_s / kSettleSeconds);
        for (std::size_t loop = 0; loop < kLoops.size(); ++loop) {
            const Surroundings::Source goal = wanted.*kLoops[loop].second;
            auto& [level, pan] = heard_.*kLoops[loop].second;
            level = std::lerp(level, goal.level, step);
            pan = std::lerp(pan, goal.pan, step);
            place_channel(Voices::kCount + loop, level * loudness(volumes.ambience), pan);
        }
        using enum MusicPlayer::Mood;
        music_player_.update(!match              ? Menu
                             : match->hush_music ? Hushed
                                                 : Match,
                             loudness(volumes.music), elapsed_s);
    }

private:
    Mix_Chunk* next_take(Sound sound) {
        const std::vector<MixerChunk>& takes = takes_.at(static_cast<std::size_t>(sound));
        return takes.empty() ? nullptr : takes[chance_() % takes.size()].get();
    }

    Limiter limiter_;
    std::array<std::vector<MixerChunk>, sounds::kSounds.size()> takes_;
    std::minstd_rand chance_;
    Voices voices_;
    MusicPlayer music_player_;
    Volumes volumes_;
    std::optional<Surroundings> wanted_;
    Surroundings heard_;
    double updated_s_ = audio_clock_s();
};

AudioDevice::AudioDevice(const Volumes& volumes) {
    if (!open_device()) {
        trouble_ = std::string{"no audio device: "} + SDL_GetError();
        return;
    }
    mixer_ = std::make_unique<Mixer>(volumes, trouble_);
    mixer_->update(volumes);
    open_mixer = mixer_.get();
}

AudioDevice::~AudioDevice() {
    if (mixer_) {
        open_mixer = nullptr;
        mixer_.reset();
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void AudioDevice::update(const Volumes& volumes) {
    if (mixer_) {
        mixer_->update(volumes);
    }
}

const std::string& AudioDevice::trouble() const {
    return trouble_;
}

void play_sound(const Cue& cue) {
    if (open_mixer != nullptr) {
        open_mixer->play(cue);
    }
}

void surround_with(const Surroundings& surroundings) {
    if (open_mixer != nullptr) {
        open_mixer->surround(surroundings);
    }
}

} // namespace cohort::game
