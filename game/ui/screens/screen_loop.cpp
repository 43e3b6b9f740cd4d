#include "game/ui/screens/screen_loop.hpp"

#include <chrono>
#include <tuple>

#include <SDL_events.h>
#include <imgui.h>

#include "game/base/files/log.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/window.hpp"
#include "game/ui/widgets/theme.hpp"

namespace cohort::game {
namespace {

/// A menu may stay open for hours, and should not warm the room.
constexpr int kMenuFramesPerSecond = 30;
/// So that typing a name or dragging the window's corner is not a write to disk for every frame.
constexpr float kSaveAfterSeconds = 0.5F;
constexpr std::chrono::milliseconds kClosingCheckEvery{10};

} // namespace

ScreenLoop::ScreenLoop(ScreenContext& context, SettingsFile& file)
    : context_{context}, window_{context.window}, file_{file}, applied_{file.settings()},
      window_size_{window_.size()} {
    context_.settings_problems = file.complaints();
}

ScreenLoop::~ScreenLoop() {
    save_settings();
}

void ScreenLoop::run() {
    for (Step last = step(); last != Step::Finished; last = step()) {
        if (last == Step::Closing) {
            default_job_runner().run_for(kClosingCheckEvery);
        } else {
            window_.await_next_frame(in_menu_ ? kMenuFramesPerSecond : Window::kDisplayRate);
        }
    }
}

ScreenLoop::Step ScreenLoop::step() {
    default_job_runner().step();
    Screen* top = stack_.settle();
    if (top == nullptr) {
        return stack_.empty() ? Step::Finished : Step::Closing;
    }
    run_frame(*top);
    return Step::Drawn;
}

void ScreenLoop::run_frame(Screen& screen) {
    context_.events = window_.begin_frame();
    ui::apply_theme();
    take_input();
    in_menu_ = screen.is_menu();
    if (in_menu_) {
        window_.let_rest();
        context_.backdrop.draw();
    }
    Transition transition = screen.frame();
    const bool moving_on = !transition.stays();
    stack_.request(std::move(transition));
    if (window_.close_requested() || interrupted()) {
        stack_.close_all();
    }
    unsaved_s_ = file_.changed() ? unsaved_s_ + ImGui::GetIO().DeltaTime : 0;
    window_.end_frame();

    follow_window();
    apply_settings();
    if (moving_on || unsaved_s_ > kSaveAfterSeconds) {
        save_settings();
    }
    if (after_frame_) {
        after_frame_();
    }
}

void ScreenLoop::take_input() {
    for (const SDL_Event& event : context_.events) {
        if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
            (event.type == SDL_MOUSEMOTION && event.motion.xrel != 0)) {
            context_.unattended = false;
        }
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
            is_full_screen_key(chord_of(event.key))) {
            const bool full = (SDL_GetWindowFlags(window_.sdl()) & SDL_WINDOW_FULLSCREEN) != 0;
            applied_.window.full_screen = full;
            context_.settings.window.full_screen = !full;
        }
    }
}

void ScreenLoop::follow_window() {
    constexpr Uint32 kNotItsOwnSize =
        SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED;
    // Only a change counts: a size that `--window` gave is for this once.
    if ((SDL_GetWindowFlags(window_.sdl()) & kNotItsOwnSize) == 0 &&
        std::exchange(window_size_, window_.size()) != window_.size()) {
        std::tie(context_.settings.window.width, context_.settings.window.height) = window_size_;
    }
}

void ScreenLoop::apply_settings() {
    const Settings& wanted = context_.settings;
    if (wanted == applied_) {
        return;
    }
    if (wanted.language != applied_.language) {
        std::ignore = set_language(wanted.language);
    }
    if (wanted.window.full_screen != applied_.window.full_screen) {
        window_.set_full_screen(wanted.window.full_screen);
    }
    window_.set_ui_scale(wanted.window.ui_scale);
    applied_ = wanted;
}

void ScreenLoop::save_settings() {
    const Result<> saved = file_.save();
    if (!saved && !std::exchange(saving_failed_, true)) {
        log_line(saved.error().message);
        context_.settings_problems = {saved.error().message,
                                      tr("Your changes last until you quit.")};
    }
}

} // namespace cohort::game
