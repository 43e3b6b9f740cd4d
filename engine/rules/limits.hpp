#pragma once

#include <cstddef>
#include <cstdint>

/// The most that rules and set-ups may ask for. The simulation's arithmetic relies on these.
namespace cohort::engine::limits {

inline constexpr std::size_t kKinds = 250; ///< In each table of the rules.
inline constexpr std::size_t kClasses = 24;
inline constexpr std::size_t kDepositKinds = 12;
inline constexpr std::size_t kAges = 8;
inline constexpr std::size_t kEffects = 64; ///< Of one technology or civilisation.
inline constexpr std::size_t kIdBytes = 40;
inline constexpr std::size_t kNameBytes = 120;
inline constexpr std::size_t kTextBytes = 2'000;
inline constexpr std::size_t kScriptBytes = 1 << 20;

inline constexpr std::int32_t kAmount = 1'000'000; ///< Of one resource, in a price or a stockpile.
inline constexpr std::int32_t kDepositAmount = 30'000;
inline constexpr std::int32_t kPrice = 10'000; ///< At the market.
inline constexpr std::int32_t kPoints = 1'000; ///< Of score, for one thing.
inline constexpr std::int32_t kHitPoints = 30'000;
inline constexpr std::int32_t kDamage = 1'000;
inline constexpr std::int32_t kReachTiles = 20; ///< Of sight and of weapons.
inline constexpr std::int32_t kSplashTiles = 4;
inline constexpr std::int32_t kTilesPerSecond = 5; ///< Of walking.
inline constexpr std::int32_t kFlightTilesPerSecond = 40;
inline constexpr std::int32_t kShots = 20;
inline constexpr std::int32_t kGarrison = 40;
inline constexpr std::int32_t kQueue = 30;
inline constexpr std::int32_t kCarry = 1'000;
inline constexpr std::int32_t kGatherPer1000Seconds = 20'000;
inline constexpr std::int32_t kWorkPercent = 2'000;
inline constexpr std::int32_t kEffectPercent = 1'000;
inline constexpr std::int32_t kStartingUnits = 100;
inline constexpr std::int32_t kBuildingTiles = 8;
inline constexpr std::int32_t kFormationRank = 7;
inline constexpr std::int32_t kWindupSeconds = 5;
inline constexpr std::int32_t kTaskSeconds = 3'600;
inline constexpr std::int32_t kMatchSeconds = 24 * 3'600;

inline constexpr std::int32_t kMatchUnits = 2'000;
inline constexpr std::int32_t kScenarioUnits = 20'000;
inline constexpr std::size_t kUnitsPerTile = 4; ///< Of a scenario's open ground.
inline constexpr std::size_t kScenarioBuildings = 20'000;
inline constexpr std::size_t kScenarioDeposits = 20'000;
inline constexpr std::size_t kScenarioOrders = 20'000;
inline constexpr std::int32_t kMinHandicapPercent = 50;
inline constexpr std::int32_t kMaxHandicapPercent = 200;
inline constexpr std::int32_t kMinSpeedPercent = 50;
inline constexpr std::int32_t kMaxSpeedPercent = 400;

} // namespace cohort::engine::limits
