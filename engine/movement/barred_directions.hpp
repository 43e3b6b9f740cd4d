#pragma once

#include "engine/core/fixed.hpp"
#include "engine/movement/directions.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cohort::engine {

/// Which of 64 directions around a walker are barred.
class BarredDirections {
public:
    /// Bars the directions less than `spread` from `middle`.
    void bar(Bearing middle, std::int32_t spread) {
        const std::int32_t first = (middle - spread + kFullTurn) / kSector + 1;
        const std::int32_t end = (middle + spread + kFullTurn + kSector - 1) / kSector;
        barred_ |= std::rotl((std::uint64_t{1} << (end - first)) - 1, first);
    }

    /// Bars the directions that lead to within `radius` of a point.
    void bar_disc(Polar centre, Fixed radius) {
        const std::int32_t sine = radius.raw * tables::kSteps / centre.length.raw;
        bar(centre.bearing, tables::kArcSines[std::min(sine, tables::kSteps)] + 1);
    }

    [[nodiscard]] bool clear() const { return barred_ == 0; }
    [[nodiscard]] bool bars(Bearing bearing) const { return (from(bearing) & 1) != 0; }

    /// The least turn to one `hand` (1 or -1) that leads from a barred bearing to an open one.
    /// About a full turn if there is none.
    [[nodiscard]] std::int32_t way_round(Bearing bearing, std::int32_t hand) const {
        const std::uint64_t ahead = from(bearing);
        const std::int32_t sectors =
            hand > 0 ? std::countr_one(ahead) : -1 - std::countl_one(ahead);
        return sectors * kSector + sector_of(bearing) * kSector - bearing;
    }

    friend BarredDirections operator|(BarredDirections a, BarredDirections b) {
        a.barred_ |= b.barred_;
        return a;
    }

private:
    static constexpr std::int32_t kSector = kFullTurn / 64;

    static std::int32_t sector_of(Bearing bearing) { return (bearing + kSector / 2) / kSector; }
    [[nodiscard]] std::uint64_t from(Bearing bearing) const {
        return std::rotr(barred_, sector_of(bearing));
    }

    std::uint64_t barred_ = 0;
};

} // namespace cohort::engine
