#pragma once

#include "engine/core/vec.hpp"

#include <cstddef>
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

} // namespace cohort::engine
