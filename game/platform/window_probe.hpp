#pragma once

#include <string_view>

#include "game/platform/geometry.hpp"

namespace cohort::game {

class Window;

/// What a picture of the world shows in rough form, because its frame had done its share of work.
struct StandIns {
    int sprites = 0;       ///< Stretched from another zoom.
    int ground_chunks = 0; ///< Sketched, or out of date.
};

/// A test's hook, given in `WindowOptions`, that reads the window frame by frame. With one, frames
/// never wait, and each counts as a sixtieth of a second.
class WindowProbe {
public:
    /// How a caption appears.
    enum class Caption {
        Whole,
        Shortened, ///< It ends in an ellipsis.
        Unwritten, ///< The name of a widget that has no text of its own.
    };

    WindowProbe() = default;
    WindowProbe(const WindowProbe&) = delete;
    WindowProbe& operator=(const WindowProbe&) = delete;
    virtual ~WindowProbe() = default;

    /// If not, the frame is laid out and can be clicked on, but as in a minimised window it is
    /// never coloured in.
    [[nodiscard]] virtual bool wants_pixels() const = 0;
    virtual void read(std::string_view text, Rect place, Caption caption) = 0;
    /// Once for each picture of a world in the frame.
    virtual void see_stand_ins(StandIns /*stand_ins*/) {}
    virtual void frame_ended(Window& /*window*/) {}
};

/// Widgets call this with what they show, and where. It tells the window's probe, if there is one.
void note_caption(std::string_view text, Rect place,
                  WindowProbe::Caption caption = WindowProbe::Caption::Whole);

} // namespace cohort::game
