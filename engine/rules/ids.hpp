#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace cohort::engine {

/// A place in one of the tables of `Rules`, or none. Each table has its own type of index.
template <class Tag>
struct KindId {
    static constexpr std::uint8_t kNone = 255;

    std::uint8_t index = kNone;

    [[nodiscard]] static constexpr KindId at(std::size_t place) {
        return {static_cast<std::uint8_t>(place)};
    }
    constexpr explicit operator bool() const { return index != kNone; }
    constexpr auto operator<=>(const KindId&) const = default;

    static void fields(auto& self, auto& field) { field("index", self.index); }
};

using UnitKindId = KindId<struct UnitKind>;
using BuildingKindId = KindId<struct BuildingKind>;
using DepositKindId = KindId<struct DepositKind>;
using ProjectileKindId = KindId<struct ProjectileKind>;
using TechnologyId = KindId<struct Technology>;
using CivilisationId = KindId<struct Civilisation>;

/// Ages count from 1.
using Age = std::uint8_t;

} // namespace cohort::engine
