#pragma once

#include <compare>
#include <cstdint>

namespace cohort::engine {

/// Names an entity: its slot, which it keeps for life, and which of the slot's occupants it is.
/// Generation 0 names nothing.
template <class Entity>
struct Handle {
    std::uint16_t slot = 0;
    std::uint16_t generation = 0;

    /// Whether it names something, alive or not.
    constexpr explicit operator bool() const { return generation != 0; }

    /// The handle as one number, for scripts and as a key.
    [[nodiscard]] constexpr std::uint32_t bits() const {
        return std::uint32_t{generation} << 16 | slot;
    }
    static constexpr Handle from_bits(std::uint32_t packed) {
        return {static_cast<std::uint16_t>(packed), static_cast<std::uint16_t>(packed >> 16)};
    }

    friend constexpr auto operator<=>(Handle, Handle) = default;

    static void fields(auto& self, auto& field) {
        field("slot", self.slot);
        field("generation", self.generation);
    }
};

struct Unit;
struct Building;
using UnitId = Handle<Unit>;
using BuildingId = Handle<Building>;

/// A unit, a building or nothing. A unit counts first.
struct Target {
    UnitId unit;
    BuildingId building;

    constexpr Target() = default;
    constexpr Target(UnitId id) : unit{id} {}
    constexpr Target(BuildingId id) : building{id} {}

    constexpr explicit operator bool() const { return unit || building; }
    friend constexpr auto operator<=>(Target, Target) = default;

    static void fields(auto& self, auto& field) {
        field("unit", self.unit);
        field("building", self.building);
    }
};

} // namespace cohort::engine
