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
    static constexpr std::uint32_t kFirstSearch = ~0U - 1;

    /// A portal, and the best way found through it.
    struct Node {
        /// The number of the search above the cost. Searches count down, so any way beats what an
        /// earlier search left here. The cost is zero once visited, so that no later way does.
        std::uint64_t best = ~std::uint64_t{};
        std::uint32_t parent{};
        /// The sector that the way enters, and the portal as that sector knows it.
        std::uint8_t sector_x{};
        std::uint8_t sector_y{};
        std::uint8_t side{};
        std::uint8_t rank{};

        [[nodiscard]] WalkCost cost() const { return static_cast<WalkCost>(best); }
    };

    /// The best complete way so far.
    struct Finish {
        WalkCost cost = ~WalkCost{};
        std::uint32_t node = kNoNode;
        Tile tile{};
    };

    void begin(const PathLayer& layer);
    void cross(Tile sector, std::span<const Sector::Link> links, WalkCost cost,
               std::uint32_t parent, const GoalTiles& goal);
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
