#include "game/screens/join_form.hpp"

#include <cmath>

#include <imgui.h>

#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

/// A pasted code often brings spaces with it.
void trim_spaces(std::string& text) {
    text.erase(0, text.find_first_not_of(" \t"));
    text.erase(text.find_last_not_of(" \t") + 1);
}

void draw_sweep(double seconds) {
    const Rect track = ui::reserve(0, ui::px(10));
    ui::fill(track, ui::kWell);
    const float width = track.width / 5;
    const auto along = static_cast<float>(1 - std::cos(seconds * 2)) / 2;
    ui::fill({track.x + (track.width - width) * along, track.y, width, track.height}, ui::kGold);
    ui::outline(track, ui::kDarkTrim);
}

} // namespace

FormChoice JoinForm::draw(Visitor& visitor, Joining& joining) {
    const ui::Dialog dialog{"join form", tr("Join a match"), {.width = 560}};
    bool entered = false;
    name_field(visitor.name, entered);
    ui::caption(tr("Host"), kFormCaptionWidth);
    // A dialog spends its first frame unseen, being measured.
    const bool focus = !ImGui::IsWindowAppearing() && std::exchange(focus_target_, false);
    entered |=
        ui::text_field("target", joining.target,
                       {.placeholder = tr("An invite code, or an address"), .take_focus = focus});
    password_field(visitor.password, tr("If the match has one"), entered);
    ui::caption("", kFormCaptionWidth);
    ui::checkbox(tr("Only watch"), joining.spectate);
    ui::paragraph(problem_, {.colour = ui::kBad});

    const FormChoice choice = form_buttons(tr("Join"), entered);
    if (choice != FormChoice::Proceed) {
        return choice;
    }
    trim_spaces(joining.target);
    const Result<> legible = joining.target.empty()
                                 ? Result<>{fail(tr("give the host's invite code or address"))}
                                 : check_target(joining.target);
    if (legible) {
        return choice;
    }
    problem_ = as_sentence(legible.error().message);
    focus_target_ = true;
    return FormChoice::Stay;
}

bool draw_connecting(std::string_view address, double waited_seconds) {
    const ui::Dialog dialog{"connecting", tr("Connecting"), {.width = 480}};
    ui::label(address.empty() ? std::string{tr("Looking for the match…")}
                              : tr("Calling {}…", ui::one_line(address)),
              {.align = ui::Align::Centre});
    draw_sweep(waited_seconds);
    ui::label(ui::clock_text(static_cast<int>(waited_seconds)),
              {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre});
    return ui::button(tr("Cancel")) || escape_pressed();
}

} // namespace cohort::game
