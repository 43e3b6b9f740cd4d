#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"

#include <cstdint>

namespace cohort::engine {

/// A unit's place in every array that runs parallel to the world's units.
using UnitSlot = std::uint16_t;
inline constexpr UnitSlot kNoSlot = UINT16_MAX;

/// Two bodies that touch then stand on neighbouring tiles.
inline constexpr Fixed kMaxBodyRadius = kHalfTile;

/// How a body behaves in a crowd. From `Yielding` on it moves, and costs time each tick.
enum class Footing : std::uint8_t {
    Absent,   ///< Dead, or inside a building.
    Resting,  ///< Stands, and gives way to friends.
    Planted,  ///< Stands at its work or in a melee; others go round.
    Yielding, ///< Has nowhere to go, but is making room.
    Leaving,  ///< Steps off a foundation.
    Starting, ///< Was given a goal in this tick.
    Walking,
    Count,
};

/// What neighbours need to know of a unit, in half a cache line.
struct Body {
    Vec position;
    Vec velocity;             ///< In tiles a tick.
    std::uint32_t walked = 0; ///< All the way that it has come, in `kWalkedPerTile`ths of a tile.
    std::uint16_t stride = 0; ///< The length of `velocity`, in the same unit.
    std::uint16_t radius_raw = 0;
    UnitSlot next_on_tile = kNoSlot; ///< Belongs to `CrowdGrid`.
    SeatSet seen_by;                 ///< Its own team included. Empty while absent.
    Seat owner;
    UnitKindId kind;
    Footing footing = Footing::Absent;
    std::uint8_t facing = 0;

    static constexpr std::int32_t kWalkedPerTile = 4096;

    [[nodiscard]] Fixed radius() const { return {radius_raw}; }
    [[nodiscard]] bool present() const { return footing != Footing::Absent; }
    [[nodiscard]] bool moving() const { return stride != 0; }
    [[nodiscard]] bool under_way() const { return footing >= Footing::Starting; }

    static void fields(auto& self, auto& field) {
        field("position", self.position);
        field("velocity", self.velocity);
        field("walked", self.walked);
        field("stride", self.stride);
        field("radius", self.radius_raw);
        field("seen_by", self.seen_by);
        field("owner", self.owner);
        field("kind", self.kind);
        field("footing", self.footing);
        field("facing", self.facing);
    }
};

} // namespace cohort::engine
