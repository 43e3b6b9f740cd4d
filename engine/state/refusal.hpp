#pragma once

#include <cstdint>

namespace cohort::engine {

/// Why something cannot be built, trained, researched or done.
enum class Refusal : std::uint8_t {
    None,
    // It is not on offer.
    Unavailable, ///< Not for this civilisation, or not made anywhere.
    Researched,
    Researching,
    NeedsAge,
    NeedsTechnology,
    NeedsBuilding,     ///< The one in its `Requirements`, or a market.
    NeedsAgeBuildings, ///< See `Technology::needs_buildings`.
    // It is on offer, but not just now.
    NeedsResources,
    QueueFull,
    NeedsHousing,
    UnitLimit,
    BuildingLimit,
    // The spot will not do.
    OffMap,
    Unexplored,
    BadGround,
    DepositInTheWay,
    BuildingInTheWay,
    EnemyInTheWay,
    // The order cannot be carried out.
    Treaty,
    NoRoomInside,
    NoDropOff,
    Count,
};

} // namespace cohort::engine
