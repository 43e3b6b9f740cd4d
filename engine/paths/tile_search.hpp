#pragma once

#include "engine/paths/frontier.hpp"
#include "engine/paths/goal_tiles.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// A* from tile to tile, within 63 tiles of the start: exact, and affordable over short distances.
class TileSearch {
public:
    static constexpr WalkCost kAnyCost = 0xFFFF;

    /// Fills `walk` with neighbouring tiles from the goal back to `start`, or empties it if no walk
    /// costs less than `limit`. Returns the nodes visited.
    std::uint32_t run(const OpenTiles& open, Tile start, const GoalTiles& goal, WalkCost limit,
                      std::vector<Tile>& walk);

private:
    struct Node {
        std::uint8_t search{};
        std::uint8_t step_back : 3 {};
        bool visited : 1 {};
        std::uint16_t cost{};
    };

    [[nodiscard]] std::uint32_t id_of(Tile tile) const;
    void reach(Tile tile, WalkCost cost, std::uint32_t step_back, const GoalTiles& goal);

    std::vector<Node> nodes_;
    Frontier frontier_;
    Tile corner_{};
    WalkCost limit_{};
    std::uint8_t search_{};
};

} // namespace cohort::engine
