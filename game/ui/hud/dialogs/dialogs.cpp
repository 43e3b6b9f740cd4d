#include "game/ui/hud/dialogs/dialogs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL_scancode.h>
#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/hud/dialogs/players_dialog.hpp"
#include "game/ui/hud/dialogs/tech_tree.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

void draw_speed_row(const Hud& hud) {
    const int speed = hud.status.speed_percent;
    const auto step = [&](const char* sign, bool faster) {
        if (ui::button(sign, {.width = 44, .enabled = next_speed(speed, faster) != speed})) {
            hud.match.set_speed(next_speed(speed, faster));
        }
    };
    step("−", false);
    ImGui::SameLine();
    ui::draw_text(ui::reserve(ImGui::GetContentRegionAvail().x - ui::px(52), ui::px(34)),
                  tr("Game speed ×{:g}", speed / 100.0), {.align = ui::Align::Centre});
    ImGui::SameLine();
    step("+", true);
}

/// The way back to the end screen, for a player who is looking at the map.
bool offer_results(const Hud& hud) {
    const Point size{ui::px(260), ui::px(50)};
    const ui::Panel panel{"results",
                          {std::floor(hud.layout.viewport.centre().x - size.x / 2),
                           hud.layout.viewport.y + ui::px(4), size.x, size.y},
                          {.padding = 10}};
    return ui::button(tr("Scores and graphs"), {.height = 30, .primary = true});
}

} // namespace

int next_speed(int percent, bool faster) {
    constexpr std::array kSpeeds{50, 75, 100, 125, 150, 200, 300, 400};
    if (faster) {
        const auto above = std::ranges::upper_bound(kSpeeds, percent);
        return above == kSpeeds.end() ? percent : *above;
    }
    const auto level = std::ranges::lower_bound(kSpeeds, percent);
    return level == kSpeeds.begin() ? percent : *(level - 1);
}

void Dialogs::confirm_deletion(engine::Command deletion) {
    deletion_ = std::move(deletion);
    page_ = Page::Delete;
}

void Dialogs::ask_to_save(const Hud& hud, bool then_leave) {
    saving_.open(hud, then_leave);
    page_ = Page::Save;
}

void Dialogs::show_graphs() {
    end_screen_.turn_to_graphs();
    page_ = Page::End;
}

bool Dialogs::take_key(const Hud& hud, Chord pressed) {
    if (page_ == Page::Save) {
        return pressed.scancode != SDL_SCANCODE_ESCAPE;
    }
    const bool asking = page_ == Page::Delete || page_ == Page::Resign || page_ == Page::Leave;
    if (asking && pressed.scancode == SDL_SCANCODE_RETURN && !pressed.alt) {
        entered_on_ = page_;
        return true;
    }
    return page_ == Page::Options && editor_.take_key(hud.preferences.keys, pressed);
}

void Dialogs::follow_the_match(const Hud& hud) {
    if (hud.view.outcome.over()) {
        page_ = std::exchange(told_of_end_, true) ? page_ : Page::End;
    } else if (hud.own_seat != engine::kNature && !hud.playing()) {
        page_ = std::exchange(told_of_fall_, true) ? page_ : Page::Fallen;
    }
    // Alone, the menu stops the clock. With others it must not.
    const bool in_menu = page_ == Page::Menu || page_ == Page::Options || page_ == Page::TechTree ||
                         page_ == Page::Save || page_ == Page::Resign || page_ == Page::Leave;
    if (!hud.match.networked() && in_menu != paused_for_menu_ &&
        (!in_menu || !hud.status.paused_by)) {
        paused_for_menu_ = in_menu;
        hud.match.set_paused(in_menu);
    }
}

