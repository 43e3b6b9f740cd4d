#include "assets/sounds/instruments.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>

#include "assets/sounds/sound.hpp"

namespace cohort::sounds {
namespace {

/// A string plucked at `place` along its length. Its overtones fall off with `dullness`, and die
/// sooner than its fundamental.
Wave plucked(double pitch, double place, double dullness, double decay) {
    std::vector<Mode> modes;
    for (int overtone = 1; overtone <= 14; ++overtone) {
        const double n = overtone;
        modes.push_back({pitch * n * (1 + 0.00004 * n * n),
                         decay * std::pow(220 / pitch, 0.4) / (1 + 0.35 * (n - 1)),
                         std::sin(kTurn / 2 * n * place) / std::pow(n, dullness)});
    }
    return ring(modes).faded(0.003, 0.05);
}

/// A held tone, whose overtones each have `brightness` of the strength of the one below.
Wave blown(double seconds, const Curve& pitch, const Curve& brightness) {
    Wave wave = silence(seconds);
    double phase = 0;
    for (std::size_t i = 0; i < wave.samples.size(); ++i) {
        const double t = static_cast<double>(i) / kSampleRate;
        const double r = brightness(t);
        // The sum of r^(n-1) sin(n phase) over all n, scaled to peak at 1.
        wave.samples[i] = static_cast<float>((1 - r * r) * std::sin(phase) /
                                             (1 - 2 * r * std::cos(phase) + r * r));
        phase += kTurn * pitch(t) / kSampleRate;
    }
    return wave;
}

/// Vibrato, which a player brings in as a note goes on.
double waver(double t, double depth) {
    return 1 + depth * std::clamp((t - 0.25) / 0.5, 0.0, 1.0) * std::sin(kTurn * 5 * t);
}

} // namespace

double pitch_of(std::string_view name) {
    const auto semitone = static_cast<double>(std::string_view{"C.D.EF.G.A.B"}.find(name.front()));
    const double sharp = name[1] == '#' ? 1 : 0;
    return 440 * std::exp2((semitone + sharp - 9) / 12 + (name.back() - '4'));
}

std::vector<Note> notes_of(std::string_view tune) {
    std::vector<Note> notes;
    std::istringstream words{std::string{tune}};
    double beat = 0;
    for (std::string word; words >> word;) {
        if (word == "|") {
            continue;
        }
        const auto colon = word.find(':');
        const double beats = colon == std::string::npos ? 1 : std::stod(word.substr(colon + 1));
        if (word.front() != '-') {
            notes.push_back({beat, beats, pitch_of(word.substr(0, colon))});
        }
        beat += beats;
    }
    return notes;
}

Wave harp(double pitch) {
    return plucked(pitch, 0.31, 1.7, 0.62);
}

Wave lute(double pitch) {
    // Its strings come in pairs, never quite in tune.
    return plucked(pitch * 0.9994, 0.17, 1.45, 0.7)
        .add(plucked(pitch * 1.0008, 0.2, 1.6, 0.6), 0, 0.5);
}

Wave chime(double pitch) {
    return ring({{pitch, 0.22, 1}, {pitch * 2, 0.1, 0.12}, {pitch * 3.98, 0.04, 0.1}})
        .faded(0.002, 0.05);
}

Wave flute(double pitch, double seconds, Chance& chance) {
    const double length = seconds + 0.08;
    return blown(
               length, [=](double t) { return pitch * waver(t, 0.004); },
               [](double t) { return 0.16 + 0.1 * std::exp(-t / 0.06); })
        .add(noise(length, chance).band(pitch * 2, 3), 0, 0.07)
        .times([=](double t) { return (1 - 0.3 * t / length) * waver(t, 0.06); })
        .faded(0.06, 0.14);
}

Wave horn(double pitch, double seconds) {
    const double length = seconds + 0.06;
    const auto player = [&](double tuning) {
        // The lips come up to the note, and the tone brightens as it swells.
        return blown(
            length,
            [=](double t) {
                return pitch * tuning * (1 - 0.03 * std::exp(-t / 0.025)) * waver(t, 0.002);
            },
            [=](double t) { return (0.66 - 0.14 * t / length) * (1 - std::exp(-t / 0.03)); });
    };
    return player(0.999)
        .add(player(1.002), 0, 0.4)
        .low(2600)
        .faded(0.03, std::min(0.2, length / 3));
}

Wave viols(double pitch, double seconds) {
    const auto player = [&](double tuning) {
        return blown(seconds, [=](double) { return pitch * tuning; }, [](double) { return 0.55; });
    };
    return player(0.998).add(player(1.002), 0, 0.5).low(1100).faded(seconds / 3, seconds / 3);
}

Wave drum(double pitch, Chance& chance) {
    return ring({{pitch, 0.11, 1},
                 {pitch * 1.59, 0.07, 0.55},
                 {pitch * 2.14, 0.05, 0.4},
                 {pitch * 2.65, 0.035, 0.25}})
        .add(noise(0.08, chance).band(900, 0.8).struck(0.001, 0.014), 0, 0.9);
}

Wave knock(double pitch, double ringing, Chance& chance) {
    return ring({{pitch, ringing, 1},
                 {chance.about(pitch * 1.72), ringing * 0.7, 0.6},
                 {chance.about(pitch * 2.9), ringing * 0.45, 0.45},
                 {chance.about(pitch * 4.6), ringing * 0.3, 0.25}})
        .add(noise(0.03, chance).band(pitch * 3, 0.8).struck(0.0005, 0.004), 0, 1.4);
}

Wave clink(double pitch, double ringing, Chance& chance) {
    std::vector<Mode> modes;
    for (const double ratio : {1.0, 1.37, 1.93, 2.41, 2.98, 3.71, 4.6}) {
        modes.push_back({chance.about(pitch * ratio, 0.04), chance.about(ringing / ratio, 0.3),
                         chance.between(0.35, 0.8) / ratio});
    }
    return ring(modes).add(noise(0.04, chance).band(pitch * 2, 0.7).struck(0.0005, 0.006), 0, 1.2);
}

Wave thud(double pitch, double decay, Chance& chance) {
    // The noise carries it on small loudspeakers, which cannot play the fundamental.
    return glide(decay * 6, [=](double t) { return pitch * (1 + 0.7 * std::exp(-t / 0.015)); })
        .struck(0.002, decay)
        .add(noise(decay * 6, chance).low(pitch * 7).struck(0.002, decay * 0.7), 0, 2.8);
}

Wave swish(double seconds, double from, double to, Chance& chance) {
    return noise(seconds, chance)
        .band([=](double t) { return from * std::pow(to / from, t / seconds); }, 2.2)
        .low(2 * std::max(from, to))
        .times([](double) { return 3; })
        .faded(seconds * 0.4, seconds * 0.6);
}

Wave scatter(double seconds, int pieces, double pitch, Chance& chance) {
    Wave wave;
    for (int piece = 0; piece < pieces; ++piece) {
        const double when = std::pow(chance.between(0, 1), 1.6);
        const double centre = pitch * std::exp2(chance.between(-0.9, 0.9));
        const double decay = chance.between(4, 14) / centre;
        const double gain = chance.between(0.8, 3) * (1 - 0.85 * when);
        wave.add(noise(decay * 6, chance).band(centre, 2.5).struck(0.001, decay), when * seconds,
                 gain);
    }
    return wave;
}

} // namespace cohort::sounds
