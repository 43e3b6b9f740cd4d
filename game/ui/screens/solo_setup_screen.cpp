#include "game/ui/screens/solo_setup_screen.hpp"

#include <algorithm>

#include <imgui.h>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/seating.hpp"
#include "game/ui/screens/setup/civilisation_card.hpp"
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

} // namespace

FormChoice SoloScreen::draw(Plan& plan) {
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

} // namespace cohort::game
