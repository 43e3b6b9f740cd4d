#include <algorithm>
#include <array>

#include "game/bots/api/values.hpp"
#include "game/bots/sandbox/sandbox.hpp"

namespace cohort::game {
namespace {

using namespace lua_values;

constexpr std::int32_t kUsualSiteTiles = 20;
constexpr std::int32_t kMostSiteTiles = 60;
constexpr std::int32_t kMostWallRadius = 40;
constexpr std::int32_t kMostWallTiles = 200;
constexpr std::int32_t kUsualPatches = 20;
constexpr int kPatchFields = 8;
constexpr std::int32_t kMostPatches = 1'000;
/// Flat, so that a script which fits its budget on one map fits it on all.
constexpr std::int64_t kStepsPerSurvey = 20'000;

const MapAnalysis& map_analysis_of(lua_State* lua, std::int64_t steps) {
    ThinkContext& context = context_of(lua);
    Sandbox::of(lua).charge(steps + std::ssize(context.view->buildings));
    context.map_analysis.update(*context.view);
    return context.map_analysis;
}

int push_tile_or_nil(lua_State* lua, std::optional<engine::Tile> tile) {
    tile ? push(lua, centre_of(*tile)) : lua_pushnil(lua);
    return 1;
}

std::string_view word_for(engine::Refusal refusal) {
    switch (refusal) {
    case engine::Refusal::Researched:
        return "researched";
    case engine::Refusal::Researching:
        return "researching";
    case engine::Refusal::NeedsAge:
        return "age";
    case engine::Refusal::NeedsTechnology:
        return "technology";
    case engine::Refusal::NeedsBuilding:
        return "building";
    case engine::Refusal::NeedsAgeBuildings:
        return "age_buildings";
    case engine::Refusal::NeedsResources:
        return "resources";
    default:
        return "unavailable";
    }
}

int query_can(lua_State* lua) {
    const engine::View& view = *context_of(lua).view;
    const std::string_view id = luaL_checkstring(lua, 1);
    engine::Refusal refusal = engine::Refusal::Unavailable;
    if (const auto unit = view.rules->units.find(id)) {
        refusal = view.check(unit);
    } else if (const auto building = view.rules->buildings.find(id)) {
        refusal = view.check(building);
    } else if (const auto technology = view.rules->technologies.find(id)) {
        refusal = view.check(technology);
    }
    push(lua, refusal == engine::Refusal::None);
    refusal == engine::Refusal::None ? lua_pushnil(lua) : push(lua, word_for(refusal));
    return 2;
}

int query_fog(lua_State* lua) {
    constexpr std::array<std::string_view, 3> kFogIds{"unexplored", "explored", "visible"};
    const engine::Fog fog = context_of(lua).view->land.fog(tile_of(read_point(lua, 1)));
    push(lua, kFogIds[static_cast<std::size_t>(fog)]);
    return 1;
}

int query_walk(lua_State* lua) {
    const engine::Tile tile = tile_of(read_point(lua, 1));
    const std::optional<std::int32_t> steps = map_analysis_of(lua, 0).walk(tile);
    steps ? push(lua, *steps) : lua_pushnil(lua);
    return 1;
}

int query_waypoint(lua_State* lua) {
    const engine::Tile goal = tile_of(read_point(lua, 1));
    const std::int32_t steps = read_whole(lua, 2, -INT32_MAX, INT32_MAX, INT32_MAX);
    return push_tile_or_nil(lua, map_analysis_of(lua, kStepsPerSurvey).waypoint(goal, steps));
}

int query_frontier(lua_State* lua) {
    const engine::Vec from = read_point(lua, 1);
    const engine::Vec around = lua_isnoneornil(lua, 2) ? from : read_point(lua, 2);
    return push_tile_or_nil(lua, map_analysis_of(lua, kStepsPerSurvey).frontier(from, around));
}

int query_deposits(lua_State* lua) {
    const engine::Resource resource = read_resource(lua, 1);
    const std::size_t most = read_whole(lua, 2, 1, kMostPatches, kUsualPatches);
    const engine::Rules& rules = *context_of(lua).view->rules;
    const std::vector<DepositPatch> patches =
        map_analysis_of(lua, kStepsPerSurvey).deposits(resource);
    lua_newtable(lua);
    for (const DepositPatch& patch : std::span{patches}.first(std::min(most, patches.size()))) {
        lua_createtable(lua, 0, kPatchFields);
        set_position(lua, centre_of(patch.tile));
        set(lua, "kind", rules[patch.kind].id);
        set(lua, "faces", patch.faces);
        set(lua, "amount", patch.amount);
        set(lua, "haul", patch.haul);
        set(lua, "walk", patch.walk);
        append(lua);
    }
    return 1;
}

int query_site(lua_State* lua) {
    SiteQuery query{.kind = read_kind(lua, 1, context_of(lua).view->rules->buildings),
                    .near = read_point(lua, 2),
                    .within_tiles = read_whole(lua, 3, 0, kMostSiteTiles, kUsualSiteTiles)};
    if (!lua_isnoneornil(lua, 4)) {
        query.beside = read_resource(lua, 4);
    }
    constexpr std::int64_t kStepsPerSquareTile = 200;
    const std::int64_t steps = kStepsPerSquareTile * query.within_tiles * query.within_tiles;
    const std::optional<engine::TileRect> site = map_analysis_of(lua, steps).find_site(query);
    site ? push(lua, centre_of(*site)) : lua_pushnil(lua);
    return 1;
}

int query_wall(lua_State* lua) {
    WallQuery query{.around = read_point(lua, 1),
                    .inner_tiles = read_whole(lua, 2, 1, kMostWallRadius - 1)};
    query.outer_tiles = read_whole(lua, 3, query.inner_tiles + 1, kMostWallRadius);
    query.most_tiles = read_whole(lua, 4, 0, kMostWallTiles, kMostWallTiles);
    constexpr std::int64_t kStepsPerSquareTile = 8;
    const std::int64_t steps =
        kStepsPerSquareTile * query.outer_tiles * query.outer_tiles * (query.most_tiles + 2);
    const auto stretches = map_analysis_of(lua, steps).find_wall(query);
    if (!stretches) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    for (const Stretch& stretch : *stretches) {
        lua_newtable(lua);
        for (const engine::Tile tile : stretch) {
            push(lua, centre_of(tile));
            append(lua);
        }
        append(lua);
    }
    return 1;
}

} // namespace

void add_queries(lua_State* lua, ThinkContext& context) {
    add_functions(lua, context,
                  {{"can", query_can},
                   {"fog", query_fog},
                   {"walk", query_walk},
                   {"waypoint", query_waypoint},
                   {"frontier", query_frontier},
                   {"deposits", query_deposits},
                   {"find_site", query_site},
                   {"find_wall", query_wall}});
}

} // namespace cohort::game
