#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// The list of sounds, which the baker and the game share.
namespace cohort::sounds {

inline constexpr int kSampleRate = 24'000;

/// What a sound is for. That decides its voices, and which slider sets its volume.
enum class Bus : std::uint8_t { Orders, Field, Alerts, Ambience, Music };

enum class Sound : std::uint8_t {
    // Orders.
    Click,
    SelectWorker,
    SelectSoldier,
    SelectBuilding,
    Move,
    Charge,
    Work,
    Place,
    Refuse,
    Coins,
    // The field.
    Chop,
    Mine,
    Hammer,
    Forage,
    Hoe,
    TreeFall,
    Clash,
    Thump,
    Ram,
    Bow,
    Hurl,
    ArrowHit,
    Boulder,
    Fall,
    Collapse,
    // Alerts.
    Alarm,
    Housing,
    Trained,
    Built,
    Researched,
    Age,
    Bell,
    Flare,
    Chat,
    Herald,
    Lesson,
    Victory,
    Defeat,
    // Ambience, which loops.
    Wind,
    Birds,
    Water,
    Fire,
    // Music.
    Theme,
    Meadow,
    Embers,
    Road,
};

struct SoundKind {
    std::string_view name;
    Bus bus;
    int takes = 1;  ///< Different recordings, so that a frequent sound does not grate.
    int voices = 1; ///< The most that play at once.
};

/// In the order of `Sound`.
inline constexpr auto kSounds = std::to_array<SoundKind>({
    {"click", Bus::Orders},
    {"select_worker", Bus::Orders, 3},
    {"select_soldier", Bus::Orders, 3},
    {"select_building", Bus::Orders, 2},
    {"move", Bus::Orders, 3},
    {"charge", Bus::Orders, 2},
    {"work", Bus::Orders, 3},
    {"place", Bus::Orders, 2},
    {"refuse", Bus::Orders},
    {"coins", Bus::Orders, 2},
    {"chop", Bus::Field, 4, 3},
    {"mine", Bus::Field, 4, 2},
    {"hammer", Bus::Field, 4, 3},
    {"forage", Bus::Field, 3, 2},
    {"hoe", Bus::Field, 3, 2},
    {"tree_fall", Bus::Field, 2},
    {"clash", Bus::Field, 6, 4},
    {"thump", Bus::Field, 4, 3},
    {"ram", Bus::Field, 2, 2},
    {"bow", Bus::Field, 4, 3},
    {"hurl", Bus::Field, 2, 2},
    {"arrow_hit", Bus::Field, 4, 2},
    {"boulder", Bus::Field, 3, 2},
    {"fall", Bus::Field, 4, 2},
    {"collapse", Bus::Field, 2, 2},
    {"alarm", Bus::Alerts},
    {"housing", Bus::Alerts},
    {"trained", Bus::Alerts},
    {"built", Bus::Alerts},
    {"researched", Bus::Alerts},
    {"age", Bus::Alerts},
    {"bell", Bus::Alerts},
    {"flare", Bus::Alerts},
    {"chat", Bus::Alerts},
    {"herald", Bus::Alerts},
    {"lesson", Bus::Alerts},
    {"victory", Bus::Alerts},
    {"defeat", Bus::Alerts},
    {"wind", Bus::Ambience},
    {"birds", Bus::Ambience},
    {"water", Bus::Ambience},
    {"fire", Bus::Ambience},
    {"theme", Bus::Music},
    {"meadow", Bus::Music},
    {"embers", Bus::Music},
    {"road", Bus::Music},
});
static_assert(kSounds.size() == static_cast<std::size_t>(Sound::Road) + 1);

[[nodiscard]] constexpr const SoundKind& kind_of(Sound sound) {
    return kSounds.at(static_cast<std::size_t>(sound));
}

/// Its file in the baked folder's `sounds`. Takes count from 0.
[[nodiscard]] inline std::string file_name(Sound sound, int take) {
    return std::string{kind_of(sound).name} + '_' + std::to_string(take + 1) + ".wav";
}

} // namespace cohort::sounds
