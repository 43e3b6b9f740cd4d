#include "engine/economy/market.hpp"

#include "engine/economy/purchasing.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::int32_t kMaxLots = 100;

/// `direction` is 1 to buy and -1 to sell. False if the seat cannot pay.
bool trade_lot(World& world, Player& player, Resource resource, std::int32_t direction) {
    const MarketRules& market = world.rules->market;
    Resources& prices = world.course.market_prices;
    const std::int32_t goods = direction * market.lot;
    const std::int32_t gold = direction > 0 ? -buying_price(prices, player, resource)
                                            : selling_price(*world.rules, prices, player, resource);
    if (player.stock[resource] + goods < 0 || player.stock[Resource::Gold] + gold < 0) {
        return false;
    }
    credit(player, &Tally::traded, resource, goods);
    credit(player, &Tally::traded, Resource::Gold, gold);
    prices[resource] = std::clamp(prices[resource] + direction * market.price_step,
                                  market.min_price, market.max_price);
    return true;
}

} // namespace

Refusal trade(World& world, Seat seat, Resource resource, std::int32_t lots, Events& events) {
    Player& player = world.players[seat];
    if (resource == Resource::Gold || lots == 0) {
        return Refusal::Unavailable;
    }
    if (!has_market(*world.rules, player)) {
        return Refusal::NeedsBuilding;
    }
    const std::int32_t direction = lots > 0 ? 1 : -1;
    std::int32_t traded = 0;
    while (traded != std::clamp(lots, -kMaxLots, kMaxLots) &&
           trade_lot(world, player, resource, direction)) {
        traded += direction;
    }
    if (traded == 0) {
        return Refusal::NeedsResources;
    }
    events.push_back({.type = EventType::Traded,
                      .seat = seat,
                      .position = player.home,
                      .resource = resource,
                      .amount = traded * world.rules->market.lot});
    return Refusal::None;
}

Refusal send_tribute(World& world, Seat from, Seat to, Resource resource, std::int32_t amount,
                     Events& events) {
    Player& sender = world.players[from];
    if (!to.well_formed() || to == from || !world.players[to].playing() || amount <= 0) {
        return Refusal::Unavailable;
    }
    if (!has_market(*world.rules, sender)) {
        return Refusal::NeedsBuilding;
    }
    const std::int64_t affordable =
        std::int64_t{sender.stock[resource]} * 100 / (100 + sender.stats->tribute_fee_percent);
    const auto sent = static_cast<std::int32_t>(std::min<std::int64_t>(amount, affordable));
    if (sent == 0) {
        return Refusal::NeedsResources;
    }
    debit(sender, &Tally::sent, resource, tribute_cost(sender, sent));
    credit(world.players[to], &Tally::received, resource, sent);
    events.push_back({.type = EventType::Tribute,
                      .seat = from,
                      .other = to,
                      .resource = resource,
                      .amount = sent});
    return Refusal::None;
}

} // namespace cohort::engine
