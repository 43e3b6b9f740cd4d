#include "engine/economy/purchasing.hpp"

#include "engine/rules/rules.hpp"
#include "engine/state/player.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

Refusal check_requirements(const Player& player, const Requirements& needs) {
    const Advancement& reached = player.advancement;
    if (needs.civilisation && needs.civilisation != reached.civilisation) {
        return Refusal::Unavailable;
    }
    if (reached.age < needs.age) {
        return Refusal::NeedsAge;
    }
    if (needs.technology && !reached.researched.contains(needs.technology)) {
        return Refusal::NeedsTechnology;
    }
    if (needs.building && player.count(needs.building) == 0) {
        return Refusal::NeedsBuilding;
    }
    return Refusal::None;
}

Refusal check_purchase(const Player& player, const Requirements& needs, const Resources& cost) {
    const Refusal refusal = check_requirements(player, needs);
    return refusal == Refusal::None && !player.stock.covers(cost) ? Refusal::NeedsResources
                                                                  : refusal;
}

} // namespace

Refusal check_purchase(const Rules& rules, const Player& player, UnitKindId kind) {
    if (!rules.units.contains(kind) || !rules[kind].trained_at) {
        return Refusal::Unavailable;
    }
    return check_purchase(player, rules[kind].needs, (*player.stats)[kind].cost);
}

Refusal check_purchase(const Rules& rules, const Player& player, BuildingKindId kind) {
    if (!rules.buildings.contains(kind) || rules[kind].page == BuildPage::None) {
        return Refusal::Unavailable;
    }
    return check_purchase(player, rules[kind].needs, (*player.stats)[kind].cost);
}

Refusal check_purchase(const Rules& rules, const Player& player, TechnologyId technology) {
    if (!rules.technologies.contains(technology)) {
        return Refusal::Unavailable;
    }
    if (player.advancement.researched.contains(technology)) {
        return Refusal::Researched;
    }
    if (player.researching.contains(technology)) {
        return Refusal::Researching;
    }
    const Technology& wanted = rules[technology];
    if (check_requirements(player, wanted.needs) == Refusal::None &&
        count_age_buildings(rules, player, wanted.needs.age) < wanted.needs_buildings) {
        return Refusal::NeedsAgeBuildings;
    }
    return check_purchase(player, wanted.needs, (*player.stats)[technology].cost);
}

std::int32_t count_age_buildings(const Rules& rules, const Player& player, Age age) {
    return static_cast<std::int32_t>(
        std::ranges::count_if(rules.buildings, [&](const BuildingKind& kind) {
            return kind.counts_for_age && kind.needs.age == age &&
                   player.count(rules.buildings.id_of(kind)) > 0;
        }));
}

bool has_market(const Rules& rules, const Player& player) {
    return std::ranges::any_of(rules.buildings, [&](const BuildingKind& kind) {
        return kind.market && player.count(rules.buildings.id_of(kind)) > 0;
    });
}

std::int32_t buying_price(const Resources& prices, const Player& player, Resource resource) {
    return static_cast<std::int32_t>(
        div_ceil(std::int64_t{prices[resource]} * (100 + player.stats->market_fee_percent), 100));
}

std::int32_t selling_price(const Rules& rules, const Resources& prices, const Player& player,
                           Resource resource) {
    // The price falls before the sale, or buying a lot and selling it back could make a profit.
    const std::int64_t price =
        std::max(prices[resource] - rules.market.price_step, rules.market.min_price);
    return static_cast<std::int32_t>(price * (100 - player.stats->market_fee_percent) / 100);
}

std::int32_t tribute_cost(const Player& player, std::int32_t amount) {
    return static_cast<std::int32_t>(
        div_ceil(std::int64_t{amount} * (100 + player.stats->tribute_fee_percent), 100));
}

} // namespace cohort::engine
