#pragma once

#include <optional>
#include <string_view>

#include "game/ui/widgets/paint.hpp"

// Each of these is an ImGui window for as long as it lives. Its `id` is a constant of the program,
// never a user's text.

namespace cohort::game::ui {

/// How a panel behaves.
struct PanelStyle {
    Backing backing = Backing::Oak;
    float padding = 12;      ///< In units; see `px`.
    bool takes_mouse = true; ///< If not, clicks go through to whatever lies below.
    bool in_front = false;   ///< Of the other panels; of dialogs too, if it takes no mouse.
};

/// A panel at a fixed place.
class Panel {
public:
    Panel(const char* id, Rect rect, const PanelStyle& style = {});
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();
};

/// Where a dialog stands.
struct DialogStyle {
    float width = 420; ///< In units. The height follows the contents.
    bool modal = true; ///< Dims everything else, and keeps the mouse from it.
    float top = -1;    ///< In units from the top of the window; centred if negative.
    float bottom = -1; ///< Or in units from its bottom.
    float right = -1;  ///< In units from its right edge; centred if negative.
};

/// A titled panel in front of the others. Show one modal dialog at a time.
class Dialog {
public:
    Dialog(const char* id, std::string_view title, const DialogStyle& style = {});
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;
    ~Dialog();
};

/// A hollow of a fixed height in pixels, as wide as its panel, whose contents scroll.
class Scroller {
public:
    Scroller(const char* id, float height_px);
    Scroller(const Scroller&) = delete;
    Scroller& operator=(const Scroller&) = delete;
    ~Scroller();
};

/// A card of explanation. It follows the mouse, or stands on a given corner.
class Tooltip {
public:
    explicit Tooltip(std::optional<Point> bottom_left = {});
    Tooltip(const Tooltip&) = delete;
    Tooltip& operator=(const Tooltip&) = delete;
    ~Tooltip();
};

/// Explains the widget before, while the mouse is on it.
void hint(std::string_view text);

} // namespace cohort::game::ui
