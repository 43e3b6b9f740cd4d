#include "game/render/stage/units.hpp"

#include <functional>
#include <numbers>

#include "game/render/ground/noise.hpp"

namespace cohort::game {
namespace {

using engine::Activity;

/// A longer way between two views is a leap, as out of a building, and is not smoothed.
constexpr float kLongestStepTiles = 3;
/// Slower than this share of its speed, a unit is being jostled, not walking.
constexpr float kWalkingShare = 0.3f;
constexpr double kWalkLingerSeconds = 0.11;
/// Prediction has taken a unit this far from its confirmed work before the work is no longer drawn.
constexpr float kLeftWorkTiles = 0.04f;
constexpr float kUnitHalfWidthPx = 64;

float tiles_between(WorldPoint a, WorldPoint b) {
    return length({a.x - b.x, a.y - b.y});
}

float tiles_per_second(const engine::UnitKind& kind) {
    return std::max(kind.stats.speed_per_tick.as<float>() * engine::kTicksPerSecond, 0.1f);
}

template <class Item, class IdOf>
void index_by_slot(std::vector<const Item*>& index, std::span<const Item> items, IdOf id_of) {
    index.clear();
    for (const Item& item : items) {
        const std::size_t slot = std::invoke(id_of, item).slot;
        index.resize(std::max(index.size(), slot + 1));
        index[slot] = &item;
    }
}

template <class Item, class IdOf>
const Item* look_up(const std::vector<const Item*>& index, engine::UnitId id, IdOf id_of) {
    const Item* item = id.slot < index.size() ? index[id.slot] : nullptr;
    return item != nullptr && std::invoke(id_of, *item) == id ? item : nullptr;
}

WorldPoint place_between(const engine::UnitView* before, const engine::UnitView& now, float blend) {
    const WorldPoint to = world_point(now.position);
    const WorldPoint from = before != nullptr ? world_point(before->position) : to;
    if (tiles_between(from, to) > kLongestStepTiles) {
        return to;
    }
    return {from.x + (to.x - from.x) * blend, from.y + (to.y - from.y) * blend};
}

void follow(Troupe::Gait& gait, const engine::UnitView& unit, WorldPoint place,
            const Stage& stage) {
    const float step = tiles_between(gait.place, place);
    const double elapsed = stage.seconds - gait.seen_seconds;
    if (gait.id != unit.id || step > kLongestStepTiles || elapsed < 0) {
        gait = {.id = unit.id, .stride_tiles = chance(unit.id.slot, 0), .heading = unit.facing};
    } else if (step > 0 &&
               step >= kWalkingShare * tiles_per_second((*stage.view.rules)[unit.kind]) * elapsed) {
        // A facing is kept a little past its own eighth, so that a unit on the border does not
        // shake.
        constexpr float kTurnEighths = 0.62f;
        const float eighths = std::atan2(place.y - gait.place.y, place.x - gait.place.x) * 4 /
                              std::numbers::pi_v<float>;
        if (std::abs(std::remainder(eighths - static_cast<float>(gait.heading), 8.0f)) >
            kTurnEighths) {
            gait.heading = static_cast<unsigned>(eighths + 8.5f) % engine::kFacings;
        }
        gait.moved_seconds = stage.seconds;
        gait.stride_tiles += step;
    } else if (unit.activity == Activity::Walking) {
        gait.stride_tiles += step;
    }
    gait.place = place;
    gait.seen_seconds = stage.seconds;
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

Pose walking_pose(const Stage& stage, const engine::UnitView& unit, const Troupe::Gait& gait) {
    const UnitLook& look = stage.cast[unit.kind];
    const ClipRef clip =
        unit.load.amount > 0 ? look.carry[static_cast<std::size_t>(unit.load.resource)] : look.walk;
    const double seconds = gait.stride_tiles / tiles_per_second((*stage.view.rules)[unit.kind]);
    return {clip, unit.facing, looping_frame(clip, seconds)};
}

Pose standing_pose(const Stage& stage, const engine::UnitView& unit) {
    const UnitLook& look = stage.cast[unit.kind];
    const double seconds =
        std::max(seconds_of(unit.activity_ticks - stage.view.tick) + stage.seconds, 0.0);
    const auto looping = [&](ClipRef clip, double since) {
        return Pose{clip, unit.facing, looping_frame(clip, since)};
    };
    switch (unit.activity) {
    case Activity::Attacking: {
        const ClipRef clip = unit.deposit ? look.hunt : look.attack;
        const double windup = seconds_of((*stage.view.rules)[unit.kind].windup_ticks);
        return {clip, unit.facing, swing_frame(clip, seconds, windup)};
    }
    case Activity::Healing:
        return looping(look.heal, stage.seconds);
    case Activity::Gathering:
        return looping(unit.deposit ? look.gather[unit.deposit.index] : look.attack, seconds);
    case Activity::Building:
        return looping(look.build, seconds);
    default:
        return looping(look.idle, stage.seconds + 10 * chance(unit.id.slot, 1));
    }
}

Pose pose_of(const Stage& stage, const engine::UnitView& unit, Troupe::Gait& gait, bool predicted) {
    const bool moving = stage.seconds - gait.moved_seconds < kWalkLingerSeconds;
    const bool at_work = unit.activity != Activity::Idle && unit.activity != Activity::Walking;
    const bool left_work = tiles_between(gait.place, world_point(unit.position)) > kLeftWorkTiles;
    if (predicted && moving && (!at_work || left_work)) {
        Pose pose = walking_pose(stage, unit, gait);
        pose.facing = gait.heading;
        return pose;
    }
    const bool walks = unit.activity == Activity::Walking;
    Pose pose = walks && !predicted ? walking_pose(stage, unit, gait) : standing_pose(stage, unit);
    if (walks && predicted) {
        pose.facing = gait.heading;
    }
    gait.heading = pose.facing;
    return pose;
}

} // namespace

void Troupe::enter(const Stage& stage) {
    constexpr auto kUnitId = &engine::UnitView::id;
    index_by_slot<engine::UnitView>(previous_, stage.moment.previous.units, kUnitId);
    index_by_slot(predicted_, stage.moment.predicted, &DrawnPlace::unit);

    for (const engine::UnitView& unit : stage.view.units) {
        const DrawnPlace* predicted = look_up(predicted_, unit.id, &DrawnPlace::unit);
        const WorldPoint place =
            predicted != nullptr
                ? predicted->place
                : place_between(look_up(previous_, unit.id, kUnitId), unit, stage.moment.blend);
        if (!stage.near_screen(place, kUnitHalfWidthPx, 2 * kUnitHalfWidthPx)) {
            continue;
        }
        gaits_.resize(std::max<std::size_t>(gaits_.size(), unit.id.slot + 1));
        Gait& gait = gaits_[unit.id.slot];
        follow(gait, unit, place, stage);

        Pose pose = pose_of(stage, unit, gait, predicted != nullptr);
        pose.colour = stage.colour_of(unit.owner);
        stage.add(pose, {.place = place, .subject = {.target = unit.id}, .outline = pose.colour});
        stage.picture.presences.push_back(
            {.who = unit.id,
             .owner = unit.owner,
             .place = place,
             .radius_tiles = (*stage.view.rules)[unit.kind].radius.as<float>(),
             .height_px = stage.cast[unit.kind].height_px,
             .health = static_cast<float>(unit.hp) / static_cast<float>(std::max(unit.max_hp, 1))});
    }
}

} // namespace cohort::game
