#include "assets/sounds/wave.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "assets/sounds/sound.hpp"

namespace cohort::sounds {
namespace {

double time_of(std::size_t sample) {
    return static_cast<double>(sample) / kSampleRate;
}

enum class Pass { Low, Band, High };

/// A state-variable filter, which stays stable while its pitch moves.
void filter(Wave& wave, Pass pass, const Curve& pitch, double sharpness) {
    constexpr std::size_t kRetuneSamples = 16;
    const double damping = 1 / sharpness;
    double step = 0;
    double band_state = 0;
    double low_state = 0;
    for (std::size_t i = 0; i < wave.samples.size(); ++i) {
        if (i % kRetuneSamples == 0) {
            step = std::tan(kTurn / 2 * std::clamp(pitch(time_of(i)) / kSampleRate, 0.0005, 0.45));
        }
        const double high = (wave.samples[i] - (damping + step) * band_state - low_state) /
                            (1 + step * (damping + step));
        const double band = step * high + band_state;
        const double low = step * band + low_state;
        band_state = band + step * high;
        low_state = low + step * band;
        wave.samples[i] = static_cast<float>(pass == Pass::Low    ? low
                                             : pass == Pass::High ? high
                                                                  : band * damping);
    }
}

class Delay {
public:
    explicit Delay(std::size_t length) : line_(length) {}

    [[nodiscard]] float out() const { return line_[at_]; }
    void in(float sample) {
        line_[at_] = sample;
        at_ = at_ + 1 == line_.size() ? 0 : at_ + 1;
    }

private:
    std::vector<float> line_;
    std::size_t at_ = 0;
};

/// Eight delays of unrelated lengths that feed one another, and lose their treble as they go.
class Hall {
public:
    explicit Hall(double decay) {
        for (const std::size_t length : {701U, 857U, 1013U, 1193U, 1361U, 1559U, 1783U, 1999U}) {
            keep_.at(delays_.size()) = std::pow(0.001, time_of(length) / decay);
            delays_.emplace_back(length);
        }
    }

    /// The left and right echoes.
    std::array<float, 2> answer(float sample) {
        for (Delay& diffuser : diffusers_) {
            const float held = diffuser.out();
            const float fed = sample + 0.6F * held;
            diffuser.in(fed);
            sample = held - 0.6F * fed;
        }
        std::array<float, 2> echoes{};
        float sum = 0;
        for (std::size_t i = 0; i < kDelays; ++i) {
            dull_[i] += 0.7F * (delays_[i].out() * keep_[i] - dull_[i]);
            sum += dull_[i];
            echoes[i % 2] += (i / 2 % 2 == 0 ? 0.35F : -0.35F) * dull_[i];
        }
        for (std::size_t i = 0; i < kDelays; ++i) {
            delays_[i].in(dull_[(i + 3) % kDelays] - sum * 2 / kDelays + sample);
        }
        return echoes;
    }

private:
    static constexpr std::size_t kDelays = 8;

    std::array<Delay, 3> diffusers_{Delay{113}, Delay{179}, Delay{283}};
    std::vector<Delay> delays_;
    std::array<float, kDelays> keep_{};
    std::array<float, kDelays> dull_{};
};

} // namespace

double Chance::between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(engine_()) / std::mt19937::max());
}

std::size_t samples_in(double seconds) {
    return static_cast<std::size_t>(std::max(0.0, seconds) * kSampleRate);
}

double Wave::seconds() const {
    return time_of(samples.size());
}

Wave& Wave::add(const Wave& other, double at, double gain) {
    const std::size_t first = samples_in(at);
    samples.resize(std::max(samples.size(), first + other.samples.size()));
    for (std::size_t i = 0; i < other.samples.size(); ++i) {
        samples[first + i] += other.samples[i] * static_cast<float>(gain);
    }
    return *this;
}

Wave& Wave::times(const Curve& gain) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] *= static_cast<float>(gain(time_of(i)));
    }
    return *this;
}

Wave& Wave::struck(double attack, double decay) {
    return times([=](double t) { return std::exp(-std::max(0.0, t - attack) / decay); })
        .faded(attack, seconds() / 5);
}

