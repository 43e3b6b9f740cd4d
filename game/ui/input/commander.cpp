#include "game/ui/input/commander.hpp"

#include <algorithm>
#include <utility>

#include "game/ui/input/context.hpp"
#include "game/ui/input/placement.hpp"

namespace cohort::game {
namespace {

constexpr int kBatchWithShift = 5;

/// Garrisoned units stay in their groups, but cannot be selected.
Selection on_the_map(const engine::View& view, Selection selection) {
    forget_the_lost(view, selection);
    std::erase_if(selection.units, [&](engine::UnitId id) { return bool{view.find(id)->inside}; });
    return selection;
}

bool is_precious(const engine::View& view, const engine::Command& deletion) {
    return std::ranges::any_of(deletion.buildings,
                               [&](engine::BuildingId id) {
                                   const engine::BuildingView& building = *view.find(id);
                                   const engine::BuildingKind& kind = (*view.rules)[building.kind];
                                   return building.finished() && (kind.vital || kind.wonder);
                               }) ||
           std::ranges::any_of(deletion.units, [&](engine::UnitId id) {
               return view.find(id)->kind == view.rules->victory.king;
           });
}

} // namespace

bool Commander::in_command(const engine::View& view) const {
    return view.seat == own_ && obeys(view, selection_);
}

void Commander::see(const engine::View& view, engine::Seat own) {
    own_ = own;
    selection_ = on_the_map(view, std::move(selection_));
    for (Selection& group : groups_) {
        forget_the_lost(view, group);
    }
    if (!in_command(view)) {
        aim_.reset();
        page_ = engine::BuildPage::None;
    }
}

void Commander::select(Selection selection) {
    selection_ = std::move(selection);
    aim_.reset();
    page_ = engine::BuildPage::None;
}

void Commander::pick(const engine::View& view, const Selection& picked, Held held) {
    if (!held.shift && !held.ctrl) {
        select(picked);
    } else if (picked.size() == 1 && selection_.contains(picked.first())) {
        select(without(selection_, picked));
    } else {
        select(joined(view, selection_, picked));
    }
}

void Commander::order(const engine::View& view, const Spot& spot,
                      std::optional<engine::Vec> line_end, Held held) {
    if (!in_command(view)) {
        return;
    }
    const bool lines_up = line_end && !selection_.units.empty();
    for (engine::Command& command :
         orders_for(view, selection_, lines_up ? Spot{spot.point} : spot, held.alt)) {
        command.queued = held.shift;
        if (command.type == engine::CommandType::Move) {
            command.line_end = line_end;
            command.type = held.ctrl ? engine::CommandType::AttackMove : command.type;
        }
        give(std::move(command));
    }
}

void Commander::confirm_aim(const engine::View& view, const Spot& spot,
                            std::optional<engine::Vec> line_end, Held held) {
    if (!aim_) {
        return;
    }
    if (aim_->type == engine::CommandType::Build) {
        place(view, spot.point, line_end, held);
        return;
    }
    engine::Command command = *aim_;
    command.buildings = selection_.buildings;
    command.queued = held.shift;
    if (command.type == engine::CommandType::Attack && !spot.target) {
        command.type = engine::CommandType::AttackMove;
    }
    for (const engine::UnitId id : selection_.units) {
        if (can_do(view, *view.find(id), command.type, spot)) {
            command.units.push_back(id);
        }
    }
    if (command.units.empty() && command.buildings.empty()) {
        requests_.refused = {command};
        return;
    }
    point_at(view, command, spot);
    command.line_end = marches(command.type) ? line_end : std::nullopt;
    give(std::move(command));
    finish_aim(held);
}

void Commander::place(const engine::View& view, engine::Vec point,
                      std::optional<engine::Vec> line_end, Held held) {
    const std::vector<Plot> plots = plan_plots(view, aim_->building_kind, point, line_end);
    if (const engine::Refusal refusal = verdict_on(plots); refusal != engine::Refusal::None) {
        requests_.refused = {*aim_, refusal};
        return;
    }
    engine::Command command = *aim_;
    command.point = engine::centre_of(plots.front().corner);
    if (plots.size() > 1) {
        command.line_end = engine::centre_of(plots.back().corner);
    }
    bool gathering = false;
    for (const engine::UnitId id : selection_.units) {
        if (const engine::UnitView& unit = *view.find(id); is_worker(view, unit)) {
            command.units.push_back(id);
            gathering = gathering || unit.order.type == engine::OrderType::Gather;
        }
    }
    // Gathering never ends, so the first of a row of buildings must not wait for it. The last of
    // the row waits its turn, though Shift has been let go.
    command.queued = aim_used_ || (held.shift && !gathering);
    give(std::move(command));
    finish_aim(held);
}

void Commander::finish_aim(Held held) {
    aim_used_ = true;
    if (!held.shift) {
        aim_.reset();
        page_ = engine::BuildPage::None;
    }
}

void Commander::address(engine::Command command) {
    command.units = selection_.units;
    command.buildings = selection_.buildings;
    give(std::move(command));
}

void Commander::press(const engine::View& view, int slot, Held held) {
    std::optional<GridButton> button = grid(view).at(slot);
    if (!button) {
        return;
    }
    if (held.alt && button->command.type == engine::CommandType::Train) {
        toggle_repeat(view, slot);
        return;
    }
    if (button->refusal != engine::Refusal::None) {
        requests_.refused = {button->command, button->refusal};
        return;
    }
    aim_.reset();
    aim_used_ = false;
    if (button->press == GridButton::Press::TurnPage) {
        page_ = button->page;
    } else if (button->press == GridButton::Press::Aim) {
        aim_ = button->command;
    } else if (button->command.type == engine::CommandType::Tribute) {
        requests_.tribute = true;
    } else {
        button->command.amount = held.shift ? kBatchWithShift : 1;
        button->command.queued = held.shift && !selection_.units.empty();
        address(button->command);
    }
}

void Commander::toggle_repeat(const engine::View& view, int slot) {
    const std::optional<GridButton> button = grid(view).at(slot);
    if (!button || button->command.type != engine::CommandType::Train) {
        return;
    }
    if (button->refusal != engine::Refusal::None &&
        button->refusal != engine::Refusal::NeedsResources) {
        requests_.refused = {button->command, button->refusal};
        return;
    }
    address({.type = engine::CommandType::Repeat,
             .unit_kind = button->active ? engine::UnitKindId{} : button->command.unit_kind});
}

void Commander::key(const engine::View& view, KeyAction action, Held held, bool again) {
    if (const auto slot = number_in(action, KeyAction::Grid, kGridSlots)) {
        press(view, *slot, held);
    } else if (const auto number = number_in(action, KeyAction::Group, kGroups)) {
        use_group(view, *number, held, again);
    } else if (const auto kind = number_in(action, KeyAction::GoTo, kGoToKeys)) {
        go_to(view, buildings_of(view, view.rules->buildings.find(go_to_building(*kind))),
              held.shift);
    } else if (action == KeyAction::Home) {
        requests_.look_at =
            view.seat == engine::kNature ? std::nullopt : std::optional{view.me.home};
        go_to(view, buildings_of(view, view.rules->start.building), held.shift);
    } else if (action == KeyAction::IdleVillager) {
        go_to(view, idle_workers(view), held.shift);
    } else if (action == KeyAction::IdleSoldier) {
        go_to(view, soldiers(view, true), held.shift);
    } else if (action == KeyAction::Army) {
        select(soldiers(view, false));
        requests_.look_at = again ? whereabouts(view, selection_) : std::nullopt;
    } else if (action == KeyAction::ShowSelection) {
        requests_.look_at = whereabouts(view, selection_);
    } else if (action == KeyAction::NextKind && !selection_.buildings.empty()) {
        // The grid is that of the first.
        const Selection shown = alike(view, selection_.first(), selection_);
        Selection turned = without(selection_, shown);
        turned.buildings.insert(turned.buildings.end(), shown.buildings.begin(),
                                shown.buildings.end());
        select(std::move(turned));
    } else if (action == KeyAction::Delete) {
        delete_selected(view, held.shift);
    }
}

void Commander::use_group(const engine::View& view, int number, Held held, bool again) {
    Selection& group = groups_.at(number);
    if (held.ctrl) {
        if (selection_.empty() || in_command(view)) {
            group = held.shift ? joined(view, group, selection_) : selection_;
        }
        return;
    }
    const Selection members = on_the_map(view, group);
    if (!members.empty()) {
        select(held.shift ? joined(view, selection_, members) : members);
    }
    if (again) {
        requests_.look_at = whereabouts(view, group);
    }
}

void Commander::go_to(const engine::View& view, const Selection& among, bool all) {
    if (!among.empty()) {
        select(all ? among : next_of(among, selection_.first()));
        requests_.look_at = whereabouts(view, selection_);
    }
}

void Commander::delete_selected(const engine::View& view, bool all) {
    if (!in_command(view)) {
        return;
    }
    const Selection doomed = all ? selection_ : Selection::of(selection_.first());
    engine::Command command{
        .type = engine::CommandType::Delete, .units = doomed.units, .buildings = doomed.buildings};
    if (is_precious(view, command)) {
        requests_.to_confirm = std::move(command);
        return;
    }
    give(std::move(command));
    // The next press must find the next one, though the turn has not run yet.
    select(without(selection_, doomed));
}

bool Commander::cancel() {
    if (aim_) {
        aim_.reset();
    } else if (page_ != engine::BuildPage::None) {
        page_ = engine::BuildPage::None;
    } else if (!selection_.empty()) {
        selection_ = {};
    } else {
        return false;
    }
    return true;
}

CommandGrid Commander::grid(const engine::View& view) const {
    return in_command(view) ? command_grid(view, selection_, page_) : CommandGrid{};
}

void Commander::set_group(const engine::View& view, int number, Selection members) {
    const auto foreign = [&](engine::Target id) { return owner_of(view, id) != own_; };
    std::erase_if(members.units, foreign);
    // A selection holds units or buildings, never both.
    std::erase_if(members.buildings,
                  [&](engine::BuildingId id) { return foreign(id) || !members.units.empty(); });
    forget_the_lost(view, members);
    groups_.at(number) = std::move(members);
}

PlayerRequests Commander::take_requests() {
    return std::exchange(requests_, {});
}

} // namespace cohort::game
