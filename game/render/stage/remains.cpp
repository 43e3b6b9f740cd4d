#include "game/render/stage/remains.hpp"

#include <algorithm>

#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr double kFadeSeconds = 4;
constexpr float kRemainsReachPx = 170;

double playing_seconds(ClipRef clip) {
    return clip != nullptr ? clip->duration_ms / 1000.0 : 0;
}

} // namespace

void Remains::follow(const Stage& stage) {
    if (stage.view.tick < heard_tick_ - kRewindTicks) {
        remains_.clear();
    }
    heard_tick_ = stage.view.tick;
    for (const engine::Event& event : stage.frame.events) {
        take(stage, event);
    }
    std::erase_if(remains_, [&](const Remnant& remains) {
        return stage.seconds >= remains.since_seconds + remains.lasts_seconds;
    });
    while (remains_.size() > kMostRemains) {
        remains_.pop_front();
    }
    falling_animals_.clear();
    for (const Remnant& remains : remains_) {
        if (remains.animal) {
            falling_animals_.push_back(remains.place);
        }
    }
}

void Remains::raise_dust(const Stage& stage, WorldPoint place, double delay_seconds) {
    const ClipRef dust = stage.art.clip("dust", "idle");
    remains_.push_back(
        {{dust}, place, stage.seconds + delay_seconds, playing_seconds(dust), Layer::Air});
}

void Remains::take(const Stage& stage, const engine::Event& event) {
    const engine::Rules& rules = *stage.view.rules;
    const WorldPoint place = world_point(event.position);
    const Pixel colour = stage.colour_of(event.seat);
    if (event.type == engine::EventType::UnitDied && event.unit_kind) {
        const ClipRef death = stage.cast[event.unit_kind].death;
        const bool animal = static_cast<bool>(rules[event.unit_kind].deposit);
        remains_.push_back({{death, event.facing, 0, colour},
                            stage.crowd.drawn_place(event.subject.unit, place),
                            stage.seconds,
                            animal ? playing_seconds(death) : kCorpseSeconds,
                            Layer::Standing,
                            animal});
    } else if (event.type == engine::EventType::BuildingDestroyed && event.building_kind &&
               event.amount > 0) {
        remains_.push_back({{stage.cast[event.building_kind].rubble, 0, 0, colour},
                            place,
                            stage.seconds,
                            kRubbleSeconds,
                            Layer::Flat});
        const int side = rules[event.building_kind].size_tiles;
        for (int puff = 0; puff < side * side; ++puff) {
            const auto spread = [&](std::uint32_t salt) {
                return (chance(puff, event.tick, salt) - 0.5f) * static_cast<float>(side - 1);
            };
            raise_dust(stage, {place.x + spread(1), place.y + spread(2)}, 0.03 * puff);
        }
    } else if (event.type == engine::EventType::Landed && event.projectile) {
        // Only what tumbles, as a stone does, is heavy enough.
        const ClipRef missile = stage.cast[event.projectile];
        if (missile != nullptr && missile->facings == 1) {
            raise_dust(stage, place, 0);
        }
    }
}

void Remains::enter(const Stage& stage) const {
    for (const Remnant& remains : remains_) {
        const double age = stage.seconds - remains.since_seconds;
        if (age < 0 || !stage.near_screen(remains.place, kRemainsReachPx, 0)) {
            continue;
        }
        const double plays = playing_seconds(remains.pose.clip);
        Pose pose = remains.pose;
        pose.frame = frame_at(pose.clip, age < plays ? age / plays : 1);
        Figure figure{.place = remains.place, .layer = age < plays ? remains.layer : Layer::Flat};
        if (age >= plays) {
            // The dead are duller than the living, so that a battle stays easy to read.
            constexpr Pixel kDeadLight = 0xffa09888;
            constexpr double kDeadOpacity = 0.7;
            const auto weight = [](double share) {
                return static_cast<std::uint32_t>(std::clamp(share, 0.0, 1.0) * kFullWeight);
            };
            const bool corpse = remains.layer == Layer::Standing;
            const double solidity =
                corpse ? std::max(kDeadOpacity, 1 - (age - plays) / kFadeSeconds) : 1;
            figure.glaze = {
                .light = mixed(kFullLight, kDeadLight, corpse ? weight(age - plays) : 0),
                .opacity =
                    weight(std::min(solidity, (remains.lasts_seconds - age) / kFadeSeconds))};
        }
        stage.add(pose, figure);
    }
}

bool Remains::animal_falls_near(WorldPoint place) const {
    return std::ranges::any_of(falling_animals_, [&](WorldPoint animal) {
        return std::abs(animal.x - place.x) < 1 && std::abs(animal.y - place.y) < 1;
    });
}

} // namespace cohort::game
