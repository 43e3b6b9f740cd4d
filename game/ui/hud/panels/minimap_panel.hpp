#pragma once

#include <optional>
#include <span>

#include "game/render/minimap.hpp"
#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

class Field;
struct Ping;

/// The minimap in its frame. It takes looks, orders and signals.
class MinimapPanel {
public:
    /// Each button stands for a key, which is returned.
    [[nodiscard]] std::optional<KeyAction> draw(const Hud& hud, Field& field,
                                                std::span<const Ping> pings);

private:
    void take_mouse(const Hud& hud, Field& field);

    Minimap minimap_;
    bool steering_ = false;
};

} // namespace cohort::game
