#pragma once

#include <array>
#include <cstdint>

#include "engine/core/fixed.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/limits.hpp"
#include "engine/rules/resources.hpp"

namespace cohort::engine {

/// Some of `Rules::classes`: bit n stands for class n.
using ClassSet = std::uint32_t;

/// A number for each of `Rules::classes`.
using PerClass = std::array<std::int16_t, limits::kClasses>;

/// The numbers of a unit or building kind that effects can change. Lengths are in tiles.
struct Stats {
    Resources cost;
    std::int32_t make_ticks = 1; ///< To train, or for one builder to build.
    std::int32_t hit_points = 1;
    std::int32_t regeneration_per_minute = 0;
    std::int32_t sight_tiles = 0;
    Fixed speed_per_tick{};

    PerClass attack{}; ///< All zero for the unarmed.
    PerClass armour{};
    Fixed range{};     ///< From edge to edge; zero in melee. A healer's reach too.
    Fixed min_range{}; ///< Nearer targets cannot be shot at.
    Fixed splash_radius{};
    std::int32_t reload_ticks = 1;
    std::int32_t accuracy_percent = 100; ///< Shots that fly where they were aimed.
    std::int32_t lead_percent = 0;       ///< How much of a target's movement the aim allows for.
    std::int32_t shots = 1; ///< In a volley. A building with none shoots only when garrisoned.
    std::int32_t heal_per_minute = 0; ///< What a healer gives, or a building to each one inside.

    /// By deposit kind; zero where the unit cannot gather.
    std::array<std::int32_t, limits::kDepositKinds> gather_per_1000_seconds{};
    std::int32_t carry = 0;
    /// How fast a unit builds and repairs (zero if it cannot), or a building trains and researches.
    std::int32_t work_percent = 0;
    std::int32_t yield = 0; ///< What a farm holds when sown, or an animal's carcass.
    std::int32_t housing = 0;
    std::int32_t garrison = 0; ///< Units that fit inside.

    [[nodiscard]] bool armed() const { return attack != PerClass{}; }
    [[nodiscard]] bool gathers(DepositKindId deposit) const {
        return deposit && gather_per_1000_seconds[deposit.index] > 0;
    }

    static void fields(auto& self, auto& field) {
        field("cost", self.cost);
        field("make_ticks", self.make_ticks);
        field("hit_points", self.hit_points);
        field("regeneration_per_minute", self.regeneration_per_minute);
        field("sight_tiles", self.sight_tiles);
        field("speed_per_tick", self.speed_per_tick);
        field("attack", self.attack);
        field("armour", self.armour);
        field("range", self.range);
        field("min_range", self.min_range);
        field("splash_radius", self.splash_radius);
        field("reload_ticks", self.reload_ticks);
        field("accuracy_percent", self.accuracy_percent);
        field("lead_percent", self.lead_percent);
        field("shots", self.shots);
        field("heal_per_minute", self.heal_per_minute);
        field("gather_per_1000_seconds", self.gather_per_1000_seconds);
        field("carry", self.carry);
        field("work_percent", self.work_percent);
        field("yield", self.yield);
        field("housing", self.housing);
        field("garrison", self.garrison);
    }
};

/// What one blow takes: attack less armour in each class of the target, and at least 1 in all.
[[nodiscard]] std::int32_t damage(const PerClass& attack, ClassSet target_classes,
                                  const PerClass& target_armour);

} // namespace cohort::engine
