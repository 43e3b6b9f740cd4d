#pragma once

#include <functional>
#include <optional>
#include <span>

#include "game/content/settings/settings_file.hpp"
#include "game/ui/screens/backdrop.hpp"

union SDL_Event;

namespace cohort::game {

class Window;
enum class FormChoice;

/// Runs the window's frames for whichever screen is up, and does what is due in all of them: it
/// puts changed settings into effect, saves them, and notices that the program should end.
class ScreenLoop {
public:
    /// All three must outlive it.
    ScreenLoop(Window& window, Art& art, SettingsFile& settings);
    ScreenLoop(const ScreenLoop&) = delete;
    ScreenLoop& operator=(const ScreenLoop&) = delete;
    ~ScreenLoop();

    [[nodiscard]] Window& window() const { return window_; }
    [[nodiscard]] Art& art() const { return art_; }
    [[nodiscard]] Settings& settings() const { return file_.settings(); }
    /// The input of the present frame.
    [[nodiscard]] std::span<const SDL_Event> events() const { return events_; }
    /// The window was closed, or the program interrupted. No more frames are run.
    [[nodiscard]] bool quitting() const { return quitting_; }

    /// Brings the town behind the menus to life. Until then the ground there is plain.
    void set_scene(const std::shared_ptr<const engine::Rules>& rules);
    /// For a command that a script may have given: until a key or a button has been pressed,
    /// `tell` gives up waiting after a few seconds.
    void doubt_audience() { audience_ = false; }
    /// Is called after every frame.
    void after_each_frame(std::function<void()> hook) { hooks_.push_back(std::move(hook)); }

    /// Calls `frame` at the display's rate until it returns true. It draws the whole window.
    void run(const std::function<bool()>& frame);
    /// Likewise for a menu, which is drawn over the town, at a lower rate.
    void show(const std::function<bool()>& draw);
    /// Whether the player went on from a form, rather than back.
    [[nodiscard]] bool ask(const std::function<FormChoice()>& draw);
    /// Logs what went wrong, and shows it until it has been read. Each line is a paragraph.
    void tell(std::string_view title, const std::string& mishap);
    /// Tells of what was wrong with the settings' file, when it was read or last written.
    void tell_of_settings();

private:
    void run_at(int frames_per_second, const std::function<bool()>& frame);
    void take_input();
    void follow_window();
    void apply_settings();
    void save_settings();

    Window& window_;
    Art& art_;
    SettingsFile& file_;
    Settings applied_;
    std::optional<Backdrop> backdrop_;
    std::span<const SDL_Event> events_;
    std::vector<std::function<void()>> hooks_;
    std::vector<std::string> untold_;
    std::pair<int, int> window_size_;
    float unsaved_s_ = 0;
    bool saving_failed_ = false;
    bool audience_ = true;
    bool quitting_ = false;
};

} // namespace cohort::game
