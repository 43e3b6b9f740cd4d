#include "game/audio/voices.hpp"

#include <span>

namespace cohort::game {

double Voices::Voice::strength(double now_s) const {
    if (now_s >= ends_s) {
        return 0;
    }
    const double left = (ends_s - now_s) / (ends_s - began_s);
    return cue.gain * left * left;
}

std::optional<int> Voices::take(const Cue& cue, double seconds, double now_s) {
    // Closer than this, two of a kind are heard as one that is twice as loud.
    constexpr double kLeastGapSeconds = 0.07;
    constexpr double kFarLouder = 6;
    const sounds::SoundKind& kind = kind_of(cue.sound);
    const std::span all{voices_};
    const std::span<Voice> own = kind.bus == sounds::Bus::Orders ? all.first(kForOrders)
                                 : kind.bus == sounds::Bus::Field
                                     ? all.subspan(kForOrders, kForField)
                                     : all.last(kForAlerts);
    const auto weaker = [&](Voice* held, Voice& voice) {
        return held == nullptr || voice.strength(now_s) < held->strength(now_s) ? &voice : held;
    };
    Voice* weakest = nullptr;
    Voice* weakest_alike = nullptr;
    int alike = 0;
    for (Voice& voice : own) {
        weakest = weaker(weakest, voice);
        if (voice.cue.sound == cue.sound && now_s < voice.ends_s) {
            if (now_s < voice.alone_until_s || kind.bus == sounds::Bus::Alerts) {
                return std::nullopt;
            }
            weakest_alike = weaker(weakest_alike, voice);
            ++alike;
        }
    }
    Voice& chosen = *(alike >= kind.voices ? weakest_alike : weakest);
    if (kind.bus == sounds::Bus::Field && cue.gain < kFarLouder * chosen.strength(now_s)) {
        return std::nullopt;
    }
    // Uneven gaps keep a crowd's blows from beating like a clock.
    const double longer_s =
        kind.bus == sounds::Bus::Field ? std::uniform_real_distribution{0.0, 0.17}(chance_) : 0;
    chosen = {cue, now_s, now_s + seconds, now_s + kLeastGapSeconds + longer_s};
    return static_cast<int>(&chosen - voices_.data());
}

} // namespace cohort::game
