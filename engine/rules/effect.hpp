#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/rules/ids.hpp"
#include "engine/rules/stats.hpp"

namespace cohort::engine {

/// A number that an effect can change: one of `Stats`, or for the fees one of the seat's own.
enum class Stat : std::uint8_t {
    Cost,
    MakeTime,
    HitPoints,
    Regeneration,
    Sight,
    Speed,
    Attack,
    Armour,
    Range,
    MinRange,
    Splash,
    Reload,
    Accuracy,
    Lead,
    Shots,
    Heal,
    Gather,
    Carry,
    Work,
    Yield,
    Housing,
    Garrison,
    MarketFee,
    TributeFee,
};

/// What files and bots call each stat, in the order of the enum.
inline constexpr std::array<std::string_view, 24> kStatIds{
    "cost",     "time",   "hit_points", "regeneration", "sight",      "speed",
    "attack",   "armour", "range",      "min_range",    "splash",     "reload",
    "accuracy", "lead",   "shots",      "heal",         "gather",     "carry",
    "work",     "yield",  "housing",    "garrison",     "market_fee", "tribute_fee"};
static_assert(kStatIds.size() == static_cast<std::size_t>(Stat::TributeFee) + 1);

/// Effects apply in this order, so the order of research never matters.
enum class Operation : std::uint8_t { Set, Add, Percent };

/// One change that a technology or civilisation makes to its seat's numbers.
struct Effect {
    static constexpr std::uint8_t kEveryPart = 255;

    Stat stat = Stat::Cost;
    std::uint8_t part =
        kEveryPart; ///< Which resource, class or deposit kind, where a stat has parts.
    Operation operation = Operation::Add;
    std::int32_t amount = 0; ///< In the stat's own unit (raw, for a `Fixed`), or percent more.
    Age from_age = 1;

    // It changes whatever any of these names.
    ClassSet classes = 0;
    std::vector<UnitKindId> units;
    std::vector<BuildingKindId> buildings;
    std::vector<TechnologyId> technologies; ///< Only their cost and time can change.

    static void fields(auto& self, auto& field) {
        field("stat", self.stat);
        field("part", self.part);
        field("operation", self.operation);
        field("amount", self.amount);
        field("from_age", self.from_age);
        field("classes", self.classes);
        field("units", self.units);
        field("buildings", self.buildings);
        field("technologies", self.technologies);
    }
};

} // namespace cohort::engine
