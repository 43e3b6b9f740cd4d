#pragma once

#include "engine/paths/open_tiles.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cohort::engine {

/// Pulls a walk taut, like a string: what remains is the shortest line that passes each obstacle on
/// the same side, half a tile clear of it.
class Funnel {
public:
    /// `walk` is a chain of neighbouring tiles that cuts no corner. Fills `bends` with its first
    /// tile, those where the string turns, and its last.
    void pull(const OpenTiles& open, std::span<const Tile> walk, std::vector<Tile>& bends);

private:
    /// A passage from one row to the next, which the string may take in any of these columns.
    struct Descent {
        std::int32_t from_row;
        std::int32_t to_row;
        Columns columns;
    };

    void find_descents(const OpenTiles& open, std::span<const Tile> walk);
    void pull_stretch(std::int32_t first_row, std::int32_t last_row,
                      std::vector<Tile>& bends) const;

    std::vector<Descent> descents_;
    /// Where the string may cross each row of a stretch that leads only up or only down. The first
    /// and the last are single columns.
    std::vector<Columns> stretch_;
};

/// Drops each bend that a straight lane can skip, which may pass an obstacle on its other side.
void cut_needless_bends(const OpenTiles& open, std::vector<Tile>& bends);

} // namespace cohort::engine
