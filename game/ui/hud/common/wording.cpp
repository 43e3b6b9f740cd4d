#include "game/ui/hud/common/wording.hpp"

#include <array>

#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

using engine::CommandType;
using engine::Refusal;

OrderWords stance_words(engine::Stance stance) {
    switch (stance) {
    case engine::Stance::Defensive:
        return {"shield", tr("Defensive stance"), tr("Pursue enemies a short way, then return.")};
    case engine::Stance::StandGround:
        return {"stand_ground", tr("Stand ground"),
                tr("Fight whatever comes in reach, without moving.")};
    case engine::Stance::Passive:
        return {"peace", tr("Hold fire"), tr("Never fight unless told to.")};
    default:
        return {"sword", tr("Aggressive stance"), tr("Pursue every enemy in sight.")};
    }
}

OrderWords page_words(engine::BuildPage page) {
    switch (page) {
    case engine::BuildPage::Economy:
        return {"build_economy", tr("Economic buildings"),
                tr("Houses, camps, farms and places of learning.")};
    case engine::BuildPage::Military:
        return {"build_military", tr("Military buildings"),
                tr("Barracks, workshops, towers and walls.")};
    default:
        return {"back", tr("Back"), {}};
    }
}

OrderWords trade_words(const engine::View& view, const engine::Command& trade) {
    const char* goods = name_of(trade.resource);
    const std::int32_t lot = view.rules->market.lot;
    if (trade.type == CommandType::Buy) {
        return {glyph_of(trade.resource), tr("Buy {} {}", lot, goods),
                tr("Each purchase raises the price for everyone. Shift buys five lots.")};
    }
    return {glyph_of(trade.resource),
            tr("Sell {} {} for {} gold", lot, goods,
               selling_price(*view.rules, view.market_prices, view.me, trade.resource)),
            tr("Each sale lowers the price for everyone. Shift sells five lots.")};
}

const engine::Requirements* needs_of(const engine::Rules& rules, const engine::Command& command) {
    if (command.technology) {
        return &rules[command.technology].needs;
    }
    if (command.unit_kind) {
        return &rules[command.unit_kind].needs;
    }
    return command.building_kind ? &rules[command.building_kind].needs : nullptr;
}

/// Where the unit is trained or the technology researched; none for anything else.
engine::BuildingKindId maker_of(const engine::Rules& rules, const engine::Command& command) {
    if (command.technology) {
        return rules[command.technology].researched_at;
    }
    return command.unit_kind ? rules[command.unit_kind].trained_at : engine::BuildingKindId{};
}

std::string shortfall_text(const engine::View& view, const engine::Command& command) {
    const engine::Resources price = price_of(view, command);
    std::string missing;
    for (const engine::Resource resource : engine::kResources) {
        if (const std::int32_t short_by = price[resource] - view.me.stock[resource]; short_by > 0) {
            const std::string part = tr("{} more {}", short_by, name_of(resource));
            missing = missing.empty() ? part : tr("{} and {}", missing, part);
        }
    }
    return missing.empty() ? tr("Not enough resources.") : tr("You need {}.", missing);
}

std::string requirement_text(const engine::View& view, const RefusedCommand& refused) {
    const engine::Rules& rules = *view.rules;
    const engine::Requirements* needs = needs_of(rules, refused.command);
    if (needs == nullptr) {
        return tr("You need a market first.");
    }
    if (refused.refusal == Refusal::NeedsAge) {
        return tr("Reach the {} first.", name_of(rules.age(needs->age)));
    }
    if (refused.refusal == Refusal::NeedsTechnology && needs->technology) {
        return tr("Research {} first.", name_of(rules[needs->technology]));
    }
    const bool has_needed = !needs->building || view.me.count(needs->building) > 0;
    const engine::BuildingKindId maker = maker_of(rules, refused.command);
    const engine::BuildingKindId missing = has_needed && maker ? maker : needs->building;
    if (refused.refusal == Refusal::NeedsBuilding && missing) {
        return tr("Build this first: {}.", name_of(rules[missing]));
    }
    std::string choices;
    for (const engine::BuildingKind& kind : rules.buildings) {
        if (kind.counts_for_age && kind.needs.age == needs->age &&
            view.me.count(rules.buildings.id_of(kind)) == 0) {
            choices += (choices.empty() ? "" : tr(", ")) + std::string{name_of(kind)};
        }
    }
    const std::int32_t wanted =
        refused.command.technology ? rules[refused.command.technology].needs_buildings : 0;
    return tr("Build {} more of these first: {}.",
              wanted - count_age_buildings(rules, view.me, needs->age), choices);
}

const char* misaimed_text(CommandType type) {
    switch (type) {
    case CommandType::Garrison:
        return tr("Choose a friendly building that can shelter them.");
    case CommandType::Repair:
        return tr("Choose a friendly building that is damaged or unfinished.");
    case CommandType::Heal:
        return tr("Choose a wounded friend.");
    default:
        return tr("Choose an enemy.");
    }
}

} // namespace

const char* name_of(const engine::Named& thing) {
    return tr(thing.name.c_str());
}

const char* name_of(engine::Resource resource) {
    return std::array{tr("food"), tr("wood"), tr("gold"), tr("stone")}.at(
        static_cast<std::size_t>(resource));
}

std::string_view glyph_of(engine::Resource resource) {
    return engine::kResourceIds.at(static_cast<std::size_t>(resource));
}

