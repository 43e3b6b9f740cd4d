#include "tests/game/bots/support/story.hpp"

#include <map>

#include <fmt/core.h>

namespace cohort::game {

void tell_story(const engine::World& world, engine::Seat seat) {
    std::map<std::string, std::int32_t> counts;
    for (const engine::Unit& unit : world.units) {
        const engine::DepositKindId work = unit.order.deposit;
        if (unit.owner == seat) {
            ++counts[work ? "@" + (*world.rules)[work].id : world.kind(unit).id];
        }
    }
    for (const engine::Building& building : world.buildings) {
        if (building.owner == seat) {
            ++counts["#" + world.kind(building).id];
        }
    }
    const engine::Player& player = world.players[seat];
    const auto& [food, wood, gold, stone] = player.stock.amounts;
    fmt::print("{:3.0f}m seat {} age {} pop {}/{} stock {}/{}/{}/{} lost {}:",
               minutes_of(world.tick), seat.number, player.advancement.age, player.population,
               player.population_cap(), food, wood, gold, stone, player.tally.units_lost);
    for (const auto& [what, count] : counts) {
        fmt::print(" {} {}", what, count);
    }
    fmt::print("\n");
}

void tell_record(const BotMatch& match, engine::Seat seat, const std::string& who) {
    const BotMatch::Record& record = match.records[seat];
    std::string ages;
    for (const engine::Tick tick : record.ages_reached) {
        ages += fmt::format(" {:.0f}", minutes_of(tick));
    }
    const engine::Tally& tally = match.world.players[seat].tally;
    fmt::print("  {} {:<20} gathered {:5}, lost {:3}, idle {:4.1f}%, most orders/min {:3}, "
               "first raid {:4.1f}, ages{} {}\n",
               match.won(seat) ? '*' : ' ', who, tally.gathered.total(), tally.units_lost,
               record.idle_percent(), record.most_orders_in_a_minute,
               minutes_of(record.first_struck), ages, record.fault);
}

} // namespace cohort::game
