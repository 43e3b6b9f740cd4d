#pragma once

#include <array>
#include <optional>
#include <random>

#include "game/audio/cue.hpp"

namespace cohort::game {

/// Decides which sounds get one of the few voices, so that a battle is not a roar. Orders, the
/// field and alerts have voices of their own, and never take each other's.
class Voices {
public:
    static constexpr int kForOrders = 3;
    static constexpr int kForField = 12;
    static constexpr int kForAlerts = 4;
    static constexpr int kCount = kForOrders + kForField + kForAlerts;

    /// The voice that is to play the cue, cutting off what it had. Nothing if the cue is left out.
    [[nodiscard]] std::optional<int> take(const Cue& cue, double seconds, double now_s);

private:
    struct Voice {
        Cue cue;
        double began_s = 0;
        double ends_s = 0;
        double alone_until_s = 0; ///< No other of its kind starts before.

        /// Roughly how loud it still is.
        [[nodiscard]] double strength(double now_s) const;
    };

    std::array<Voice, kCount> voices_{};
    std::minstd_rand chance_;
};

} // namespace cohort::game
