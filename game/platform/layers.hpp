#pragma once

#include <cstdint>

struct ImDrawData;

// ImGui brings a window to the front only by giving it the keyboard. What the mouse passes through
// needs only to be painted later.

namespace cohort::game {

/// From back to front.
enum class PaintLayer : std::uint8_t { Panels, Notices, Popups };

/// Puts the present ImGui window in that layer, for this frame.
void paint_in(PaintLayer layer);

/// Orders a finished frame's windows by their layers.
void sort_by_layer(ImDrawData& frame);

} // namespace cohort::game
