#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/core/vec.hpp"

namespace cohort::engine {

struct Scenario;

/// Which tiles of a scenario's terrain are still free for a building or a deposit.
class FreeTiles {
public:
    explicit FreeTiles(const Scenario& scenario);

    /// Takes `area`, or else gives its first tile that is off the map, not open or taken.
    [[nodiscard]] std::optional<Tile> claim(TileRect area);

    /// How many units fit on the free tiles, shoulder to shoulder.
    [[nodiscard]] std::size_t room_for_units() const;

private:
    const Scenario& scenario_;
    std::vector<bool> free_;
    std::size_t free_tiles_ = 0;
};

} // namespace cohort::engine
