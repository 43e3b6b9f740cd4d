#pragma once

#include "engine/paths/frontier.hpp"
#include "engine/paths/goal_tiles.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// A* from portal to portal: quick over any distance, but its walk swerves to pass the middle of
/// each opening.
class PortalSearch {
public:
    /// Fills `walk` with neighbouring tiles from the goal back to `start`, and returns the nodes
    /// visited. Some goal tile must be on the start's island, and none in its region.
    std::uint32_t run(const PathLayer& layer, Tile start, const GoalTiles& goal,
                      std::vector<Tile>& walk);

private:
    static constexpr std::uint32_t kNoNode = ~0U;

    /// A portal, and the best way found through it.
    struct Node {
        std::uint32_t search{};
        /// Zero once visited, so that no later way improves on it.
        WalkCost cost{};
        std::uint32_t parent{};
        /// The tile just past the portal, and the portal as that tile's sector knows it.
        std::uint16_t x : 10 {};
        std::uint16_t side : 2 {};
        std::uint16_t rank : 3 {};
        std::uint16_t y{};
    };

    /// The best complete way so far.
    struct Finish {
        WalkCost cost = ~WalkCost{};
        std::uint32_t node = kNoNode;
        Tile tile{};
    };

    void begin(const PathLayer& layer);
    void cross(Tile sector, Portal portal, WalkCost cost, std::uint32_t parent,
               const GoalTiles& goal);
    void visit(const PathLayer& layer, std::uint32_t id, const GoalTiles& goal);
    void trace(const PathLayer& layer, Tile start, std::vector<Tile>& walk) const;

    std::vector<Node> nodes_;
    Frontier frontier_;
    Finish finish_;
    std::uint32_t search_{};
    std::uint32_t sector_columns_{};
    std::uint32_t sector_edges_{};
};

} // namespace cohort::engine
