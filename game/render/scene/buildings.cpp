#include "game/render/scene/buildings.hpp"

#include <algorithm>
#include <bit>

#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr std::array<engine::Tile, engine::kFacings> kFacingSteps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr unsigned kWallLines = engine::kFacings / 2;
constexpr Pixel kRefusedLight = 0xffff5848;
constexpr std::uint32_t kGhostOpacity = 168;
constexpr std::uint32_t kPlanOpacity = 72;
constexpr float kBuildingMarginPx = 48;

/// The first line along which a wall reaches out both ways, or else one way.
unsigned line_of(unsigned joints) {
    const unsigned both = joints & joints >> kWallLines;
    return std::countr_zero(both != 0 ? both : joints | 1U << engine::kFacings) % kWallLines;
}

void add_wall(const Scene& scene, const BuildingLook& look, unsigned joints, Pixel colour,
              Figure figure) {
    const unsigned line = line_of(joints);
    if (joints == (1U << line | 1U << (line + kWallLines))) {
        scene.add({look.run, line, 0, colour}, figure);
        return;
    }
    // Figures of equal depth are drawn in the order given: the far arms, the post, the near arms.
    const auto add_arms = [&](std::initializer_list<unsigned> facings) {
        for (const unsigned facing : facings) {
            if ((joints >> facing & 1) != 0) {
                scene.add({look.arm, facing, 0, colour}, figure);
            }
        }
    };
    add_arms({5, 4, 6, 3, 7});
    scene.add({look.idle, 0, 0, colour}, figure);
    add_arms({0, 2, 1});
}

bool friend_at_gate(const engine::View& view, const engine::BuildingView& gate) {
    constexpr engine::Fixed kOpeningReach = engine::Fixed::from_ratio(3, 2);
    return !gate.remembered && std::ranges::any_of(view.units, [&](const engine::UnitView& unit) {
        return view.seats[gate.owner].allies.contains(unit.owner) &&
               engine::within(unit.position, engine::centre_of(gate.area), kOpeningReach);
    });
}

void add_finished(const Scene& scene, const engine::BuildingView& building,
                  const std::set<engine::Tile>& walls, const Figure& figure) {
    const BuildingLook& look = scene.models[building.kind];
    const Pixel colour = scene.colour_of(building.owner);
    const engine::Tile tile = building.area.low;
    if (look.shut != nullptr) {
        const bool open = look.open != nullptr && friend_at_gate(scene.view, building);
        scene.add({open ? look.open : look.shut, line_of(wall_joints(walls, tile)), 0, colour},
                  figure);
    } else if (look.run != nullptr) {
        add_wall(scene, look, wall_joints(walls, tile), colour, figure);
    } else if (look.crop != nullptr && building.crop > 0) {
        const int sown = std::max(scene.view.stats(building.owner)[building.kind].yield, 1);
        scene.add({look.crop, 0, frame_at(look.crop, 1 - static_cast<double>(building.crop) / sown),
                   colour},
                  figure);
    } else {
        const unsigned frame = building.remembered ? 0 : looping_frame(look.idle, scene.seconds);
        scene.add({look.idle, scatter(tile.x, tile.y), frame, colour}, figure);
    }
}

/// More and larger fires as the health falls, each at a spot of its own on the upper parts.
void add_fires(const Scene& scene, const engine::BuildingView& building, const Presence& presence,
               const Sprite& body) {
    constexpr float kFirstFireHealth = 0.75f;
    constexpr int kSpotTries = 24;
    const ClipRef fire = scene.art.clip("fire", "idle");
    const float ruin = 1 - presence.health / kFirstFireHealth;
    const float zoom = scene.picture.camera.zoom();
    int left =
        ruin > 0 ? 1 + static_cast<int>(ruin * static_cast<float>(building.area.width() + 1)) : 0;
    for (int attempt = 0; attempt < kSpotTries && left > 0; ++attempt) {
        const auto roll = [&](std::uint32_t salt) {
            return chance(building.id.slot, attempt, salt);
        };
        const Point spot{(roll(1) - 0.5f) * presence.radius_tiles * 2.6f * kHalfTileWidthPx,
                         -presence.height_px * (0.15f + 0.5f * roll(2))};
        if (body.covers(spot * zoom, 0)) {
            const auto size = static_cast<unsigned>(std::min(ruin * 2.2f + roll(3), 2.0f));
            scene.add({fire, size, looping_frame(fire, scene.seconds + roll(4))},
                      {.place = presence.place, .offset = spot});
            --left;
        }
    }
}

