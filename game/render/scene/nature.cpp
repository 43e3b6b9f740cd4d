#include "game/render/scene/nature.hpp"

#include <algorithm>

#include "game/render/drawing/noise.hpp"
#include "game/render/ground/ground_fields.hpp"
#include "game/render/ground/terrain.hpp"
#include "game/render/scene/remains.hpp"

namespace cohort::game {
namespace {

constexpr float kTreeHeightPx = 150;
constexpr float kTreeHalfWidthPx = 56;
constexpr float kTreeJitterTiles = 0.44f;
// The tree's variants are broadleaves, then pines.
constexpr unsigned kBroadleaves = 6;
constexpr unsigned kPines = 3;

std::uint8_t bits_of(engine::Ground ground) {
    constexpr std::array<std::uint8_t, 5> kBits{0, kDirtBit, kSandBit, kWaterBit, kRockBit};
    return kBits[static_cast<std::size_t>(ground)];
}

WorldPoint tree_place(engine::Tile tile) {
    const WorldPoint centre = world_point(engine::centre_of(tile));
    return {centre.x + (chance(tile.x, tile.y, 1) - 0.5f) * kTreeJitterTiles,
            centre.y + (chance(tile.x, tile.y, 2) - 0.5f) * kTreeJitterTiles};
}

/// Pines grow in stands.
unsigned tree_variant(engine::Tile tile) {
    const float stand = Noise::tables().swell(static_cast<float>(tile.x) * 0.13f,
                                              static_cast<float>(tile.y) * 0.13f);
    const bool pine = chance(tile.x, tile.y, 3) < 0.12f + 0.7f * ramp(0.48f, 0.68f, stand);
    const unsigned roll = scatter(tile.x, tile.y, 4);
    return pine ? kBroadleaves + roll % kPines : roll % kBroadleaves;
}

void add_deposit(const Scene& scene, engine::Tile tile, engine::DepositKindId kind) {
    const DepositLook& look = scene.models[kind];
    const engine::DepositKind& rules = (*scene.view.rules)[kind];
    const int amount = scene.view.land.amount(*scene.view.rules, tile);
    const WorldPoint place = look.tree ? tree_place(tile) : world_point(engine::centre_of(tile));
    Figure figure{
        .place = place, .style = {.light = scene.fog.at(place)}, .subject = {.deposit = tile}};
    if (!look.tree) {
        constexpr int kUsualCarcass = 140;
        const double left =
            static_cast<double>(amount) / (rules.amount > 0 ? rules.amount : kUsualCarcass);
        figure.depth_bias = rules.blocks ? 0 : -1;
        scene.add({look.idle, scatter(tile.x, tile.y), frame_at(look.idle, 1 - left)}, figure);
    } else if (amount < rules.amount && look.felled != nullptr) {
        scene.add({look.felled, scatter(tile.x, tile.y)}, figure);
    } else {
        figure.style.hides = true;
        scene.add({look.idle, tree_variant(tile)}, figure);
    }
}

/// Rocks stand higher the further they are from open ground, so that a mass of them is a mountain.
void add_cliff(const Scene& scene, ClipRef clip, engine::Tile tile) {
    constexpr int kTiers = 4;
    constexpr float kTierPx = 13;
    const engine::Grid<engine::Ground>& ground = scene.view.land.ground_to_paint();
    const auto ringed_by_rock = [&](int reach) {
        const std::array<engine::Tile, 4> ways{{{reach, 0}, {0, reach}, {-reach, 0}, {0, -reach}}};
        return std::ranges::all_of(ways, [&](engine::Tile way) {
            return ground.contains(tile + way) && ground[tile + way] == engine::Ground::Cliff;
        });
    };
    int tier = 0;
    while (tier < kTiers && ringed_by_rock(tier + 1)) {
        ++tier;
    }
    const WorldPoint place = world_point(engine::centre_of(tile));
    const float crag = Noise::tables().swell(place.x * 0.3f, place.y * 0.3f);
    const float lift_px = static_cast<float>(tier) * kTierPx * (0.3f + 1.4f * crag);
    const float slope = Noise::tables().swell(place.x * 0.3f - 0.1f, place.y * 0.3f + 0.25f) - crag;
    const auto sunlight =
        static_cast<std::uint32_t>(std::clamp(205 + lift_px * 0.9f - slope * 260, 150.0f, 256.0f));
    const Pixel light = multiplied(scene.fog.at(place), mixed(0xff182440, kFullLight, sunlight));
    Figure rock{.place = place, .style = {.light = light, .hides = true}};
    // A rock that is lifted off the ground stands on another, where nothing in front hides the gap.
    const auto open = [&](engine::Tile way) {
        return scene.view.land.ground(tile + way) != engine::Ground::Cliff;
    };
    for (int base = 0;
         static_cast<float>(base) < lift_px && (open({1, 1}) || open({1, 0}) || open({0, 1}));
         base += 2 * static_cast<int>(kTierPx)) {
        rock.offset = {0, static_cast<float>(-base)};
        scene.add({clip, scatter(tile.x, tile.y, 2)}, rock);
    }
    rock.offset = {(chance(tile.x, tile.y, 1) - 0.5f) * kTierPx, -lift_px};
    scene.add({clip, scatter(tile.x, tile.y)}, rock);
}

} // namespace

void survey_ground(const Scene& scene, engine::TileRect tiles, Terrain& terrain) {
    const engine::KnownMap& land = scene.view.land;
    const engine::Rules& rules = *scene.view.rules;
    const auto mark = [&](engine::Tile tile, int bits) {
        const std::uint8_t before = terrain.plan().at(tile.x, tile.y);
        if ((before | bits) != before) {
            terrain.set(tile, before | bits);
        }
    };
    tiles.each([&](engine::Tile tile) {
        int bits = bits_of(land.ground_to_paint()[tile]);
        if (const engine::DepositKindId kind = land.deposit(tile);
            kind && rules[kind].resource != engine::Resource::Food) {
            bits |= rules[kind].resource == engine::Resource::Wood ? kForestBit : kDirtBit;
        }
        mark(tile, bits);
    });
    for (const engine::BuildingView& building : scene.view.buildings) {
        if (building.progress > 0) {
            const int bits = rules[building.kind].wall ? kDirtBit : kTroddenBit;
            building.area.clipped_to(tiles).each([&](engine::Tile tile) { mark(tile, bits); });
            if (building.area.width() > 1 &&
                rules[building.kind].passage == engine::Passage::Nobody) {
                building.area.grown(1).clipped_to(tiles).each(
                    [&](engine::Tile tile) { mark(tile, kWornBit); });
            }
        }
    }
}

void add_nature(const Scene& scene, const Terrain& terrain, const Remains& remains) {
    const Camera& camera = scene.picture.camera;
    const engine::KnownMap& land = scene.view.land;
    const Point margin = Point{kTreeHalfWidthPx + kTreeHeightPx, kTreeHeightPx} * camera.zoom();
    const Point size{camera.viewport().width, camera.viewport().height};
    const Rect pixels = Rect::between(camera.origin() - margin, camera.origin() + size + margin);
    const ClipRef cliff = scene.art.clip("cliff", "idle");
    const ClipRef stump = scene.art.clip("tree", "stump");

    tiles_under(pixels, camera.zoom()).clipped_to(land.bounds()).each([&](engine::Tile tile) {
        const engine::DepositKindId kind = land.deposit(tile);
        const bool rocky = land.ground(tile) == engine::Ground::Cliff;
        const bool cleared =
            (terrain.plan().at(tile.x, tile.y) & (kForestBit | kTroddenBit)) == kForestBit;
        const WorldPoint centre = world_point(engine::centre_of(tile));
        if (!(kind || rocky || cleared) ||
            !scene.near_screen(centre, kTreeHalfWidthPx, kTreeHeightPx)) {
            return;
        }
        if (kind) {
            if ((*scene.view.rules)[kind].blocks || !remains.animal_falls_near(centre)) {
                add_deposit(scene, tile, kind);
            }
        } else if (rocky) {
            add_cliff(scene, cliff, tile);
        } else {
            scene.add({stump, scatter(tile.x, tile.y)},
                      {.place = tree_place(tile), .layer = Layer::Flat});
        }
    });
}

} // namespace cohort::game
