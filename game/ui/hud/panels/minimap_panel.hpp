#pragma once

#include <optional>
#include <span>

#include "game/render/minimap.hpp"
#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

class Viewport;
struct Ping;

/// The minimap in its frame. It takes looks, orders and signals.
class MinimapPanel {
public:
    /// Each button stands for a key, which is returned.
    [[nodiscard]] std::optional<KeyAction> draw(const Hud& hud, Viewport& viewport,
                                                std::span<const Ping> pings);

private:
    void take_mouse(const Hud& hud, Viewport& viewport);

    Minimap minimap_;
    bool steering_ = false;
};

} // namespace cohort::game
