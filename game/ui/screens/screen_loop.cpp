#include "game/ui/screens/screen_loop.hpp"

#include <SDL_events.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>

#include "game/base/files/log.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/window.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/theme.hpp"

namespace cohort::game {
namespace {

/// A menu may stay open for hours, and should not warm the room.
constexpr int kMenuFramesPerSecond = 30;
/// So that typing a name or dragging the window's corner is not a write to disk for every frame.
constexpr float kSaveAfterSeconds = 0.5F;
constexpr std::chrono::seconds kUnattendedReadingTime{4};

} // namespace

ScreenLoop::ScreenLoop(Window& window, Art& art, SettingsFile& settings)
    : window_{window}, art_{art}, file_{settings}, applied_{settings.settings()},
      backdrop_{std::in_place, art, nullptr}, untold_{settings.complaints()},
      window_size_{window.size()} {}

ScreenLoop::~ScreenLoop() {
    save_settings();
}

void ScreenLoop::set_scene(const std::shared_ptr<const engine::Rules>& rules) {
    backdrop_.emplace(art_, rules);
}

void ScreenLoop::run(const std::function<bool()>& frame) {
    run_at(Window::kDisplayRate, frame);
}

void ScreenLoop::show(const std::function<bool()>& draw) {
    run_at(kMenuFramesPerSecond, [&] {
        window_.let_rest();
        backdrop_->draw();
        return draw();
    });
}

bool ScreenLoop::ask(const std::function<FormChoice()>& draw) {
    FormChoice choice = FormChoice::Stay;
    show([&] {
        choice = draw();
        return choice != FormChoice::Stay;
    });
    return choice == FormChoice::Proceed && !quitting_;
}

void ScreenLoop::tell(std::string_view title, const std::string& mishap) {
    log_line(fmt::format("{}: {}", title, mishap));
    const auto unread_at = std::chrono::steady_clock::now() + kUnattendedReadingTime;
    show([&] {
        return draw_mishap(title, mishap) ||
               (!audience_ && std::chrono::steady_clock::now() > unread_at);
    });
}

void ScreenLoop::tell_of_settings() {
    if (!untold_.empty()) {
        const std::string lines = fmt::format("{}", fmt::join(untold_, "\n"));
        untold_.clear();
        tell(tr("A problem with your settings"), lines);
    }
}

void ScreenLoop::run_at(int frames_per_second, const std::function<bool()>& frame) {
    window_.set_frame_cap(frames_per_second);
    for (bool done = false; !done && !quitting_;) {
        events_ = window_.begin_frame();
        ui::apply_theme();
        take_input();
        done = frame();
        unsaved_s_ = file_.changed() ? unsaved_s_ + ImGui::GetIO().DeltaTime : 0;
        quitting_ |= window_.close_requested() || interrupted();
        window_.end_frame();

        follow_window();
        apply_settings();
        if (done || unsaved_s_ > kSaveAfterSeconds) {
            save_settings();
        }
        for (const auto& hook : hooks_) {
            hook();
        }
    }
}

void ScreenLoop::take_input() {
    for (const SDL_Event& event : events_) {
        audience_ |= event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
                     (event.type == SDL_MOUSEMOTION && event.motion.xrel != 0);
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
            is_full_screen_key(chord_of(event.key))) {
            const bool full = (SDL_GetWindowFlags(window_.sdl()) & SDL_WINDOW_FULLSCREEN) != 0;
            applied_.window.full_screen = full;
            settings().window.full_screen = !full;
        }
    }
}

void ScreenLoop::follow_window() {
    constexpr Uint32 kNotItsOwnSize =
        SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED;
    // Only a change counts: a size that `--window` gave is for this once.
    if ((SDL_GetWindowFlags(window_.sdl()) & kNotItsOwnSize) == 0 &&
        std::exchange(window_size_, window_.size()) != window_.size()) {
        std::tie(settings().window.width, settings().window.height) = window_size_;
    }
}

void ScreenLoop::apply_settings() {
    const Settings& wanted = settings();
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
        untold_ = {saved.error().message, tr("Your changes last until you quit.")};
    }
}

} // namespace cohort::game
