#include "game/ui/hud/viewport/order_marks.hpp"

#include <algorithm>
#include <map>

#include "engine/state/placement.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostRoutes = 12;
constexpr std::size_t kMostLineSpots = 60;

Intent intent_of_order(engine::OrderType type) {
    if (type == engine::OrderType::Move || type == engine::OrderType::Garrison) {
        return Intent::Move;
    }
    const bool hostile = type == engine::OrderType::Attack ||
                         type == engine::OrderType::AttackMove || type == engine::OrderType::Patrol;
    return hostile ? Intent::Attack : Intent::Work;
}

WorldPoint destination(const engine::View& view, engine::Target target, engine::Vec point) {
    return world_point(whereabouts(view, Selection::of(target)).value_or(point));
}

void mark_route(const engine::View& view, const engine::UnitView& unit, Decorations& decorations) {
    Route route{.points = {world_point(unit.position),
                           destination(view, unit.order.target, unit.order.point)},
                .intent = intent_of_order(unit.order.type)};
    for (const engine::Order& order : unit.queued) {
        route.points.push_back(destination(view, order.target, order.point));
    }
    // A group's members each have a place of their own, but one line tells of them all.
    const bool shown = std::ranges::any_of(decorations.routes, [&](const Route& other) {
        constexpr engine::Fixed kSameGoal = engine::Fixed::from_int(6);
        return other.points.size() == route.points.size() &&
               within(world_vec(other.points.back()), world_vec(route.points.back()), kSameGoal);
    });
    if (!shown) {
        decorations.routes.push_back(std::move(route));
    }
}

void mark_range(const engine::Stats& stats, engine::TileRect area, Decorations& decorations) {
    if (stats.armed()) {
        decorations.ranges.push_back(
            {world_point(engine::centre_of(area)),
             stats.range.as<float>() + static_cast<float>(area.width()) / 2});
    }
}

} // namespace

Decorations mark_selection(const engine::View& view, const Selection& selection, bool every_order) {
    Decorations decorations{.selected_units = selection.units,
                            .selected_buildings = selection.buildings};
    if (selection.deposit) {
        decorations.selected_tiles.push_back(*selection.deposit);
    }
    for (const engine::UnitId id : selection.units) {
        const engine::UnitView* unit = view.find(id);
        if (unit != nullptr && unit->order.type != engine::OrderType::Idle &&
            (every_order || !unit->queued.empty()) && decorations.routes.size() < kMostRoutes) {
            mark_route(view, *unit, decorations);
        }
    }
    for (const engine::BuildingId id : selection.buildings) {
        const engine::BuildingView* building = view.find(id);
        if (building == nullptr) {
            continue;
        }
        if (const std::optional<engine::Rally>& rally = building->production.rally) {
            decorations.routes.push_back(
                {.points = {world_point(engine::centre_of(building->area)),
                            destination(view, rally->target, rally->point)},
                 .flag_at_end = true});
        }
        const engine::Stats& stats = view.stats(building->owner)[building->kind];
        if (selection.size() == 1 && (stats.shots > 0 || building->occupied)) {
            mark_range(stats, building->area, decorations);
        }
    }
    return decorations;
}

void mark_waiting(const engine::View& view, std::span<const engine::Command> commands,
                  Decorations& decorations) {
    std::map<engine::Target, Route> routes; // By the first of those commanded.
    for (const engine::Command& command : commands) {
        const Selection commanded{.units = command.units, .buildings = command.buildings};
        const std::optional<Intent> intent = intent_of(command.type);
        const std::optional<engine::Vec> start = whereabouts(view, commanded);
        if (command.type == engine::CommandType::Stop) {
            routes.erase(commanded.first());
        } else if (intent && start) {
            Route& route = routes[commanded.first()];
            if (!command.queued || route.points.empty()) {
                route = {
                    {world_point(*start)}, *intent, command.type == engine::CommandType::SetRally};
            }
            route.points.push_back(world_point(command.point));
        }
    }
    for (auto& [first, route] : routes) {
        decorations.routes.push_back(std::move(route));
    }
}

void mark_plots(const engine::View& view, std::span<const Plot> plots, Decorations& decorations) {
    for (const Plot& plot : plots) {
        const auto area =
            engine::TileRect::square(plot.corner, (*view.rules)[plot.kind].size_tiles);
        decorations.ghosts.push_back(
            {plot.kind, plot.corner, plot.refusal == engine::Refusal::None});
        mark_range(view.stats(view.seat)[plot.kind], area, decorations);
        if (plot.refusal == engine::Refusal::None) {
            continue;
        }
        area.clipped_to(view.land.bounds()).each([&](engine::Tile tile) {
            if (view.building_at(tile) != nullptr ||
                engine::check_plots(
                    *view.rules, engine::TileRect::square(tile, 1), [&](engine::Tile) {
                        return engine::KnownPlot{view.land.ground(tile), view.land.deposit(tile)};
                    }) != engine::Refusal::None) {
                decorations.refused_tiles.push_back(tile);
            }
        });
    }
}

void mark_line(engine::Vec from, engine::Vec to, std::size_t count, Decorations& decorations) {
    const auto gaps =
        static_cast<std::int64_t>(std::clamp<std::size_t>(count, 2, kMostLineSpots)) - 1;
    for (std::int64_t place = 0; place <= gaps; ++place) {
        decorations.spots.push_back(world_point(from + scale_trunc(to - from, place, gaps)));
    }
}

std::optional<Intent> intent_of(engine::CommandType type) {
    using Type = engine::CommandType;
    switch (type) {
    case Type::Move:
    case Type::Garrison:
    case Type::SetRally:
        return Intent::Move;
    case Type::Attack:
    case Type::AttackMove:
    case Type::Patrol:
        return Intent::Attack;
    case Type::Gather:
    case Type::Deliver:
    case Type::Repair:
    case Type::Heal:
        return Intent::Work;
    default:
        return std::nullopt;
    }
}

} // namespace cohort::game
