#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "game/base/errors/result.hpp"
#include "game/platform/geometry.hpp"
#include "game/platform/image.hpp"

union SDL_Event;
struct SDL_Window;

namespace cohort::game {

class WindowProbe;

/// How a window opens.
struct WindowOptions {
    std::string title = "Cohort";
    int width = 1280; ///< In the desktop's units. Zero chooses a size that suits the display.
    int height = 720;
    bool full_screen = false;
    float ui_scale = 0;           ///< Zero follows the window's size: 1 at 1280x720.
    WindowProbe* probe = nullptr; ///< It must outlive the window.
};

/// The game's window, with Dear ImGui set up in it. Everything on screen, the world too, is drawn
/// through ImGui's draw lists between `begin_frame` and `end_frame`. One may be open at a time.
class Window {
public:
    /// For `await_next_frame`.
    static constexpr int kDisplayRate = 0;

    /// Fails without a display, unless SDL_VIDEODRIVER asks for a driver that needs none.
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const WindowOptions& options = {});

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Starts an ImGui frame. Returns the input since the last, which ImGui has seen too. A press
    /// and its release never come in one frame, so the briefest click is seen where it happened.
    /// Events from `SDL_PushEvent` count like real ones.
    std::span<const SDL_Event> begin_frame();

    /// Shows the frame.
    void end_frame();
    /// Sleeps until the next frame is due, at no more than that rate. A minimised window runs at
    /// five frames a second, and draws none of them.
    void await_next_frame(int frames_per_second);

    /// Whether the player closed the window during this frame.
    [[nodiscard]] bool close_requested() const;
    /// Whether there is input that no frame has taken yet.
    [[nodiscard]] bool input_is_waiting() const;
    /// In real pixels, as is everything that is drawn and every event's place.
    [[nodiscard]] Rect area() const;
    /// In the desktop's units, as `WindowOptions` takes it.
    [[nodiscard]] std::pair<int, int> size() const;
    /// Pixels to each of the desktop's units: above 1 where the desktop scales its windows.
    [[nodiscard]] float density() const;
    [[nodiscard]] bool minimised() const;
    [[nodiscard]] bool accelerated() const;
    [[nodiscard]] std::uint64_t frames() const;
    /// Real time that the last frame took, without its sleep.
    [[nodiscard]] float frame_work_ms() const;
    [[nodiscard]] float ui_scale() const;
    [[nodiscard]] SDL_Window* sdl() const;

    /// Says that nothing in this frame needs a quick eye, so that frames may thin out while the
    /// player touches nothing.
    void let_rest();
    /// Makes the fonts anew at this scale times the density, before the next frame, or at the
    /// largest that fits the window. Zero follows the window's size.
    void set_ui_scale(float scale);
    void set_full_screen(bool on);
    void confine_cursor(bool on);

    /// The last frame. Call these after `end_frame` and before the next `begin_frame`.
    [[nodiscard]] Image picture() const;
    [[nodiscard]] Result<> save_screenshot(const std::filesystem::path& path) const;

private:
    struct Parts;
    Window();

    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
