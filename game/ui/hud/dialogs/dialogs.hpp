#pragma once

#include <optional>

#include "game/ui/hud/common/hud.hpp"
#include "game/ui/hud/common/match_choice.hpp"
#include "game/ui/hud/dialogs/end_screen.hpp"
#include "game/ui/hud/dialogs/saving.hpp"
#include "game/ui/settings/settings_editor.hpp"

namespace cohort::game {

/// The dialog that is open, if any, and the ways from one to another.
class Dialogs {
public:
    enum class Page {
        None,
        Menu,
        Options,
        Players,
        TechTree,
        Save,
        Resign,
        Leave,
        Delete,
        Fallen,
        End
    };

    Dialogs(bool offer_rematch, Settings& settings)
        : settings_{settings}, end_screen_{offer_rematch} {}

    [[nodiscard]] bool is_open() const { return page_ != Page::None; }
    [[nodiscard]] bool shows(Page page) const { return page_ == page; }
    /// Opens the page, or closes it if it is open.
    void toggle(Page page) { page_ = page_ == page ? Page::None : page; }
    void close() { page_ = Page::None; }
    void ask_to_save(const Hud& hud, bool then_leave);
    void show_graphs();
    [[nodiscard]] Saving& saving() { return saving_; }
    void confirm_deletion(engine::Command deletion);
    /// Returns whether the key was wanted here: as a new binding, or to answer a question.
    bool take_key(const Hud& hud, Chord pressed);

    [[nodiscard]] MatchChoice draw(const Hud& hud, const Alerts& alerts);

private:
    void follow_the_match(const Hud& hud);
    void draw_menu(const Hud& hud);
    [[nodiscard]] bool ask(const char* title, const char* question, const char* yes,
                           const char* no);

    Page page_ = Page::None;
    Page entered_on_ = Page::None; ///< The question that Enter has answered in this frame.
    Settings& settings_;
    SettingsEditor editor_;
    EndScreen end_screen_;
    Saving saving_;
    engine::Command deletion_;
    bool paused_for_menu_ = false;
    bool told_of_fall_ = false;
    bool told_of_end_ = false;
};

/// The next game speed up or down from `percent`.
[[nodiscard]] int next_speed(int percent, bool faster);

} // namespace cohort::game
