#pragma once

#include <random>
#include <vector>

#include "engine/commands/command.hpp"
#include "engine/view/view.hpp"
#include "game/audio/cue.hpp"
#include "game/match/frame.hpp"
#include "game/render/drawing/camera.hpp"

namespace cohort::game {

/// Decides what is heard of a match. It reads only the seat's view, so the fog hides sounds too.
class MatchSounds {
public:
    /// What has happened since the last frame, the loudest first. The frame must have a view.
    [[nodiscard]] std::vector<Cue> hear(const Frame& frame, const Camera& camera, float now_s);

private:
    struct Battle {
        engine::Vec place;
        float since_s;
    };

    [[nodiscard]] bool raises_alarm(const engine::View& view, const engine::Event& event,
                                    float now_s);
    [[nodiscard]] bool newly_housed(const engine::View& view);

    engine::Tick tick_ = 0;
    engine::Tick next_housing_warning_ = 0;
    std::vector<Battle> battles_;
    std::minstd_rand chance_;
};

/// What answers the player's giving a command.
[[nodiscard]] Sound sound_of(const engine::Command& command);

/// The ambience of the explored land on screen.
[[nodiscard]] Surroundings surroundings_of(const engine::View& view, const Camera& camera);

} // namespace cohort::game
