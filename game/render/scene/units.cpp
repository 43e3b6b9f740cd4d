#include "game/render/scene/units.hpp"

#include <algorithm>

#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

using engine::Activity;

/// A longer way between two views is a leap, as out of a building, and is not smoothed.
constexpr float kLongestStepTiles = 3;
constexpr float kUnitHalfWidthPx = 64;

template <class Item>
const Item* with_id(const std::vector<Item>& sorted, engine::UnitId id) {
    const auto found = std::ranges::lower_bound(sorted, id, {}, &Item::id);
    return found != sorted.end() && found->id == id ? &*found : nullptr;
}

/// Where a unit is drawn and how it moves, in the form that prediction gives.
PredictedUnit bearing_of(const Scene& scene, const engine::UnitView& unit) {
    if (const PredictedUnit* predicted = with_id(scene.frame.predicted, unit.id)) {
        return *predicted;
    }
    const engine::UnitView* before = with_id(scene.previous.units, unit.id);
    const WorldPoint to = world_point(unit.position);
    const WorldPoint from = before != nullptr ? world_point(before->position) : to;
    const Point step{to.x - from.x, to.y - from.y};
    const Point ahead = length(step) > kLongestStepTiles ? Point{} : step * (1 - scene.frame.blend);
    return {.x = to.x - ahead.x,
            .y = to.y - ahead.y,
            .facing = unit.facing,
            .walking = unit.activity == Activity::Walking,
            .walked = unit.walked.as<float>() - length(ahead)};
}

/// The swing is stretched or hurried so that the picture's blow falls with the real one.
unsigned swing_frame(ClipRef clip, double seconds, double windup_seconds) {
    if (clip == nullptr || clip->duration_ms <= 0) {
        return 0;
    }
    if (seconds < windup_seconds) {
        return static_cast<unsigned>(clip->strike_frame * seconds / windup_seconds);
    }
    const double frame =
        clip->strike_frame + (seconds - windup_seconds) * 1000 * clip->frames / clip->duration_ms;
    return frame < clip->frames ? static_cast<unsigned>(frame) : 0;
}

/// The stride follows the distance covered, so feet do not slide.
Pose walking_pose(const Scene& scene, const engine::UnitView& unit, const PredictedUnit& bearing) {
    const UnitLook& look = scene.models[unit.kind];
    const ClipRef clip =
        unit.load.amount > 0 ? look.carry[static_cast<std::size_t>(unit.load.resource)] : look.walk;
    const double tiles_per_second = std::max(
        (*scene.view.rules)[unit.kind].stats.speed_per_tick.as<double>() * engine::kTicksPerSecond,
        0.1);
    return {clip, bearing.facing,
            looping_frame(clip, bearing.walked / tiles_per_second + chance(unit.id.slot, 0))};
}

Pose standing_pose(const Scene& scene, const engine::UnitView& unit, const PredictedUnit& bearing) {
    const UnitLook& look = scene.models[unit.kind];
    const double seconds =
        std::max(seconds_of(unit.activity_ticks - scene.view.tick) + scene.seconds, 0.0);
    const auto looping = [&](ClipRef clip, double since) {
        return Pose{clip, unit.facing, looping_frame(clip, since)};
    };
    switch (unit.activity) {
    case Activity::Attacking: {
        const ClipRef clip = unit.deposit ? look.hunt : look.attack;
        const double windup = seconds_of((*scene.view.rules)[unit.kind].windup_ticks);
        return {clip, unit.facing, swing_frame(clip, seconds, windup)};
    }
    case Activity::Healing:
        return looping(look.heal, scene.seconds);
    case Activity::Gathering:
        return looping(unit.deposit ? look.gather[unit.deposit.index] : look.attack, seconds);
    case Activity::Building:
        return looping(look.build, seconds);
    default:
        return {look.idle, bearing.facing,
                looping_frame(look.idle, scene.seconds + 10 * chance(unit.id.slot, 1))};
    }
}

} // namespace

void add_units(const Scene& scene) {
    for (const engine::UnitView& unit : scene.view.units) {
        const PredictedUnit bearing = bearing_of(scene, unit);
        const WorldPoint place = scene.crowd.drawn_place(unit.id, {bearing.x, bearing.y});
        if (!scene.near_screen(place, kUnitHalfWidthPx, 2 * kUnitHalfWidthPx)) {
            continue;
        }
        Pose pose = bearing.walking ? walking_pose(scene, unit, bearing)
                                    : standing_pose(scene, unit, bearing);
        pose.colour = scene.colour_of(unit.owner);
        scene.add(pose, {.place = place, .subject = {.target = unit.id}, .outline = pose.colour});
        scene.picture.presences.push_back(
            {.who = unit.id,
             .owner = unit.owner,
             .place = place,
             .radius_tiles = (*scene.view.rules)[unit.kind].radius.as<float>(),
             .height_px = scene.models[unit.kind].height_px,
             .health = static_cast<float>(unit.hp) / static_cast<float>(std::max(unit.max_hp, 1))});
    }
}

} // namespace cohort::game
