#include "game/ui/screens/cards/waiting_cards.hpp"

#include <cmath>
#include <string>

#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

void draw_sweep(double seconds) {
    const Rect track = ui::reserve(0, ui::px(10));
    ui::fill(track, ui::kWell);
    const float width = track.width / 5;
    const auto along = static_cast<float>(1 - std::cos(seconds * 2)) / 2;
    ui::fill({track.x + (track.width - width) * along, track.y, width, track.height}, ui::kGold);
    ui::outline(track, ui::kDarkTrim);
}

} // namespace

bool draw_connecting(std::string_view address, std::string_view hold, double waited_seconds) {
    const ui::Dialog dialog{"connecting", tr("Connecting"), {.width = 480}};
    ui::label(address.empty() ? std::string{tr("Looking for the match…")}
                              : tr("Calling {}…", ui::one_line(address)),
              {.align = ui::Align::Centre});
    if (!hold.empty()) {
        ui::paragraph(hold, {.colour = ui::kGold, .align = ui::Align::Centre});
    }
    draw_sweep(waited_seconds);
    ui::label(ui::clock_text(static_cast<int>(waited_seconds)),
              {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre});
    return ui::button(tr("Cancel")) || escape_pressed();
}

bool draw_wait_for_rematch(std::string_view host_name) {
    const ui::Dialog dialog{"rematch", tr("Rematch"), {.width = 480}};
    ui::paragraph(
        tr("{} has not opened the lobby again yet. You will be let in as soon as that happens.",
           ui::one_line(host_name)),
        {.align = ui::Align::Centre});
    ui::gap();
    return ui::button(tr("Leave")) || escape_pressed();
}

} // namespace cohort::game
