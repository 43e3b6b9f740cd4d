#include "game/render/scene/missiles.hpp"

#include <algorithm>
#include <numbers>

namespace cohort::game {
namespace {

constexpr float kHeightPxPerTile = 39.2f;
constexpr float kShoulderTiles = 0.7f;
constexpr float kBattlementTiles = 2.2f;
constexpr float kImpactTiles = 0.25f;
constexpr float kSteepestRadians = 50 * std::numbers::pi_v<float> / 180;
constexpr float kMissileReachPx = 400;

void add_missile(const Scene& scene, const engine::ProjectileView& missile) {
    const double flight = seconds_of(std::max(missile.lands - missile.launched, 1));
    const auto t = static_cast<float>((scene.seconds - seconds_of(missile.launched)) / flight);
    const WorldPoint from = world_point(missile.from);
    const Point way{missile.to.x.as<float>() - from.x, missile.to.y.as<float>() - from.y};
    const WorldPoint place{from.x + way.x * t, from.y + way.y * t};
    const ClipRef clip = scene.models[missile.kind];
    if (t < 0 || t >= 1 || clip == nullptr || !scene.near_screen(place, 0, kMissileReachPx)) {
        return;
    }

    const float start = missile.from_building ? kBattlementTiles : kShoulderTiles;
    const float arc =
        length(way) * static_cast<float>((*scene.view.rules)[missile.kind].arc_percent) / 100;
    const float height = start + (kImpactTiles - start) * t + 4 * arc * t * (1 - t);
    const float pitch = std::atan2(kImpactTiles - start + 4 * arc * (1 - 2 * t), length(way));
    const float turns = std::atan2(way.y, way.x) / (2 * std::numbers::pi_v<float>)+1;
    const float steps =
        (0.5f - pitch / (2 * kSteepestRadians)) * static_cast<float>(clip->frames - 1);
    const Pose pose{clip,
                    static_cast<unsigned>(std::lround(turns * static_cast<float>(clip->facings))),
                    clip->facings == 1 ? looping_frame(clip, t * flight)
                                       : frame_at(clip, (steps + 0.5) / clip->frames)};
    // Its shadow is itself, flying level, in black.
    constexpr SpriteStyle kShadow{.light = kOpaque, .opacity = 80};
    scene.add({clip, pose.facing, frame_at(clip, 0.5)},
              {.place = place, .layer = Layer::Flat, .style = kShadow});
    scene.add(pose,
              {.place = place, .layer = Layer::Air, .offset = {0, -height * kHeightPxPerTile}});
}

} // namespace

void add_missiles(const Scene& scene) {
    for (const engine::ProjectileView& missile : scene.view.projectiles) {
        add_missile(scene, missile);
    }
    // The picture is behind the newest view, in which these have already landed.
    for (const engine::ProjectileView& missile : scene.previous.projectiles) {
        if (missile.lands <= scene.view.tick && &scene.previous != &scene.view) {
            add_missile(scene, missile);
        }
    }
}

} // namespace cohort::game