void Dialogs::draw_menu(const Hud& hud) {
    const ui::Dialog dialog{"menu", tr("Menu"), {.width = 320}};
    const auto entry = [&](const char* text, Page page, const ui::ButtonStyle& style = {}) {
        page_ = ui::button(text, style) ? page : page_;
    };
    entry(tr("Return to the match"), Page::None, {.primary = true});
    if (hud.match.can_save() && ui::button(tr("Save the match"))) {
        ask_to_save(hud, false);
    }
    entry(tr("Settings"), Page::Options);
    entry(tr("Players and tribute"), Page::Players);
    entry(tr("Technology tree"), Page::TechTree);
    if (hud.own_seat != engine::kNature && !hud.view.outcome.over()) {
        draw_speed_row(hud);
        const bool paused = hud.status.paused_by.has_value();
        if (hud.match.networked() &&
            ui::button(paused ? tr("Resume") : tr("Pause ({} left)", hud.status.pauses_left),
                       {.enabled = paused || hud.status.pauses_left > 0})) {
            hud.match.set_paused(!paused);
        }
    }
    ui::rule();
    if (hud.playing()) {
        entry(tr("Resign"), Page::Resign);
    } else if (hud.view.all_seeing) {
        entry(tr("Scores and graphs"), Page::End);
    }
    entry(tr("Leave the match"), Page::Leave);
}

bool Dialogs::ask(const char* title, const char* question, const char* yes, const char* no) {
    const ui::Dialog dialog{"question", title};
    ui::paragraph(question, {.align = ui::Align::Centre});
    ui::gap();
    const bool agreed =
        ui::button(yes, {.width = ui::share_of_row(2), .primary = true}) || entered_on_ == page_;
    ImGui::SameLine();
    if (ui::button(no) || agreed) {
        close();
    }
    return agreed;
}

MatchChoice Dialogs::draw(const Hud& hud, const Alerts& alerts) {
    follow_the_match(hud);
    bool leaves = false;
    switch (page_) {
    case Page::None:
        page_ = hud.view.outcome.over() && offer_results(hud) ? Page::End : page_;
        break;
    case Page::Menu:
        draw_menu(hud);
        break;
    case Page::Options:
        page_ = editor_.draw(settings_) ? Page::Menu : page_;
        break;
    case Page::Players:
        page_ = draw_players_dialog(hud) ? Page::None : page_;
        break;
    case Page::TechTree:
        page_ = draw_tech_tree(hud) ? Page::None : page_;
        break;
    case Page::Save:
        if (const Saving::Choice choice = saving_.draw_dialog(hud);
            choice != Saving::Choice::Stay) {
            leaves = choice == Saving::Choice::Leave;
            close();
        }
        break;
    case Page::Resign:
        if (ask(tr("Resign?"), tr("You lose the match, but may stay and watch."), tr("Resign"),
                tr("Fight on"))) {
            hud.commander.give({.type = engine::CommandType::Resign});
        }
        break;
    case Page::Delete:
        if (ask(tr("Delete?"), tr("Losing this could cost you the match."), tr("Delete"),
                tr("Keep"))) {
            hud.commander.give(deletion_);
        }
        break;
    case Page::Leave:
        leaves =
            !hud.playing() ||
            ask(tr("Leave the match?"),
                hud.match.networked()  ? tr("A caretaker looks after your people until you rejoin.")
                : hud.match.can_save() ? tr("You can continue it later, from the main menu.")
                                       : tr("This match is not saved."),
                tr("Leave"), tr("Stay"));
        break;
    case Page::Fallen:
        // Staying lies where Resign lay, so that a double click does not quit.
        leaves = !ask(tr("You are defeated"), tr("The others fight on. You may stay and watch."),
                      tr("Stay and watch"), tr("Leave")) &&
                 !is_open();
        break;
    case Page::End:
        if (const std::optional<MatchChoice> choice = end_screen_.draw(hud, alerts)) {
            close();
            return *choice;
        }
        break;
    }
    entered_on_ = Page::None;
    saving_.draw_outcome(hud);
    return leaves ? MatchChoice::Leave : MatchChoice::Stay;
}

} // namespace cohort::game
