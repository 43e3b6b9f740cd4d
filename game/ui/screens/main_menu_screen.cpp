#include "game/ui/screens/main_menu_screen.hpp"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <imgui.h>

#include "game/base/files/folders.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "game/online/lobby/rejoin_probe.hpp"
#include "game/records/catalogue.hpp"
#include "game/ui/screens/file_browser_screen.hpp"
#include "game/ui/screens/host_screen.hpp"
#include "game/ui/screens/join_screen.hpp"
#include "game/ui/screens/lab_screen.hpp"
#include "game/ui/screens/lobby_screen.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/screens/settings_screen.hpp"
#include "game/ui/screens/solo_setup_screen.hpp"
#include "game/ui/screens/tutorial_screen.hpp"
#include "game/ui/viewer/file_browser.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr Point kMenuSize{340, 560};
constexpr float kMenuMargin = 56;
constexpr float kEntryHeight = 48;
constexpr float kLesserEntryHeight = 36;

enum class MenuChoice {
    Stay,
    SinglePlayer,
    Tutorial,
    Host,
    Join,
    Rejoin,
    Continue,
    Browse,
    Lab,
    Settings,
    Quit,
};

/// What the main menu offers beyond its usual entries.
struct MenuOffers {
    bool rejoin = false;    ///< A running match still has this player's seat.
    std::string unfinished; ///< A few words on the match that Continue would take up, if any.
    bool newcomer = false;  ///< The tutorial is pointed out.
};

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

class MainMenuScreen final : public Screen {
public:
    MainMenuScreen(ScreenContext& context, Plan usual, OnlineOptions online)
        : context_{context}, settings_{context.settings}, usual_{std::move(usual)},
          online_{std::move(online)}, name_in_settings_{settings_.name} {}

    Transition start() override;
    Transition frame() override;
    Transition resume() override;

private:
    [[nodiscard]] Transition follow(MenuChoice choice);

    ScreenContext& context_;
    Settings& settings_;
    Plan usual_;
    OnlineOptions online_;
    Joining joining_;
    std::string name_in_settings_; ///< When the menu was last on top.
    std::optional<CatalogueEntry> unfinished_;
    MenuOffers offers_;
    std::optional<RejoinProbe> rejoin_probe_; ///< Only while the menu is on top.
};

Transition MainMenuScreen::start() {
    context_.backdrop.show_town(context_.art, usual_.rules);
    return resume();
}

Transition MainMenuScreen::resume() {
    // A name from the command line holds until the player chooses another.
    if (std::exchange(name_in_settings_, settings_.name) != settings_.name) {
        online_.name = settings_.name;
    }
    if (auto problems = make_settings_problems_screen(context_)) {
        return Transition::push(std::move(problems));
    }
    unfinished_ = find_unfinished(data_folder());
    offers_ = {.unfinished = unfinished_ ? summary_of(*unfinished_) : "",
               .newcomer = !settings_.tutorial_done && !settings_.last_solo};
    rejoin_probe_.emplace(online_);
    return Transition::stay();
}

Transition MainMenuScreen::frame() {
    offers_.rejoin = rejoin_probe_->can_rejoin();
    const MenuChoice choice = draw_main_menu(offers_);
    if (choice != MenuChoice::Stay) {
        rejoin_probe_.reset();
        online_.server = settings_.server;
        online_.listed = settings_.listed;
        online_.upnp = settings_.upnp;
    }
    return follow(choice);
}

Transition MainMenuScreen::follow(MenuChoice choice) {
    switch (choice) {
    case MenuChoice::SinglePlayer:
        return Transition::push(make_solo_setup_screen(context_, usual_, online_.name));
    case MenuChoice::Tutorial:
        return Transition::push(make_tutorial_screen(context_, online_.name));
    case MenuChoice::Host:
        return Transition::push(make_host_screen(context_, usual_, online_));
    case MenuChoice::Join:
        return Transition::push(make_join_screen(context_, online_, joining_));
    case MenuChoice::Rejoin: {
        const auto rejoin = [this] { return LobbyJob::join(online_, {.only_rejoin = true}); };
        return Transition::push(make_lobby_screen(context_, {.open = rejoin}));
    }
    case MenuChoice::Continue:
        return Transition::push(
            open_saved_match(context_, unfinished_->path, unfinished_->networked, online_));
    case MenuChoice::Browse:
        return Transition::push(make_file_browser_screen(context_, online_));
    case MenuChoice::Lab:
        return Transition::push(make_lab_screen(context_, usual_.rules));
    case MenuChoice::Settings:
        return Transition::push(make_settings_screen(context_));
    case MenuChoice::Quit:
        return Transition::pop();
    case MenuChoice::Stay:
        break;
    }
    return Transition::stay();
}

} // namespace

std::unique_ptr<Screen> make_main_menu_screen(ScreenContext& context, Plan usual,
                                              OnlineOptions online) {
    return std::make_unique<MainMenuScreen>(context, std::move(usual), std::move(online));
}

} // namespace cohort::game
