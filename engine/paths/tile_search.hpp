#pragma once

#include "engine/paths/frontier.hpp"
#include "engine/paths/goal_tiles.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// Jump point search (Harabor and Grastien) within a window of the map: exact, and affordable over
/// short distances. Of equal walks it follows only the one that takes its diagonals first, so most
/// tiles are merely scanned, and only those just past a corner become nodes.
class TileSearch {
public:
    /// Fills `walk` with neighbouring tiles from the goal back to `start`, or empties it if no walk
    /// within 63 tiles of `middle` costs less than `limit`. Returns the work done, in nodes.
    std::uint32_t run(const OpenTiles& open, Tile start, const GoalTiles& goal, Tile middle,
                      WalkCost limit, std::vector<Tile>& walk);

private:
    struct Node {
        std::uint8_t search{};
        std::uint8_t last_step : 3 {};
        bool visited : 1 {};
        std::uint16_t cost{};
        std::uint16_t parent{};
    };

    [[nodiscard]] std::uint32_t id_of(Tile tile) const;
    [[nodiscard]] Tile tile_at(std::uint32_t id) const;
    [[nodiscard]] std::uint32_t onward_steps(Tile tile, std::uint32_t last_step) const;
    void add_node(Tile tile, WalkCost cost, std::uint32_t last_step);
    void scan_straight(Tile tile, WalkCost cost, std::uint32_t step);
    void scan_diagonal(Tile tile, WalkCost cost, std::uint32_t step);
    void trace(Tile end, Tile start, std::vector<Tile>& walk) const;

    std::vector<Node> nodes_;
    Frontier frontier_;
    std::uint8_t search_{};

    const OpenTiles* open_{};
    const GoalTiles* goal_{};
    TileRect window_;
    WalkCost limit_{};
    /// The node being visited.
    std::uint32_t origin_{};
    std::uint32_t scanned_{};
};

} // namespace cohort::engine
