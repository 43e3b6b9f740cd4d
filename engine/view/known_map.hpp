#pragma once

#include "engine/state/terrain.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace cohort::engine {

enum class Fog : std::uint8_t { Unexplored, Explored, Visible };

/// The map as one seat knows it. Tiles off the map count as unexplored.
class KnownMap {
public:
    KnownMap() = default;
    /// `known` has the deposits as they were last seen, and the amounts of those in sight.
    KnownMap(Terrain known, std::vector<Fog> fog)
        : known_{std::move(known)}, fog_{std::move(fog)} {}

    [[nodiscard]] std::int32_t width() const { return known_.width(); }
    [[nodiscard]] std::int32_t height() const { return known_.height(); }
    [[nodiscard]] TileRect bounds() const { return known_.bounds(); }
    [[nodiscard]] bool contains(Tile tile) const { return known_.contains(tile); }

    [[nodiscard]] Fog fog(Tile tile) const {
        return contains(tile) ? fog_[static_cast<std::size_t>(tile.y) * width() + tile.x]
                              : Fog::Unexplored;
    }
    [[nodiscard]] bool explored(Tile tile) const { return fog(tile) != Fog::Unexplored; }
    [[nodiscard]] bool visible(Tile tile) const { return fog(tile) == Fog::Visible; }
    /// Row by row.
    [[nodiscard]] std::span<const Fog> fog_cells() const { return fog_; }

    /// Nothing where it is unexplored.
    [[nodiscard]] std::optional<Ground> ground(Tile tile) const {
        return explored(tile) ? std::optional{known_.ground[tile]} : std::nullopt;
    }
    /// As it was last seen; none where it is unexplored.
    [[nodiscard]] DepositKindId deposit(Tile tile) const {
        return explored(tile) ? known_.deposits[tile] : DepositKindId{};
    }
    /// What a deposit in sight has left. One in the fog is taken to be untouched.
    [[nodiscard]] std::int32_t amount(const Rules& rules, Tile tile) const {
        return explored(tile) ? known_.amount(rules, tile) : 0;
    }

    /// The whole map's ground, for a picture that is painted once and then covered with fog. It is
    /// not for bots or rules of play. Its `content_hash` tells one map from another.
    [[nodiscard]] const Grid<Ground>& ground_to_paint() const { return known_.ground; }
    /// Changes when a deposit is seen to come or go, though not when more is explored.
    [[nodiscard]] std::uint64_t deposits_version() const { return known_.deposits.content_hash(); }

private:
    Terrain known_;
    std::vector<Fog> fog_;
};

} // namespace cohort::engine
