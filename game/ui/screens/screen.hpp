#pragma once

#include <memory>
#include <utility>

namespace cohort::game {

struct Transition;

/// One place that the player can be in: a menu, a form, a lobby, a match. Only the screen on top of
/// the `ScreenStack` is called, and no call may wait or run frames of its own.
class Screen {
public:
    Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    /// A menu is drawn over the town, at a low rate. Any other screen fills the window itself.
    [[nodiscard]] virtual bool is_menu() const { return true; }

    /// When it first comes to the top. Take a port or begin a match here, not in the constructor,
    /// which runs while the screen before is still open.
    [[nodiscard]] virtual Transition start();
    /// Takes this frame's input, and draws.
    [[nodiscard]] virtual Transition frame() = 0;
    /// When the screen above it has closed.
    [[nodiscard]] virtual Transition resume();
    /// Before it is destroyed, also when the program ends, and even if it never started. It is
    /// asked again until it says true; meanwhile the window keeps its last picture.
    [[nodiscard]] virtual bool close() { return true; }
};

/// Where the player goes from the top screen.
struct Transition {
    bool closes = false;           ///< The top screen goes.
    std::unique_ptr<Screen> opens; ///< Then this one comes, unless it is null.

    [[nodiscard]] static Transition stay() { return {}; }
    [[nodiscard]] static Transition pop() { return {true, nullptr}; }
    [[nodiscard]] static Transition push(std::unique_ptr<Screen> next) {
        return {false, std::move(next)};
    }
    [[nodiscard]] static Transition replace(std::unique_ptr<Screen> next) {
        return {true, std::move(next)};
    }

    [[nodiscard]] bool stays() const { return !closes && !opens; }
};

inline Transition Screen::start() {
    return Transition::stay();
}

inline Transition Screen::resume() {
    return Transition::stay();
}

} // namespace cohort::game
