#include "game/ui/screens/solo_setup_screen.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <imgui.h>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/seating.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/screens/setup/civilisation_card.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/screens/setup/setup_page.hpp"
#include "game/ui/screens/solo_match_screen.hpp"
#include "game/ui/settings/last_setup.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

void draw_civilisation_chooser(const Plan& plan, SetupRequests& requests) {
    const engine::Rules& rules = *plan.rules;
    const engine::CivilisationId own = plan.setup.seats.front().civilisation;
    const ui::Panel panel{"civilisations", SetupPage::spare_room(), {.padding = 14}};
    std::vector<std::string> titles{civilisation_name(rules, {})};
    for (std::size_t at = 0; at < rules.civilisations.size(); ++at) {
        titles.push_back(civilisation_name(rules, engine::CivilisationId::at(at)));
    }
    if (int tab = own ? own.index + 1 : 0; ui::tabs(titles, tab)) {
        requests.own_seat =
            SeatChoice{.civilisation = tab == 0 ? engine::CivilisationId{}
                                                : engine::CivilisationId::at(tab - 1)};
    }
    const ui::Scroller card{"card", ImGui::GetContentRegionAvail().y};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::px(2)});
    draw_civilisation_card(rules, own);
    ImGui::PopStyleVar();
}

bool has_an_enemy(const engine::MatchSetup& setup) {
    const std::uint8_t team = setup.seats.front().team;
    return std::any_of(
        setup.seats.begin() + 1, setup.seats.end(),
        [&](const engine::SeatSetup& seat) { return team == 0 || seat.team != team; });
}

class SoloSetupScreen final : public Screen {
public:
    SoloSetupScreen(ScreenContext& context, const Plan& usual, const std::string& name);

    Transition frame() override;
    bool close() override;

private:
    /// Changes `plan` as the player asks, but never to one that `check` refuses.
    [[nodiscard]] FormChoice draw(Plan& plan);

    ScreenContext& context_;
    LastSetup usual_;
    Plan plan_;
    SetupPage page_;
    std::string refusal_;
    bool match_started_ = false;
};

SoloSetupScreen::SoloSetupScreen(ScreenContext& context, const Plan& usual, const std::string& name)
    : context_{context}, usual_{remember_setup(usual)}, plan_{usual},
      page_{context.settings.scripts} {
    if (const Settings& settings = context.settings; settings.last_solo) {
        plan_ = recall_setup(usual, *settings.last_solo, settings.scripts);
    }
    plan_.setup.seed = fresh_seed();
    // The language may have changed since the seats were named.
    plan_.setup.seats.front().name = name.empty() ? tr("Player {}", 1) : name;
    rename_bots(plan_.setup);
}

Transition SoloSetupScreen::frame() {
    const FormChoice choice = draw(plan_);
    if (choice != FormChoice::Proceed) {
        return choice == FormChoice::Back ? Transition::pop() : Transition::stay();
    }
    match_started_ = true;
    Plan settled = plan_;
    settle(settled);
    return Transition::replace(make_solo_match_screen(context_, std::move(settled)));
}

bool SoloSetupScreen::close() {
    // One who has only looked is still a newcomer to the main menu.
    const LastSetup chosen = remember_setup(plan_);
    if (match_started_ || context_.settings.last_solo || chosen != usual_) {
        context_.settings.last_solo = chosen;
    }
    return true;
}

FormChoice SoloSetupScreen::draw(Plan& plan) {
    const std::array people{net::Person{.id = net::kHostId, .seat = net::seat_at(1)}};
    const bool escape = !page_.covered() && escape_pressed();
    const bool enter = !page_.covered() && enter_pressed();
    SetupRequests requests = page_.draw(tr("Single player"), {.plan = plan, .people = people});
    draw_civilisation_chooser(plan, requests);
    if (requests.own_seat) {
        grant(plan, people, people.front().seat, *requests.own_seat);
    }
    if (requests.change) {
        Plan changed = plan;
        requests.change(changed.setup);
        const Result<> taken = check(changed).map([&] { plan = std::move(changed); });
        refusal_ = taken ? "" : taken.error().message;
    }

    const bool opposed = has_an_enemy(plan.setup);
    const FormChoice choice = SetupPage::draw_footer(
        {.back = tr("Back"),
         .proceed = tr("Start"),
         .can_proceed = opposed,
         .remark = opposed ? refusal_.c_str() : tr("Add a bot that is not on your team."),
         .alarming = opposed});
    if (escape) {
        return FormChoice::Back;
    }
    return enter && opposed ? FormChoice::Proceed : choice;
}

} // namespace

std::unique_ptr<Screen> make_solo_setup_screen(ScreenContext& context, const Plan& usual,
                                               const std::string& name) {
    return std::make_unique<SoloSetupScreen>(context, usual, name);
}

} // namespace cohort::game
