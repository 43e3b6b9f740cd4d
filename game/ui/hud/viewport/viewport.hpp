#pragma once

#include <optional>
#include <vector>

#include "game/render/world_painter.hpp"
#include "game/ui/hud/viewport/pointer.hpp"
#include "game/ui/hud/viewport/scrolling.hpp"
#include "game/ui/widgets/cursors.hpp"

namespace cohort::game {

struct Frame;

/// The world on screen, and all that the mouse does in it.
class Viewport {
public:
    explicit Viewport(Art& art) : painter_{art} {}

    void take(const Hud& hud, const SDL_Event& event);
    void key(const Hud& hud, KeyAction action, Held held) { scrolling_.key(hud, action, held); }
    /// Shows at once that a command was given, though its turn is yet to come.
    void acknowledge(const engine::Command& command);
    /// Scrolls, unless a dialog is open, and draws.
    void draw(const Hud& hud, const Frame& frame, bool dialog_open);

    [[nodiscard]] Bookmarks& bookmarks() { return scrolling_.bookmarks(); }

    /// Makes the next click, here or on the minimap, a signal to allies.
    void set_signalling(bool on) { signalling_ = on; }
    [[nodiscard]] bool signalling() const { return signalling_; }
    void signal(const Hud& hud, engine::Vec place);

private:
    void preview(const Hud& hud, Point mouse, Decorations& decorations);
    [[nodiscard]] std::string_view cursor_glyph(const Hud& hud, const Spot& spot) const;

    WorldPainter painter_;
    Pointer pointer_{painter_};
    Scrolling scrolling_;
    ui::Cursors cursors_;
    std::vector<OrderMarker> markers_;
    bool signalling_ = false;
};

} // namespace cohort::game