Wave& Wave::faded(double in, double out) {
    const auto ramp = [&](auto sample, double length) {
        const std::size_t count = std::min(samples_in(length), samples.size());
        for (std::size_t i = 0; i < count; ++i, ++sample) {
            const float share = static_cast<float>(i) / static_cast<float>(count);
            *sample *= share * share * (3 - 2 * share);
        }
    };
    ramp(samples.begin(), in);
    ramp(samples.rbegin(), out);
    return *this;
}

Wave& Wave::low(double cutoff) {
    filter(*this, Pass::Low, [=](double) { return cutoff; }, 0.7);
    return *this;
}

Wave& Wave::high(double cutoff) {
    filter(*this, Pass::High, [=](double) { return cutoff; }, 0.7);
    return *this;
}

Wave& Wave::band(const Curve& centre, double sharpness) {
    filter(*this, Pass::Band, centre, sharpness);
    return *this;
}

Wave& Wave::band(double centre, double sharpness) {
    return band([=](double) { return centre; }, sharpness);
}

Wave& Wave::looped(double overlap) {
    const std::size_t count = samples_in(overlap);
    const std::size_t length = samples.size() - count;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = kTurn / 4 * static_cast<double>(i) / static_cast<double>(count);
        samples[i] = static_cast<float>(samples[i] * std::sin(angle) +
                                        samples[length + i] * std::cos(angle));
    }
    samples.resize(length);
    return *this;
}

Wave silence(double seconds) {
    return {std::vector<float>(samples_in(seconds))};
}

Wave noise(double seconds, Chance& chance) {
    Wave wave = silence(seconds);
    std::ranges::generate(wave.samples, [&] { return static_cast<float>(chance.between(-1, 1)); });
    return wave;
}

Wave glide(double seconds, const Curve& pitch) {
    Wave wave = silence(seconds);
    double phase = 0;
    for (std::size_t i = 0; i < wave.samples.size(); ++i) {
        wave.samples[i] = static_cast<float>(std::sin(phase));
        phase += kTurn * pitch(time_of(i)) / kSampleRate;
    }
    return wave;
}

Wave ring(const std::vector<Mode>& modes) {
    constexpr double kDecaysToSilence = 7;
    Wave wave;
    for (const Mode& mode : modes) {
        if (mode.pitch > 0.45 * kSampleRate) {
            continue;
        }
        const std::size_t count = samples_in(mode.decay * kDecaysToSilence);
        wave.samples.resize(std::max(wave.samples.size(), count));
        // A damped sine, each sample from the two before.
        const double angle = kTurn * mode.pitch / kSampleRate;
        const double keep = std::exp(-1 / (mode.decay * kSampleRate));
        const double swing = 2 * keep * std::cos(angle);
        double now = 0;
        double next = mode.gain * keep * std::sin(angle);
        for (std::size_t i = 0; i < count; ++i) {
            wave.samples[i] += static_cast<float>(now);
            now = std::exchange(next, swing * next - keep * keep * now);
        }
    }
    return wave;
}

void Recording::add(const Wave& wave, double at, double gain, double pan) {
    const double angle = (pan + 1) * kTurn / 8;
    left.add(wave, at, gain * std::cos(angle));
    right.add(wave, at, gain * std::sin(angle));
}

Recording in_hall(Recording dry, double decay, double wet) {
    if (dry.right.samples.empty()) {
        dry.right = dry.left;
    }
    const std::size_t length = dry.left.samples.size() + samples_in(decay);
    dry.left.samples.resize(length);
    dry.right.samples.resize(length);
    Hall hall{decay};
    // Without this floor the echoes sink into denormal numbers, which are very slow.
    constexpr float kFloor = 1e-12F;
    for (std::size_t i = 0; i < length; ++i) {
        float& left = dry.left.samples[i];
        float& right = dry.right.samples[i];
        const auto echoes = hall.answer((left + right) / 2 + kFloor);
        left += static_cast<float>(wet) * echoes[0];
        right += static_cast<float>(wet) * echoes[1];
    }
    return dry;
}

} // namespace cohort::sounds
