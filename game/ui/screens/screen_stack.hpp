#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "game/ui/screens/screen.hpp"

namespace cohort::game {

/// The open screens, each above the one that it was opened from. A screen outlives those above it,
/// so they may refer to what it owns.
class ScreenStack {
public:
    ScreenStack() = default;
    ScreenStack(const ScreenStack&) = delete;
    ScreenStack& operator=(const ScreenStack&) = delete;
    ~ScreenStack();

    /// For the first screens, before `settle`. Each starts only once it is on top.
    void push(std::unique_ptr<Screen> screen);
    /// Notes what the top screen has asked for. Like `close_all`, it takes effect in `settle`, so
    /// that no screen is destroyed during its own frame.
    void request(Transition transition);
    /// Outranks any request. No screen is started or resumed on the way down.
    void close_all();

    /// Closes, starts and resumes screens until one stays on top, and returns that one. Null if
    /// none is left, or if one needs more time to close.
    [[nodiscard]] Screen* settle();
    [[nodiscard]] bool empty() const { return entries_.empty(); }

private:
    struct MatchEntry {
        enum class State { New, Covered, Shown };

        std::unique_ptr<Screen> screen;
        State state = State::New;
    };

    std::vector<MatchEntry> entries_;
    std::size_t to_close_ = 0;
    std::unique_ptr<Screen> to_open_;
};

} // namespace cohort::game
