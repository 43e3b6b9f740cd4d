#pragma once

#include <string>

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// The line in which the player types to everyone, or to allies.
class ChatBox {
public:
    void open(bool allies_only);
    void close() { open_ = false; }
    void change_audience() { allies_only_ = !allies_only_; }
    [[nodiscard]] bool is_open() const { return open_; }

    void draw(const Hud& hud);

private:
    bool open_ = false;
    bool allies_only_ = false;
    std::string text_;
};

} // namespace cohort::game
