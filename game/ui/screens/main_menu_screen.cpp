#include "game/ui/screens/main_menu_screen.hpp"

#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr Point kMenuSize{340, 560};
constexpr float kMenuMargin = 56;
constexpr float kEntryHeight = 48;
constexpr float kLesserEntryHeight = 36;

/// It has a panel of its own, so that no entry moves under the mouse when it appears.
bool offer_on_a_card(const char* title, std::string_view text, const char* button) {
    const ui::Dialog dialog{
        "offer",
        title,
        {.width = 380, .modal = false, .bottom = kMenuMargin, .right = kMenuMargin}};
    ui::paragraph(text, {.align = ui::Align::Centre});
    return ui::button(button, {.height = kEntryHeight, .primary = true, .font = Font::Heading});
}

MenuChoice draw_offer(const MenuOffers& offers) {
    if (offers.rejoin) {
        return offer_on_a_card(tr("Your match goes on"), tr("Your seat is waiting for you."),
                               tr("Rejoin"))
                   ? MenuChoice::Rejoin
                   : MenuChoice::Stay;
    }
    if (!offers.unfinished.empty()) {
        return offer_on_a_card(tr("Your last match"), offers.unfinished, tr("Continue"))
                   ? MenuChoice::Continue
                   : MenuChoice::Stay;
    }
    return offers.newcomer && offer_on_a_card(tr("New to Cohort?"),
                                              tr("Ten minutes will teach you all that you need."),
                                              tr("Learn to play"))
               ? MenuChoice::Tutorial
               : MenuChoice::Stay;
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
    MenuChoice choice = MenuChoice::Stay;
    ui::ButtonStyle style{.height = kEntryHeight, .primary = solo_first, .font = Font::Heading};
    const auto entry = [&](MenuChoice leads_to, const char* text, const char* hint) {
        choice = ui::button(text, style) ? leads_to : choice;
        ui::hint(hint);
        style.primary = false;
    };
    entry(MenuChoice::SinglePlayer, tr("Single player"), tr("Play against bots."));
    entry(MenuChoice::Host, tr_in("verb", "Host"), tr("Open a lobby for your friends."));
    entry(MenuChoice::Join, tr("Join"), tr("Join a friend, by address or invite code."));
    ui::rule();
    style = {.height = kLesserEntryHeight};
    entry(MenuChoice::Tutorial, tr("Tutorial"),
          tr("Ten minutes will teach you all that you need."));
    entry(MenuChoice::Browse, tr("Saves and replays"),
          tr("Every match is recorded. Watch one, play on from it, or host it again."));
    entry(MenuChoice::Lab, tr("Lockstep lab"),
          tr("Watch several peers keep one world in step, and try to break it."));
    entry(MenuChoice::Settings, tr("Settings"), "");
    ui::rule();
    entry(MenuChoice::Quit, tr("Quit"), "");
    ui::label(tr("Version {}", version()),
              {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre});
    return choice;
}

} // namespace

MenuChoice draw_main_menu(const MenuOffers& offers) {
    const MenuChoice choice = draw_entries(!offers.rejoin);
    if (const MenuChoice offered = draw_offer(offers); offered != MenuChoice::Stay) {
        return offered;
    }
    if (enter_pressed()) {
        return offers.rejoin ? MenuChoice::Rejoin : MenuChoice::SinglePlayer;
    }
    return choice;
}

} // namespace cohort::game