OrderWords order_words(const engine::View& view, const GridButton& button) {
    if (button.press == GridButton::Press::TurnPage) {
        return page_words(button.page);
    }
    switch (button.command.type) {
    case CommandType::Move:
        return {"move", tr("Move"), tr("Walk there, ignoring enemies. Drag to form a line.")};
    case CommandType::AttackMove:
        return {"attack_move", tr("Attack-move"),
                tr("Walk there, fighting every enemy on the way.")};
    case CommandType::Patrol:
        return {"patrol", tr("Patrol"),
                tr("Walk there and back, fighting every enemy on the way.")};
    case CommandType::Attack:
        return {"swords", tr("Attack"), tr("Attack one unit or building.")};
    case CommandType::Heal:
        return {"heart", tr("Heal"), tr("Heal one wounded friend.")};
    case CommandType::Repair:
        return {"repair", tr("Repair"), tr("Mend a building, or help to finish one.")};
    case CommandType::Garrison:
        return {"enter", tr("Garrison"),
                tr("Shelter and heal in a building, and add to its arrows.")};
    case CommandType::Ungarrison:
        return {"leave", tr("Everyone out"), tr("Send those inside to the rally point.")};
    case CommandType::SetStance:
        return stance_words(button.command.stance);
    case CommandType::SetRally:
        return {"flag", tr("Set rally point"),
                tr("New units go there. On a resource, villagers start work at once.")};
    case CommandType::RingBell:
        return {"bell", tr("Ring the town bell"), tr("Villagers nearby run for shelter.")};
    case CommandType::AllClear:
        return {"bell", tr("All clear"), tr("Sheltering villagers go back to their work.")};
    case CommandType::Buy:
    case CommandType::Sell:
        return trade_words(view, button.command);
    case CommandType::Tribute:
        return {"scales", tr("Send tribute"), tr("Give resources to another player, for a fee.")};
    default:
        return {"hand", tr("Stop"), tr("Drop every order.")};
    }
}

engine::Resources price_of(const engine::View& view, const engine::Command& command) {
    const engine::SeatStats& stats = view.stats(view.seat);
    engine::Resources price;
    if (command.technology) {
        price = stats[command.technology].cost;
    } else if (command.unit_kind) {
        price = stats[command.unit_kind].cost;
    } else if (command.building_kind) {
        price = stats[command.building_kind].cost;
    } else if (command.type == CommandType::Buy) {
        price[engine::Resource::Gold] = buying_price(view.market_prices, view.me, command.resource);
    } else if (command.type == CommandType::Sell) {
        price[command.resource] = view.rules->market.lot;
    }
    return price;
}

std::string refusal_text(const engine::View& view, const RefusedCommand& refused) {
    switch (refused.refusal) {
    case Refusal::None:
        return misaimed_text(refused.command.type);
    case Refusal::Researched:
        return tr("Already researched.");
    case Refusal::Researching:
        return tr("Being researched.");
    case Refusal::NeedsAge:
    case Refusal::NeedsTechnology:
    case Refusal::NeedsBuilding:
    case Refusal::NeedsAgeBuildings:
        return requirement_text(view, refused);
    case Refusal::NeedsResources:
        return shortfall_text(view, refused.command);
    case Refusal::QueueFull:
        return tr("The queue is full.");
    case Refusal::NeedsHousing:
        return tr("You need more houses.");
    case Refusal::UnitLimit:
        return tr("You have your full share of {} units.", view.me.unit_limit);
    case Refusal::BuildingLimit:
        return tr("You cannot have any more buildings.");
    case Refusal::OffMap:
        return tr("That is off the map.");
    case Refusal::Unexplored:
        return tr("Explore that ground first.");
    case Refusal::BadGround:
        return tr("Nothing can stand on water or cliffs.");
    case Refusal::DepositInTheWay:
        return tr("Trees, bushes or a mine are in the way.");
    case Refusal::BuildingInTheWay:
        return tr("Another building is in the way.");
    case Refusal::EnemyInTheWay:
        return tr("An enemy is standing there.");
    case Refusal::Treaty:
        return tr("The treaty still holds.");
    case Refusal::NoRoomInside:
        return tr("There is no room inside.");
    case Refusal::NoDropOff:
        return tr("There is nowhere to take that load.");
    default:
        return tr("Not open to your civilisation.");
    }
}

std::string occupation_text(const engine::View& view, const engine::UnitView& unit) {
    switch (unit.order.type) {
    case engine::OrderType::Move:
        return tr("Walking");
    case engine::OrderType::AttackMove:
        return tr("Advancing");
    case engine::OrderType::Patrol:
        return tr("Patrolling");
    case engine::OrderType::Attack:
        return tr("Attacking");
    case engine::OrderType::Heal:
        return tr("Healing");
    case engine::OrderType::Gather:
        return unit.deposit ? tr("Gathering {}", name_of((*view.rules)[unit.deposit].resource))
                            : tr("Gathering");
    case engine::OrderType::Deliver:
        return tr("Delivering");
    case engine::OrderType::Build:
        return tr("Building");
    case engine::OrderType::Repair:
        return tr("Repairing");
    case engine::OrderType::Garrison:
        return tr("Taking shelter");
    default:
        return unit.idle ? tr("Idle") : tr("Fighting");
    }
}

} // namespace cohort::game