void add_building(const Scene& scene, const engine::BuildingView& building,
                  const std::set<engine::Tile>& walls) {
    const WorldPoint place = world_point(engine::centre_of(building.area));
    const float radius = static_cast<float>(building.area.width()) / 2;
    const float half_width_px = 2 * radius * kHalfTileWidthPx + kBuildingMarginPx;
    const BuildingLook& look = scene.models[building.kind];
    if (!scene.near_screen(place, half_width_px, look.height_px + kBuildingMarginPx)) {
        return;
    }
    const engine::BuildingKind& kind = (*scene.view.rules)[building.kind];
    const bool flat = kind.passage == engine::Passage::Everyone || building.progress == 0;
    const Presence presence{.who = building.id,
                            .owner = building.owner,
                            .place = place,
                            .radius_tiles = radius,
                            .height_px = look.height_px,
                            .health = static_cast<float>(building.hp) /
                                      static_cast<float>(std::max(building.max_hp, 1)),
                            .built = static_cast<float>(building.progress) / engine::kComplete};
    scene.picture.presences.push_back(presence);

    Figure figure{.place = place,
                  .layer = flat ? Layer::Flat : Layer::Standing,
                  .subject = {.target = building.id}};
    if (!flat) {
        figure.style = {.light = scene.fog.at_least_dim(place), .hides = true};
    }
    if (!building.finished()) {
        scene.add({look.construction != nullptr ? look.construction : look.idle, 0,
                   frame_at(look.construction, presence.built), scene.colour_of(building.owner)},
                  figure);
        if (building.progress == 0 && kind.passage != engine::Passage::Everyone) {
            add_finished(scene, building, walls,
                         {.place = place, .style = {.opacity = kPlanOpacity}});
        }
        return;
    }
    const std::size_t first_figure = scene.picture.figures.size();
    add_finished(scene, building, walls, figure);
    if (!flat && !kind.wall && !building.remembered &&
        first_figure < scene.picture.figures.size()) {
        add_fires(scene, building, presence, *scene.picture.figures[first_figure].sprite);
    }
}

void add_ghost(const Scene& scene, const Ghost& ghost, const std::set<engine::Tile>& walls) {
    const int side = (*scene.view.rules)[ghost.kind].size_tiles;
    const engine::BuildingView planned{.kind = ghost.kind,
                                       .owner = scene.view.seat,
                                       .area = engine::TileRect::square(ghost.corner, side),
                                       .remembered = true};
    add_finished(
        scene, planned, walls,
        {.place = world_point(engine::centre_of(planned.area)),
         .layer = Layer::Air,
         .style = {.light = ghost.allowed ? kFullLight : kRefusedLight, .opacity = kGhostOpacity}});
}

} // namespace

unsigned wall_joints(const std::set<engine::Tile>& walls, engine::Tile tile) {
    unsigned joints = 0;
    for (unsigned facing = 0; facing < engine::kFacings; ++facing) {
        const engine::Tile step = kFacingSteps[facing];
        const bool goes_round =
            facing % 2 == 1 && (walls.contains(tile + engine::Tile{step.x, 0}) ||
                                walls.contains(tile + engine::Tile{0, step.y}));
        joints |= walls.contains(tile + step) && !goes_round ? 1U << facing : 0;
    }
    return joints;
}

void add_buildings(const Scene& scene, std::span<const Ghost> ghosts) {
    constexpr float kWallReachPx = 256;
    const engine::Rules& rules = *scene.view.rules;
    std::set<engine::Tile> standing;
    std::set<engine::Tile> planned;
    for (const engine::BuildingView& building : scene.view.buildings) {
        // Walls run up to towers too.
        const engine::BuildingKind& kind = rules[building.kind];
        if ((kind.wall || (kind.size_tiles == 1 && kind.passage == engine::Passage::Nobody)) &&
            scene.near_screen(world_point(engine::centre_of(building.area)), kWallReachPx,
                              kWallReachPx)) {
            planned.insert(building.area.low);
            if (building.finished()) {
                standing.insert(building.area.low);
            }
        }
    }
    for (const Ghost& ghost : ghosts) {
        if (rules[ghost.kind].wall) {
            planned.insert(ghost.corner);
        }
    }
    for (const engine::BuildingView& building : scene.view.buildings) {
        add_building(scene, building, building.finished() ? standing : planned);
    }
    for (const Ghost& ghost : ghosts) {
        add_ghost(scene, ghost, planned);
    }
}

} // namespace cohort::game
