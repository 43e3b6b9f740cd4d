#include "game/audio/match_sounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/render/drawing/decorations.hpp"

namespace cohort::game {
namespace {

/// A sound in the world: loudest at the middle of the picture, and gone a little beyond its edge.
Cue placed(Sound sound, engine::Vec place, const Camera& camera) {
    constexpr float kAtEdge = 0.6F;
    constexpr float kEarshot = 1.5F;
    const Rect screen = camera.viewport();
    const Point offset = camera.to_screen(world_point(place)) - screen.centre();
    const float across = 2 * offset.x / std::max(screen.width, 1.F);
    const float away =
        std::max(std::abs(across), std::abs(2 * offset.y / std::max(screen.height, 1.F)));
    const float gain = away <= 1 ? std::lerp(1.F, kAtEdge, away * away)
                                 : kAtEdge * (kEarshot - away) / (kEarshot - 1);
    const float nearness = std::min(1.F, 0.3F + 0.7F * camera.zoom());
    return {sound, gain * nearness, std::clamp(0.7F * across, -0.9F, 0.9F)};
}

/// Kinds are told by what they do, so that a mod's units sound right too.
bool is_siege_engine(const engine::Rules& rules, engine::UnitKindId kind) {
    return kind && (rules[kind].only_attacks != 0 || rules[kind].stats.splash_radius.raw > 0);
}

Sound blow_of(const engine::View& view, const engine::Event& event) {
    if (is_siege_engine(*view.rules, event.unit_kind)) {
        return Sound::Ram;
    }
    const bool armed =
        event.unit_kind && (*view.rules)[event.unit_kind].temper == engine::Temper::Soldier;
    const bool on_wall = view.building_at(tile_of(event.position)) != nullptr;
    // Some of a soldier's blows meet a shield.
    return armed && !on_wall && (event.tick + event.subject.unit.slot) % 4 != 0 ? Sound::Clash
                                                                                : Sound::Thump;
}

std::optional<Sound> field_sound(const engine::View& view, const engine::Event& event) {
    using enum engine::EventType;
    const bool heavy = is_siege_engine(*view.rules, event.unit_kind);
    switch (event.type) {
    case Struck:
        return blow_of(view, event);
    case Shot:
        return heavy ? Sound::Hurl : Sound::Bow;
    case Landed:
        return heavy              ? Sound::Boulder
               : event.amount > 0 ? std::optional{Sound::ArrowHit}
                                  : std::nullopt;
    case UnitDied:
        return heavy ? Sound::Ram : Sound::Fall;
    case BuildingDestroyed: {
        const engine::BuildingKind& kind = (*view.rules)[event.building_kind];
        return kind.deposit || event.amount < 25 ? Sound::Fall
               : kind.wall                       ? Sound::Boulder
                                                 : Sound::Collapse;
    }
    case DepositExhausted:
        return (*view.rules)[event.deposit].resource == engine::Resource::Wood
                   ? std::optional{Sound::TreeFall}
                   : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// What is heard wherever the camera is.
std::optional<Sound> news_sound(const engine::View& view, const engine::Event& event) {
    using enum engine::EventType;
    const bool own = event.seat == view.seat && view.seat != engine::kNature;
    const auto only_if = [](bool wanted, Sound sound) {
        return wanted ? std::optional{sound} : std::nullopt;
    };
    switch (event.type) {
    case UnitTrained:
        return only_if(own, Sound::Trained);
    case BuildingFinished: {
        const engine::BuildingKind& kind = (*view.rules)[event.building_kind];
        return only_if(own && !kind.wall && !kind.deposit, Sound::Built);
    }
    case Researched:
        return only_if(own && (*view.rules)[event.technology].reaches_age == 0, Sound::Researched);
    case Refused:
        return only_if(own && event.refusal != engine::Refusal::NeedsHousing, Sound::Refuse);
    case Tribute:
        return only_if(event.other == view.seat, Sound::Coins);
    case BellRung:
        return only_if(own, Sound::Bell);
    case Flare:
        return Sound::Flare;
    case AgeReached:
        return own ? Sound::Age : Sound::Herald;
    case WonderStarted:
    case WonderFinished:
    case WonderLost:
    case TreatyEnded:
        return Sound::Herald;
    case Resigned:
    case Defeated:
        return only_if(!view.outcome.over(), own ? Sound::Defeat : Sound::Herald);
    case MatchEnded:
        return view.seat == engine::kNature || view.outcome.winners.contains(view.seat)
                   ? Sound::Victory
                   : Sound::Defeat;
    default:
        return std::nullopt;
    }
}

/// The stroke of work that a unit has finished in the last `ticks`, if any.
std::optional<Sound> work_sound(const engine::Rules& rules, const engine::UnitView& unit,
                                engine::Tick ticks) {
    // As the villager's clips are timed: the tool lands half way through.
    constexpr engine::Tick kStrokeTicks = 22;
    if ((unit.activity_ticks + kStrokeTicks / 2) % kStrokeTicks >= ticks) {
        return std::nullopt;
    }
    if (unit.activity == engine::Activity::Building) {
        return Sound::Hammer;
    }
    if (unit.activity != engine::Activity::Gathering || !unit.deposit) {
        return std::nullopt;
    }
    const engine::DepositKind& deposit = rules[unit.deposit];
    if (deposit.resource == engine::Resource::Food) {
        return deposit.blocks || deposit.decay_per_minute > 0 ? Sound::Forage : Sound::Hoe;
    }
    return deposit.resource == engine::Resource::Wood ? Sound::Chop : Sound::Mine;
}

} // namespace

std::vector<Cue> MatchSounds::hear(const Frame& frame, const Camera& camera, float now_s) {
    const engine::View& view = *frame.view;
    std::vector<Cue> cues;
    const auto add = [&](std::optional<Sound> sound, std::optional<engine::Vec> place = {}) {
        if (sound) {
            cues.push_back(place ? placed(*sound, *place, camera) : Cue{*sound});
        }
    };
    for (const engine::Event& event : frame.events) {
        if (const std::optional<Sound> sound = field_sound(view, event)) {
            // Were all alike, those in the middle of the picture would take every voice.
            cues.push_back(placed(*sound, event.position, camera));
            cues.back().gain *= std::uniform_real_distribution{0.55F, 1.F}(chance_);
        }
        add(raises_alarm(view, event, now_s) ? Sound::Alarm : news_sound(view, event));
    }
    const engine::Tick ticks = view.tick - std::exchange(tick_, view.tick);
    if (ticks > 0 && ticks <= engine::kTicksPerSecond) {
        for (const engine::UnitView& unit : view.units) {
            add(work_sound(*view.rules, unit, ticks), unit.position);
        }
    }
    if (newly_housed(view)) {
        add(Sound::Housing);
    }
    if (!frame.chat.empty() || !frame.notices.empty()) {
        add(Sound::Chat);
    }
    std::erase_if(cues, [](const Cue& cue) { return cue.gain <= 0; });
    std::ranges::sort(cues, std::greater{}, &Cue::gain);
    return cues;
}

/// Once for each place, however long the fight there lasts.
bool MatchSounds::raises_alarm(const engine::View& view, const engine::Event& event, float now_s) {
    constexpr float kQuietSeconds = 20;
    constexpr engine::Fixed kReach = engine::Fixed::from_int(14);
    if (event.type != engine::EventType::Attacked || event.seat != view.seat ||
        !view.is_enemy(event.other)) {
        return false;
    }
    std::erase_if(battles_, [&](const Battle& old) { return now_s - old.since_s > kQuietSeconds; });
    for (Battle& battle : battles_) {
        if (within(battle.place, event.position, kReach)) {
            battle.since_s = now_s;
            return false;
        }
    }
    battles_.push_back({event.position, now_s});
    return true;
}

bool MatchSounds::newly_housed(const engine::View& view) {
    constexpr engine::Tick kReminderTicks = 30 * engine::kTicksPerSecond;
    const bool housed = view.tick >= next_housing_warning_ &&
                        std::ranges::any_of(view.buildings, [&](const engine::BuildingView& one) {
                            return one.owner == view.seat &&
                                   one.production.held_up == engine::Refusal::NeedsHousing;
                        });
    if (housed) {
        next_housing_warning_ = view.tick + kReminderTicks;
    }
    return housed;
}

Sound sound_of(const engine::Command& command) {
    using enum engine::CommandType;
    switch (command.type) {
    case Move:
    case Patrol:
    case Garrison:
    case Ungarrison:
    case SetRally:
        return Sound::Move;
    case Attack:
    case AttackMove:
        return Sound::Charge;
    case Gather:
    case Deliver:
    case Repair:
    case Heal:
        return Sound::Work;
    case Build:
        return Sound::Place;
    case Buy:
    case Sell:
    case Tribute:
        return Sound::Coins;
    default:
        return Sound::Click;
    }
}

Surroundings surroundings_of(const engine::View& view, const Camera& camera) {
    constexpr int kColumns = 12;
    constexpr int kRows = 8;
    constexpr float kShare = 1.F / (kColumns * kRows);
    Surroundings around{.wind = {1}, .hush_music = view.outcome.over()};
    const auto add = [](Surroundings::Source& source, float level, float pan) {
        source.level += level;
        source.pan += (pan - source.pan) * level / source.level;
    };
    const Rect screen = camera.viewport();
    for (int point = 0; point < kColumns * kRows; ++point) {
        const int row = point / kColumns;
        const float across = (static_cast<float>(point % kColumns) + 0.5F) / kColumns;
        const float down = (static_cast<float>(row) + 0.5F) / kRows;
        const engine::Tile tile = tile_of(world_vec(camera.to_world(
            screen.top_left() + Point{across * screen.width, down * screen.height})));
        const engine::DepositKindId deposit = view.land.deposit(tile);
        const float pan = 1.6F * (across - 0.5F);
        if (view.land.ground(tile) == engine::Ground::Water) {
            add(around.water, 4 * kShare, pan);
        } else if (view.land.explored(tile)) {
            const bool wooded =
                deposit && (*view.rules)[deposit].resource == engine::Resource::Wood;
            add(around.birds, (wooded ? 3 : 0.45F) * kShare, pan);
        }
    }
    for (const engine::BuildingView& building : view.buildings) {
        const engine::BuildingKind& kind = (*view.rules)[building.kind];
        if (!building.remembered && building.finished() && !kind.wall && !kind.deposit &&
            building.hp * 4 < building.max_hp * 3) {
            const Cue blaze = placed(Sound::Fire, centre_of(building.area), camera);
            if (blaze.gain > 0) {
                add(around.fire, 0.6F * blaze.gain, blaze.pan);
            }
        }
    }
    for (Surroundings::Source* source : {&around.birds, &around.water, &around.fire}) {
        source->level = std::min(source->level, 1.F);
    }
    return around;
}

} // namespace cohort::game
