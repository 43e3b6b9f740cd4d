#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "game/bots/api/values.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {
namespace {

using namespace lua_values;
using engine::Command;
using engine::CommandType;

constexpr std::array<std::string_view, 4> kStanceIds{"aggressive", "defensive", "stand_ground",
                                                     "passive"};
constexpr std::int32_t kMostLots = 100;

void add_subject(lua_State* lua, int index, Command& command) {
    constexpr std::int64_t kStepsPerSubject = 20;
    Sandbox::of(lua).charge(kStepsPerSubject);
    const engine::Target subject = read_target(lua, index);
    luaL_argcheck(lua, bool{subject}, 1, "expected a unit or building, its id, or a list of them");
    // What has died since the script noted it is left out, as the engine would.
    const engine::View& view = *context_of(lua).view;
    if (view.find(subject.unit) != nullptr) {
        command.units.push_back(subject.unit);
    } else if (view.find(subject.building) != nullptr) {
        command.buildings.push_back(subject.building);
    }
}

template <class Id>
void sort_without_repeats(std::vector<Id>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

/// A command for whatever the first argument names.
Command command_for_subjects(lua_State* lua, CommandType type) {
    Command command{.type = type};
    if (!lua_istable(lua, 1) || read_target(lua, 1)) {
        add_subject(lua, 1, command);
        return command;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, "orders");
    if (lua_rawequal(lua, 1, -1) != 0) {
        luaL_error(lua, "give orders with a dot, not a colon: orders.move(...)");
    }
    lua_pop(lua, 1);
    for (lua_Integer place = 1; lua_rawgeti(lua, 1, place) != LUA_TNIL; ++place) {
        add_subject(lua, -1, command);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    sort_without_repeats(command.units);
    sort_without_repeats(command.buildings);
    return command;
}

/// Tells the script whether an order is taken, and counts it if so.
bool take_order(lua_State* lua, const Command& command) {
    std::size_t& given = context_of(lua).orders_given;
    const bool needs_nobody = command.type >= CommandType::AllClear;
    const bool taken = given < kMaxOrdersPerThink &&
                       (needs_nobody || !command.units.empty() || !command.buildings.empty());
    given += taken ? 1 : 0;
    push(lua, taken);
    return taken;
}

int give(lua_State* lua, Command command) {
    if (take_order(lua, command)) {
        context_of(lua).commands.push_back(std::move(command));
    }
    return 1;
}

template <CommandType kType>
int order_plain(lua_State* lua) {
    return give(lua, kType >= CommandType::AllClear ? Command{.type = kType}
                                                    : command_for_subjects(lua, kType));
}

/// What an order's second argument is.
enum class Aim : std::uint8_t { Point, Target, Either };

template <CommandType kType, Aim kAim>
int order_aimed(lua_State* lua) {
    Command command = command_for_subjects(lua, kType);
    if (kAim != Aim::Target) {
        command.point = read_point(lua, 2);
    }
    if (kAim != Aim::Point) {
        command.target = read_target(lua, 2);
        luaL_argexpected(lua, kAim == Aim::Either || command.target, 2, "unit or building");
    }
    command.queued = lua_toboolean(lua, 3) != 0;
    return give(lua, std::move(command));
}

int order_build(lua_State* lua) {
    ThinkContext& context = context_of(lua);
    Command command = command_for_subjects(lua, CommandType::Build);
    command.building_kind = read_kind(lua, 2, context.view->rules->buildings);
    const std::int32_t size = (*context.view->rules)[command.building_kind].size_tiles;
    const engine::Fixed inset = engine::kHalfTile * (size - 1);
    const engine::Tile corner = tile_of(read_point(lua, 3) - engine::Vec{inset, inset});
    command.point = centre_of(engine::Tile{std::max(corner.x, 0), std::max(corner.y, 0)});
    if (!lua_isnoneornil(lua, 4)) {
        command.line_end = read_point(lua, 4);
    }
    context.map_analysis.reserve(engine::TileRect::square(corner, size));
    return give(lua, std::move(command));
}

int order_stance(lua_State* lua) {
    Command command = command_for_subjects(lua, CommandType::SetStance);
    command.stance = static_cast<engine::Stance>(read_choice(lua, 2, kStanceIds));
    return give(lua, std::move(command));
}

int order_train(lua_State* lua) {
    Command command = command_for_subjects(lua, CommandType::Train);
    command.unit_kind = read_kind(lua, 2, context_of(lua).view->rules->units);
    command.amount = read_whole(lua, 3, 1, engine::limits::kQueue, 1);
    return give(lua, std::move(command));
}

int order_research(lua_State* lua) {
    Command command = command_for_subjects(lua, CommandType::Research);
    command.technology = read_kind(lua, 2, context_of(lua).view->rules->technologies);
    return give(lua, std::move(command));
}

/// Cancels the job that the script saw at `place` or, if it has cancelled that one, the next.
/// Nothing if it saw no such job.
std::optional<Command> cancel_seen_job(ThinkContext& context, engine::BuildingId building,
                                       std::size_t place) {
    const std::vector<engine::Job>& seen = context.view->find(building)->production.queue;
    while (place < seen.size() && !context.cancelled.emplace(building, place).second) {
        ++place;
    }
    if (place >= seen.size()) {
        return std::nullopt;
    }
    std::vector<engine::Job> from_there{seen[place]};
    for (std::size_t later = place + 1; later < seen.size(); ++later) {
        if (!context.cancelled.contains({building, later})) {
            from_there.push_back(seen[later]);
        }
    }
    return engine::cancel_command(building, from_there, 0);
}

int order_cancel(lua_State* lua) {
    ThinkContext& context = context_of(lua);
    Command unseen = command_for_subjects(lua, CommandType::Cancel);
    unseen.amount = read_whole(lua, 2, 1, engine::limits::kQueue, 1) - 1;
    if (!take_order(lua, unseen)) {
        return 1;
    }
    std::vector<Command> cancels;
    for (const engine::BuildingId building : std::exchange(unseen.buildings, {})) {
        if (auto cancel = cancel_seen_job(context, building, unseen.amount)) {
            cancels.push_back(std::move(*cancel));
        } else {
            unseen.buildings.push_back(building);
        }
    }
    // They name jobs by the queue as it was seen, so they go ahead of whatever lengthens it.
    context.commands.insert(std::ranges::find(context.commands, CommandType::Train, &Command::type),
                            cancels.begin(), cancels.end());
    if (!unseen.buildings.empty()) {
        context.commands.push_back(std::move(unseen));
    }
    return 1;
}

template <CommandType kType>
int order_trade(lua_State* lua) {
    return give(lua, {.type = kType,
                      .resource = read_resource(lua, 1),
                      .amount = read_whole(lua, 2, 1, kMostLots, 1)});
}

int order_tribute(lua_State* lua) {
    const engine::Seat recipient{
        static_cast<std::uint8_t>(read_whole(lua, 1, 1, engine::kMaxSeats))};
    return give(lua, {.type = CommandType::Tribute,
                      .resource = read_resource(lua, 2),
                      .recipient = recipient,
                      .amount = read_whole(lua, 3, 1, engine::limits::kAmount)});
}

int order_flare(lua_State* lua) {
    return give(lua, {.type = CommandType::Flare, .point = read_point(lua, 1)});
}

} // namespace

void push_orders(lua_State* lua, ThinkContext& context) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "orders") != 0) {
        return;
    }
    add_functions(lua, context,
                  {{"move", order_aimed<CommandType::Move, Aim::Point>},
                   {"attack_move", order_aimed<CommandType::AttackMove, Aim::Point>},
                   {"patrol", order_aimed<CommandType::Patrol, Aim::Point>},
                   {"attack", order_aimed<CommandType::Attack, Aim::Target>},
                   {"heal", order_aimed<CommandType::Heal, Aim::Target>},
                   {"gather", order_aimed<CommandType::Gather, Aim::Either>},
                   {"deliver", order_aimed<CommandType::Deliver, Aim::Target>},
                   {"build", order_build},
                   {"repair", order_aimed<CommandType::Repair, Aim::Target>},
                   {"garrison", order_aimed<CommandType::Garrison, Aim::Target>},
                   {"ungarrison", order_plain<CommandType::Ungarrison>},
                   {"stop", order_plain<CommandType::Stop>},
                   {"stance", order_stance},
                   {"delete", order_plain<CommandType::Delete>},
                   {"train", order_train},
                   {"research", order_research},
                   {"cancel", order_cancel},
                   {"rally", order_aimed<CommandType::SetRally, Aim::Either>},
                   {"ring_bell", order_plain<CommandType::RingBell>},
                   {"all_clear", order_plain<CommandType::AllClear>},
                   {"buy", order_trade<CommandType::Buy>},
                   {"sell", order_trade<CommandType::Sell>},
                   {"tribute", order_tribute},
                   {"flare", order_flare},
                   {"resign", order_plain<CommandType::Resign>}});
}

} // namespace cohort::game
