#pragma once

#include <cstdint>
#include <functional>
#include <numbers>
#include <random>
#include <vector>

// The raw stuff of sounds. Times are in seconds, and pitches in hertz.

namespace cohort::sounds {

inline constexpr double kTurn = 2 * std::numbers::pi;

/// A value that changes with time.
using Curve = std::function<double(double)>;

/// Seeded chance, the same with every standard library.
class Chance {
public:
    explicit Chance(std::uint32_t seed) : engine_{seed} {}

    double between(double low, double high);
    /// `value`, give or take that share of it.
    double about(double value, double share = 0.08) {
        return value * between(1 - share, 1 + share);
    }

private:
    std::mt19937 engine_;
};

/// One channel of sound. Each filter changes it and returns it, so that they chain.
struct Wave {
    std::vector<float> samples;

    [[nodiscard]] double seconds() const;

    /// Mixes `other` in, and grows to hold it.
    Wave& add(const Wave& other, double at = 0, double gain = 1);
    Wave& times(const Curve& gain);
    /// Rises for `attack`, then dies away by a factor of e in each `decay`, and ends in silence.
    Wave& struck(double attack, double decay);
    /// Smooth ramps from and to silence.
    Wave& faded(double in, double out);
    Wave& low(double cutoff);
    Wave& high(double cutoff);
    /// A greater `sharpness` (Q) keeps a narrower band.
    Wave& band(const Curve& centre, double sharpness);
    Wave& band(double centre, double sharpness);
    /// Blends the last `overlap` into the start, so that it repeats without a seam.
    Wave& looped(double overlap);
};

/// A way in which a struck thing rings.
struct Mode {
    double pitch;
    double decay;
    double gain;
};

[[nodiscard]] std::size_t samples_in(double seconds);
[[nodiscard]] Wave silence(double seconds);
[[nodiscard]] Wave noise(double seconds, Chance& chance);
/// A sine wave that follows a curve of pitch.
[[nodiscard]] Wave glide(double seconds, const Curve& pitch);
/// Lasts until its slowest mode has died away.
[[nodiscard]] Wave ring(const std::vector<Mode>& modes);

/// What is baked: one channel, or two of equal length.
struct Recording {
    Wave left;
    Wave right; ///< Empty in mono.

    /// Mixes a wave into both channels. `pan` runs from -1, the left, to 1.
    void add(const Wave& wave, double at, double gain, double pan);
};

/// With the echoes of a hall, which take `decay` to fall by 60 dB. The result is in stereo.
[[nodiscard]] Recording in_hall(Recording dry, double decay, double wet);

} // namespace cohort::sounds
