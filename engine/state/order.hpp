#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"

#include <cstddef>
#include <cstdint>

namespace cohort::engine {

enum class OrderType : std::uint8_t {
    Idle,
    Move,
    AttackMove,
    Patrol,
    Attack,
    Heal,
    Gather,  ///< From the target (a farm, an animal), or with none from the tile at `point`.
    Deliver, ///< Takes its load to the target, then goes back to where it came from.
    Build,
    Repair,
    Garrison,
    Count,
};

/// One thing that a unit has been told to do.
struct Order {
    OrderType type = OrderType::Idle;
    Vec point; ///< Where to go; with a target, where that was when the order was given.
    Target target;
    std::uint32_t march = 0; ///< Shared by the units of one formation: see `MarchId`.
    DepositKindId deposit;   ///< What it gathers, and looks for more of when that runs out.

    bool operator==(const Order&) const = default;

    static void fields(auto& self, auto& field) {
        field("type", self.type);
        field("point", self.point);
        field("target", self.target);
        field("march", self.march);
        field("deposit", self.deposit);
    }
};

/// The most orders that wait behind a unit's present one.
inline constexpr std::size_t kMaxQueuedOrders = 64;

/// How far a unit goes after enemies when it has not been told to.
enum class Stance : std::uint8_t {
    Aggressive,  ///< Pursues whatever it sees.
    Defensive,   ///< Pursues a short way, then returns.
    StandGround, ///< Fights without moving.
    Passive,     ///< Never fights unless told to.
    Count,
};

} // namespace cohort::engine
