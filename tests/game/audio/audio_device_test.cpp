#include "game/audio/audio_device.hpp"

#include <cstring>
#include <set>

#include <SDL.h>
#include <gmock/gmock.h>

#include "game/audio/music_player.hpp"
#include "game/audio/voices.hpp"
#include "game/content/settings/settings.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

constexpr Volumes kEffectsAlone{.master = 1, .effects = 1, .alerts = 0, .ambience = 0, .music = 0};

/// The left and right peaks of the real mix, in the third of a second after the cues.
std::array<float, 2> peaks_of(const std::vector<Cue>& cues, const Volumes& volumes) {
    const test::ScratchFolder folder;
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "mix").c_str(), 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "4", 1);
    {
        const AudioDevice speakers{volumes};
        if (!speakers.trouble().empty()) {
            throw std::runtime_error{speakers.trouble()};
        }
        const auto let_play = [&] {
            const auto goal =
                file_size(folder / "mix") + sounds::kSampleRate * 2 * sizeof(float) / 3;
            while (file_size(folder / "mix") < goal) {
                SDL_Delay(2);
            }
        };
        // The master volume comes up gently.
        let_play();
        std::ranges::for_each(cues, play_sound);
        let_play();
    }
    const std::string bytes = folder.read("mix");
    std::vector<float> mix(bytes.size() / sizeof(float));
    std::memcpy(mix.data(), bytes.data(), mix.size() * sizeof(float));
    std::array<float, 2> peaks{};
    for (std::size_t i = 0; i < mix.size(); ++i) {
        peaks.at(i % 2) = std::max(peaks.at(i % 2), std::abs(mix[i]));
    }
    return peaks;
}

TEST(AudioDevice, PlayASoundOnItsSideAtTheSlidersVolume) {
    const auto [left, right] = peaks_of({{Sound::Ram, 1, -0.8F}}, kEffectsAlone);
    EXPECT_GT(left, 0.2F);
    EXPECT_NEAR(right / left, 0.2, 0.02);

    Volumes quieter = kEffectsAlone;
    quieter.effects = 0.5F;
    EXPECT_NEAR(peaks_of({{Sound::Ram, 1, -0.8F}}, quieter)[0] / left, 0.25, 0.04);
    EXPECT_EQ(peaks_of({{Sound::Alarm}}, kEffectsAlone)[0], 0);
}

TEST(AudioDevice, EverythingAtOnceDoesNotClip) {
    std::vector<Cue> all;
    all.reserve(static_cast<std::size_t>(Sound::Wind));
    for (int sound = 0; sound < static_cast<int>(Sound::Wind); ++sound) {
        all.push_back({static_cast<Sound>(sound)});
    }
    Volumes full = kEffectsAlone;
    full.alerts = 1;
    EXPECT_THAT(peaks_of(all, full),
                testing::Each(testing::AllOf(testing::Gt(0.5F), testing::Lt(0.91F))));
}

TEST(AudioDevice, WithoutADeviceAreSilent) {
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    AudioDevice speakers{{}};
    play_sound({Sound::Alarm});
    speakers.update({});
    EXPECT_THAT(speakers.trouble(), testing::StartsWith("no audio device"));
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
}

TEST(AudioDevice, WithACardThatCannotBeOpenedPrintNothing) {
    SDL_setenv("SDL_AUDIODRIVER", "alsa", 1);
    SDL_setenv("AUDIODEV", "no-such-card", 1);
    testing::internal::CaptureStderr();
    const AudioDevice speakers{{}};
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_THAT(speakers.trouble(), testing::StartsWith("no audio device"));
}

TEST(BakedSounds, EveryTakeIsAudibleUnclippedAndEndsWithoutAClick) {
    for (std::size_t index = 0; index < sounds::kSounds.size(); ++index) {
        const auto sound = static_cast<Sound>(index);
        for (int take = 0; take < kind_of(sound).takes; ++take) {
            SCOPED_TRACE(file_name(sound, take));
            SDL_AudioSpec format{};
            Uint8* bytes = nullptr;
            Uint32 size = 0;
            ASSERT_NE(SDL_LoadWAV_RW(open_baked_sound(sound, take), 1, &format, &bytes, &size),
                      nullptr);
            const std::span samples{reinterpret_cast<const Sint16*>(bytes), size / 2};
            const Sint16 peak = *std::max_element(samples.data(), samples.data() + samples.size());
            EXPECT_EQ(format.freq, sounds::kSampleRate);
            EXPECT_GT(peak, 1000);
            EXPECT_LT(peak, 29000);
            if (kind_of(sound).bus != sounds::Bus::Ambience) {
                EXPECT_EQ(samples.front(), 0);
                EXPECT_EQ(samples.back(), 0);
            }
            SDL_FreeWAV(bytes);
        }
    }
}

TEST(Voices, ABattleTakesFewAndLeavesRoomForOrdersAndAlerts) {
    Voices voices;
    std::set<int> of_swords;
    int played = 0;
    for (int blow = 0; blow < 1000; ++blow) {
        if (const auto voice = voices.take({Sound::Clash}, 0.5, blow * 0.002)) {
            of_swords.insert(*voice);
            ++played;
        }
    }
    EXPECT_LE(std::ssize(of_swords), kind_of(Sound::Clash).voices + 1);
    EXPECT_THAT(played, testing::AllOf(testing::Gt(7), testing::Lt(30)));

    std::set<int> of_field;
    for (int cue = 0; cue < 200; ++cue) {
        const auto sound = static_cast<Sound>(static_cast<int>(Sound::Chop) + cue % 15);
        of_field.insert(
            voices.take({sound, 0.1F}, 9, 3 + cue * 0.001).value_or(*of_swords.begin()));
    }
    EXPECT_THAT(of_field, testing::SizeIs(Voices::kForField));
    EXPECT_FALSE(of_field.contains(voices.take({Sound::Alarm}, 2, 3.3).value()));
    EXPECT_FALSE(of_field.contains(voices.take({Sound::Move}, 0.2, 3.3).value()));
    EXPECT_FALSE(voices.take({Sound::Alarm}, 2, 4));
    EXPECT_TRUE(voices.take({Sound::Collapse, 1}, 2, 4)) << "a near sound outranks far ones";
}

} // namespace
} // namespace cohort::game
