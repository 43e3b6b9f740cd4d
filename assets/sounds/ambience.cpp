#include <cmath>

#include "assets/sounds/instruments.hpp"
#include "assets/sounds/recipes.hpp"

// The loops differ in length, so that together they take long to repeat.

namespace cohort::sounds {
namespace {

constexpr double kSeamSeconds = 1;

/// A loop whose two channels are made alike by different chances, so that it surrounds the
/// listener.
Recording wide_loop(double seconds, const std::function<Wave(double)>& make) {
    const auto channel = [&] {
        Wave wave = make(seconds + kSeamSeconds);
        wave.samples.resize(samples_in(seconds + kSeamSeconds));
        return wave.looped(kSeamSeconds);
    };
    return {channel(), channel()};
}

/// Rises and falls between 0 and 1, unevenly, and repeats after `period`.
Curve swell(double period, int rounds, double phase) {
    return [=](double t) {
        const double angle = kTurn * t / period;
        return 0.5 + 0.3 * std::sin(rounds * angle + phase) +
               0.2 * std::sin((2 * rounds + 1) * angle + 2 * phase);
    };
}

Recording wind(Chance& chance) {
    constexpr double kSeconds = 17;
    return wide_loop(kSeconds, [&](double length) {
        const Curve gust = swell(kSeconds, 2, chance.between(0, 0.7));
        return noise(length, chance)
            .band([&](double t) { return 260 + 300 * gust(t); }, 1.1)
            .low(1200)
            .add(noise(length, chance).band(2600, 0.8).low(4000).times(gust), 0, 0.06)
            .times([&](double t) { return 0.35 + gust(t); });
    });
}

Wave chirp(double seconds, double from, double to, double warble) {
    return glide(seconds,
                 [=](double t) {
                     return std::lerp(from, to, t / seconds) + warble * std::sin(kTurn * 48 * t);
                 })
        .faded(seconds * 0.3, seconds * 0.55);
}

/// One of three songs: a falling trill, a call on two notes, or a rambling warble.
Wave birdsong(int kind, Chance& chance) {
    Wave song;
    const double pitch = chance.between(2500, 3600);
    double at = 0;
    for (int note = 0; note < (kind == 0 ? 9 : 6); ++note) {
        if (kind == 0) {
            const double top = pitch * (1.3 - 0.025 * note);
            song.add(chirp(0.045, top, top * 0.78, 0), at, std::sin(kTurn * (note + 1) / 21));
            at += 0.075;
        } else if (kind == 1) {
            const double level = note % 2 == 0 ? pitch * 1.2 : pitch * 0.92;
            song.add(chirp(0.11, level, level * 0.96, 0), at, 0.7);
            at += note % 2 == 0 ? 0.14 : 0.24;
        } else {
            const double seconds = chance.between(0.07, 0.19);
            const double from = chance.about(pitch * 0.75, 0.2);
            const double to = chance.about(from, 0.25);
            song.add(chirp(seconds, from, to, note % 3 == 2 ? 170 : 0), at, 0.8);
            at += seconds + 0.04;
        }
    }
    return song;
}

Recording birds(Chance& chance) {
    constexpr double kSeconds = 29;
    Recording wood{silence(kSeconds), silence(kSeconds)};
    for (int song = 0; song < 11; ++song) {
        const double at = song * 2.35 + chance.between(0, 1.5);
        const double gain = chance.between(0.25, 1);
        const double pan = chance.between(-0.9, 0.9);
        wood.add(birdsong(song * 5 % 7 % 3, chance), at, gain, pan);
    }
    wood = in_hall(wood, kSeamSeconds, 0.5);
    return {wood.left.looped(kSeamSeconds), wood.right.looped(kSeamSeconds)};
}

/// Small waves on a shore, and the bubbles that they leave.
Recording water(Chance& chance) {
    constexpr double kSeconds = 13;
    return wide_loop(kSeconds, [&](double length) {
        const Curve wash = swell(kSeconds, 4, chance.between(0, 1.2));
        Wave wave = noise(length, chance)
                        .band([&](double t) { return 450 + 700 * wash(t); }, 0.7)
                        .low(2800)
                        .times([&](double t) { return 0.15 + wash(t) * wash(t); });
        for (int bubble = 0; bubble < 420; ++bubble) {
            const double at = chance.between(0, length);
            const double pitch = 420 * std::exp2(chance.between(0, 2));
            const Wave pop =
                glide(0.06, [=](double t) { return pitch * (1 + 7 * t); }).struck(0.003, 9 / pitch);
            wave.add(pop, at, chance.between(0.02, 0.16) * wash(at));
        }
        return wave;
    });
}

Recording fire(Chance& chance) {
    constexpr double kSeconds = 7;
    return wide_loop(kSeconds, [&](double length) {
        const Curve flicker = swell(kSeconds, 9, chance.between(0, 3));
        Wave wave = noise(length, chance).low(330).high(70).times([&](double t) {
            return 0.6 + flicker(t);
        });
        for (int crackle = 0; crackle < 90; ++crackle) {
            const double at = chance.between(0, length);
            const double gain = 0.4 * std::pow(chance.between(0.3, 1), 3);
            wave.add(scatter(0.04, 2, 2300, chance), at, gain);
        }
        return wave;
    });
}

} // namespace

Recipes ambience_recipes() {
    return {{Sound::Wind, -29, wind},
            {Sound::Birds, -28, birds},
            {Sound::Water, -23, water},
            {Sound::Fire, -23, fire}};
}

} // namespace cohort::sounds
