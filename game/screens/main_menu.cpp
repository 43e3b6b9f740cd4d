#include "game/screens/main_menu.hpp"

#include <imgui.h>

#include "game/screens/forms.hpp"
#include "game/support/text.hpp"
#include "game/support/version.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr Point kMenuSize{340, 462};
constexpr float kMenuMargin = 56;
constexpr float kEntryHeight = 48;

/// It has a panel of its own, so that no entry moves under the mouse when it appears.
bool offer_rejoin() {
    const ui::Dialog dialog{
        "rejoin", tr("Your match goes on"), {.width = 360, .modal = false, .bottom = 40}};
    ui::paragraph(tr("Your seat is waiting for you."), {.align = ui::Align::Centre});
    return ui::button(tr("Rejoin"),
                      {.height = kEntryHeight, .primary = true, .font = Font::Heading});
}

MenuChoice draw_entries(bool solo_first) {
    const float height = ui::px(kMenuSize.y);
    const ui::Panel panel{"main menu",
                          {ui::px(kMenuMargin),
                           std::floor((ImGui::GetIO().DisplaySize.y - height) / 2),
                           ui::px(kMenuSize.x), height},
                          {.padding = 26}};
    ui::label("Cohort", {.font = Font::Title, .colour = ui::kGold, .align = ui::Align::Centre});
    ui::rule();
    ui::gap();
    MenuChoice choice = MenuChoice::Stay;
    const auto entry = [&](MenuChoice leads_to, const char* text, const char* hint) {
        const bool primary = solo_first && leads_to == MenuChoice::SinglePlayer;
        if (ui::button(text, {.height = kEntryHeight, .primary = primary, .font = Font::Heading})) {
            choice = leads_to;
        }
        ui::hint(hint);
        ui::gap(0);
    };
    entry(MenuChoice::SinglePlayer, tr("Single player"), tr("Play against bots."));
    entry(MenuChoice::Host, tr("Host"), tr("Open a lobby for your friends."));
    entry(MenuChoice::Join, tr("Join"), tr("Join a friend, by address or invite code."));
    entry(MenuChoice::Lab, tr("Lockstep lab"),
          tr("Watch several peers keep one world in step, and try to break it."));
    entry(MenuChoice::Quit, tr("Quit"), "");
    ui::label(tr("Version {}", version()),
              {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre});
    return choice;
}

} // namespace

MenuChoice draw_main_menu(bool can_rejoin) {
    const MenuChoice choice = draw_entries(!can_rejoin);
    if (can_rejoin && offer_rejoin()) {
        return MenuChoice::Rejoin;
    }
    if (enter_pressed()) {
        return can_rejoin ? MenuChoice::Rejoin : MenuChoice::SinglePlayer;
    }
    return choice;
}

} // namespace cohort::game
