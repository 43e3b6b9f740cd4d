#pragma once

#include <string_view>

#include "game/platform/geometry.hpp"

namespace cohort::game {

class Window;
struct Frame;
struct Hud;

/// Something in this process that reads the window frame by frame and works it in a player's place.
/// While one exists, frames never wait, and each counts as a sixtieth of a second.
class Onlooker {
public:
    /// How a caption appears.
    enum class Caption {
        Whole,
        Shortened, ///< It ends in an ellipsis.
        Unwritten, ///< The name of a widget that has no text of its own.
    };

    Onlooker() { present_ = this; }
    Onlooker(const Onlooker&) = delete;
    Onlooker& operator=(const Onlooker&) = delete;
    virtual ~Onlooker() { present_ = nullptr; }

    /// Null when a person plays.
    [[nodiscard]] static Onlooker* present() { return present_; }

    /// Widgets call this with what they show, and where.
    static void note(std::string_view text, Rect place, Caption caption = Caption::Whole) {
        if (present_ != nullptr) {
            present_->read(text, place, caption);
        }
    }

    /// If not, the frame is laid out and can be clicked on, but is never coloured in.
    [[nodiscard]] virtual bool wants_pixels() const = 0;
    virtual void read(std::string_view text, Rect place, Caption caption) = 0;
    /// What these refer to stays good until the next frame begins; they themselves do not.
    virtual void see_match(const Hud& hud, const Frame& frame) = 0;
    virtual void frame_ended(Window& window) = 0;

private:
    static inline Onlooker* present_ = nullptr;
};

} // namespace cohort::game
