#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "game/content/settings/settings_file.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/screens/screen_stack.hpp"

namespace cohort::game {

/// The program's one loop. It runs a frame of whichever screen is on top, and does what is due in
/// all of them: it steps the jobs, puts changed settings into effect and saves them, and notices
/// that the program should end.
class ScreenLoop {
public:
    /// What a step came to.
    enum class Step {
        Drawn,
        Closing,  ///< A screen needs more time to close, so no frame was drawn.
        Finished, ///< No screen is left.
    };

    /// Both must outlive it. The context's settings are the file's.
    ScreenLoop(ScreenContext& context, SettingsFile& file);
    ScreenLoop(const ScreenLoop&) = delete;
    ScreenLoop& operator=(const ScreenLoop&) = delete;
    ~ScreenLoop();

    /// Before the first step. The last that is pushed is the first that is shown.
    void push(std::unique_ptr<Screen> screen) { stack_.push(std::move(screen)); }
    void after_each_frame(std::function<void()> call) { after_frame_ = std::move(call); }

    /// At most one frame, with no sleep: for a platform that has a main loop of its own.
    Step step();
    /// Steps, and sleeps between the steps, until no screen is left.
    void run();

private:
    void run_frame(Screen& screen);
    void take_input();
    void follow_window();
    void apply_settings();
    void save_settings();

    ScreenContext& context_;
    Window& window_;
    SettingsFile& file_;
    Settings applied_;
    ScreenStack stack_;
    std::function<void()> after_frame_;
    std::pair<int, int> window_size_;
    float unsaved_s_ = 0;
    bool saving_failed_ = false;
    bool in_menu_ = false; ///< In the last frame.
};

} // namespace cohort::game
