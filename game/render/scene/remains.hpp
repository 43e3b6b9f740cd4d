#pragma once

#include <deque>

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// What the world has forgotten but the picture keeps for a while: the dying, the dead, rubble and
/// dust.
class Remains {
public:
    static constexpr double kCorpseSeconds = 24;
    static constexpr double kRubbleSeconds = 60;
    static constexpr std::size_t kMostRemains = 600;

    /// Takes in the frame's events, and lets old remains go.
    void follow(const Scene& scene);
    void add_to(const Scene& scene) const;

    /// Whether a hunted animal is still falling, so that its carcass should not show yet.
    [[nodiscard]] bool animal_falls_near(WorldPoint place) const;

private:
    /// A clip that plays once, rests on its last frame and fades away.
    struct Remnant {
        Pose pose;
        WorldPoint place;
        double since_seconds = 0;
        double lasts_seconds = 0;
        Layer layer = Layer::Standing; ///< While it plays; then it lies flat.
        bool animal = false;
    };

    void take(const Scene& scene, const engine::Event& event);
    void raise_dust(const Scene& scene, WorldPoint place, double delay_seconds);

    std::deque<Remnant> remains_;
    std::vector<WorldPoint> falling_animals_;
    engine::Tick heard_tick_ = -1;
};

} // namespace cohort::game
