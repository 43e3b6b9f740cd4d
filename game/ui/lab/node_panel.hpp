#pragma once

#include "game/render/world_painter.hpp"
#include "game/ui/lab/lab.hpp"
#include "game/ui/overlay/net_overlay.hpp"
#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// One peer's column in the lab: its turn and hash, its world, and what can be done to it.
class NodePanel {
public:
    NodePanel(Art& art, net::Seat seat);

    /// What the player did with the panel.
    struct Outcome {
        bool ordered = false;
        bool toggled_overlay = false;
    };

    /// Fills the rest of the ImGui window.
    Outcome draw(Lab& lab, const Wording& wording, float frame_ms, bool overlay_open);
    void draw_overlay(const Lab& lab, Rect room);

private:
    bool draw_world(Lab& lab, const Wording& wording, float height);

    net::Seat seat_;
    Camera camera_;
    WorldPainter painter_;
    NetOverlay overlay_;
    std::optional<OrderMarker> marker_;
};

} // namespace cohort::game
