#include "game/render/scene/remains.hpp"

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

void Remains::follow(const Scene& scene) {
    if (scene.view.tick < heard_tick_ - kRewindTicks) {
        remains_.clear();
    }
    heard_tick_ = scene.view.tick;
    for (const engine::Event& event : scene.frame.events) {
        take(scene, event);
    }
    std::erase_if(remains_, [&](const Remnant& remnant) {
        return scene.seconds >= remnant.since_seconds + remnant.lasts_seconds;
    });
    while (remains_.size() > kMostRemains) {
        remains_.pop_front();
    }
    falling_animals_.clear();
    for (const Remnant& remnant : remains_) {
        if (remnant.animal) {
            falling_animals_.push_back(remnant.place);
        }
    }
}

void Remains::raise_dust(const Scene& scene, WorldPoint place, double delay_seconds) {
    const ClipRef dust = scene.art.clip("dust", "idle");
    remains_.push_back(
        {{dust}, place, scene.seconds + delay_seconds, playing_seconds(dust), Layer::Air});
}

void Remains::take(const Scene& scene, const engine::Event& event) {
    const engine::Rules& rules = *scene.view.rules;
    const WorldPoint place = world_point(event.position);
    const Pixel colour = scene.colour_of(event.seat);
    if (event.type == engine::EventType::UnitDied && event.unit_kind) {
        const ClipRef death = scene.models[event.unit_kind].death;
        const bool animal = static_cast<bool>(rules[event.unit_kind].deposit);
        remains_.push_back({{death, event.facing, 0, colour},
                            scene.crowd.drawn_place(event.subject.unit, place),
                            scene.seconds,
                            animal ? playing_seconds(death) : kCorpseSeconds,
                            Layer::Standing,
                            animal});
    } else if (event.type == engine::EventType::BuildingDestroyed && event.building_kind &&
               event.amount > 0) {
        remains_.push_back({{scene.models[event.building_kind].rubble, 0, 0, colour},
                            place,
                            scene.seconds,
                            kRubbleSeconds,
                            Layer::Flat});
        const int side = rules[event.building_kind].size_tiles;
        for (int puff = 0; puff < side * side; ++puff) {
            const auto spread = [&](std::uint32_t salt) {
                return (chance(puff, event.tick, salt) - 0.5f) * static_cast<float>(side - 1);
            };
            raise_dust(scene, {place.x + spread(1), place.y + spread(2)}, 0.03 * puff);
        }
    } else if (event.type == engine::EventType::Landed && event.projectile) {
        // Only what tumbles, as a stone does, is heavy enough.
        const ClipRef missile = scene.models[event.projectile];
        if (missile != nullptr && missile->facings == 1) {
            raise_dust(scene, place, 0);
        }
    }
}

void Remains::add_to(const Scene& scene) const {
    for (const Remnant& remnant : remains_) {
        const double age = scene.seconds - remnant.since_seconds;
        if (age < 0 || !scene.near_screen(remnant.place, kRemainsReachPx, 0)) {
            continue;
        }
        const double plays = playing_seconds(remnant.pose.clip);
        Pose pose = remnant.pose;
        pose.frame = frame_at(pose.clip, age < plays ? age / plays : 1);
        Figure figure{.place = remnant.place, .layer = age < plays ? remnant.layer : Layer::Flat};
        if (age >= plays) {
            // The dead are duller than the living, so that a battle stays easy to read.
            constexpr Pixel kDeadLight = 0xffa09888;
            constexpr double kDeadOpacity = 0.7;
            const auto weight = [](double share) {
                return static_cast<std::uint32_t>(std::clamp(share, 0.0, 1.0) * kFullWeight);
            };
            const bool corpse = remnant.layer == Layer::Standing;
            const double solidity =
                corpse ? std::max(kDeadOpacity, 1 - (age - plays) / kFadeSeconds) : 1;
            figure.style = {
                .light = mixed(kFullLight, kDeadLight, corpse ? weight(age - plays) : 0),
                .opacity =
                    weight(std::min(solidity, (remnant.lasts_seconds - age) / kFadeSeconds))};
        }
        scene.add(pose, figure);
    }
}

bool Remains::animal_falls_near(WorldPoint place) const {
    return std::ranges::any_of(falling_animals_, [&](WorldPoint animal) {
        return std::abs(animal.x - place.x) < 1 && std::abs(animal.y - place.y) < 1;
    });
}

} // namespace cohort::game
