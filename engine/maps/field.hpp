#pragma once

#include "engine/core/random.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// A value for each tile of a square map that is being generated.
template <class Value>
class TileField {
public:
    explicit TileField(std::int32_t side, Value value = {})
        : side_{side}, values_(static_cast<std::size_t>(side) * side, value) {}

    [[nodiscard]] TileRect bounds() const { return TileRect::square({}, side_); }
    [[nodiscard]] const std::vector<Value>& values() const { return values_; }
    Value& operator[](Tile tile) { return values_[tile.y * side_ + tile.x]; }
    const Value& operator[](Tile tile) const { return values_[tile.y * side_ + tile.x]; }

private:
    std::int32_t side_;
    std::vector<Value> values_;
};

/// Smooth random heights, mostly between -1 and 1.
using Noise = TileField<Fixed>;

/// Gradient noise with hills about `wavelength` tiles apart, and `octaves` - 1 finer layers.
[[nodiscard]] Noise make_noise(std::int32_t side, std::int32_t wavelength, std::int32_t octaves,
                               Random& random);

/// The height that `percent` of the tiles exceed.
[[nodiscard]] Fixed height_of_top(const Noise& noise, std::int32_t percent);

} // namespace cohort::engine
