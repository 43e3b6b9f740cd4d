#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/core/tick.hpp"
#include "engine/rules/effect.hpp"

namespace cohort::engine {

/// The values that a stat may take, in its own unit. Both ends are included.
struct StatRange {
    std::int32_t least = 0;
    std::int32_t most = 0;
};

/// Of a unit, raw. Every unit fits through a gap of one tile.
inline constexpr StatRange kRadiusRange{Fixed::from_ratio(10, 100).raw,
                                        Fixed::from_ratio(45, 100).raw};

/// Of a projectile's speed, raw.
inline constexpr StatRange kFlightRange{
    Fixed::kOne / kTicksPerSecond, limits::kFlightTilesPerSecond* Fixed::kOne / kTicksPerSecond};

[[nodiscard]] constexpr StatRange range_of(Stat stat) {
    switch (stat) {
    case Stat::Cost:
        return {0, limits::kAmount};
    case Stat::Yield:
        return {0, limits::kDepositAmount};
    case Stat::MakeTime:
    case Stat::Reload:
        return {1, limits::kTaskSeconds * kTicksPerSecond};
    case Stat::HitPoints:
        return {1, limits::kHitPoints};
    case Stat::Regeneration:
    case Stat::Heal:
        return {0, limits::kHitPoints};
    case Stat::Sight:
        return {0, limits::kReachTiles};
    case Stat::Speed:
        return {0, limits::kTilesPerSecond * Fixed::kOne / kTicksPerSecond};
    case Stat::Attack:
    case Stat::Armour:
        return {0, limits::kDamage};
    case Stat::Range:
    case Stat::MinRange:
        return {0, limits::kReachTiles * Fixed::kOne};
    case Stat::Splash:
        return {0, limits::kSplashTiles * Fixed::kOne};
    case Stat::Shots:
        return {0, limits::kShots};
    case Stat::Gather:
        return {0, limits::kGatherPer1000Seconds};
    case Stat::Carry:
        return {0, limits::kCarry};
    case Stat::Work:
        return {0, limits::kWorkPercent};
    case Stat::Housing:
        return {0, limits::kMatchUnits};
    case Stat::Garrison:
        return {0, limits::kGarrison};
    case Stat::Accuracy:
    case Stat::Lead:
    case Stat::MarketFee:
    case Stat::TributeFee:
        break;
    }
    return {0, 100};
}

/// Calls `visit(stat, part, number)` for each integer in `stats`. A stat without parts has part 0.
constexpr void each_number(auto& stats, auto&& visit) {
    const auto parts = [&](Stat stat, auto& numbers) {
        for (std::size_t part = 0; part < numbers.size(); ++part) {
            visit(stat, part, numbers[part]);
        }
    };
    const auto whole = [&](Stat stat, auto& number) { visit(stat, std::size_t{0}, number); };
    parts(Stat::Cost, stats.cost.amounts);
    whole(Stat::MakeTime, stats.make_ticks);
    whole(Stat::HitPoints, stats.hit_points);
    whole(Stat::Regeneration, stats.regeneration_per_minute);
    whole(Stat::Sight, stats.sight_tiles);
    whole(Stat::Speed, stats.speed_per_tick.raw);
    parts(Stat::Attack, stats.attack);
    parts(Stat::Armour, stats.armour);
    whole(Stat::Range, stats.range.raw);
    whole(Stat::MinRange, stats.min_range.raw);
    whole(Stat::Splash, stats.splash_radius.raw);
    whole(Stat::Reload, stats.reload_ticks);
    whole(Stat::Accuracy, stats.accuracy_percent);
    whole(Stat::Lead, stats.lead_percent);
    whole(Stat::Shots, stats.shots);
    whole(Stat::Heal, stats.heal_per_minute);
    parts(Stat::Gather, stats.gather_per_1000_seconds);
    whole(Stat::Carry, stats.carry);
    whole(Stat::Work, stats.work_percent);
    whole(Stat::Yield, stats.yield);
    whole(Stat::Housing, stats.housing);
    whole(Stat::Garrison, stats.garrison);
}

} // namespace cohort::engine
