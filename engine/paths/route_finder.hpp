#pragma once

#include "engine/paths/path_grid.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace cohort::engine {

/// What a search found. The waypoints belong to the finder, and last until its next search.
struct Route {
    /// At least one. The start is left out, and the last is where the walk ends. Bends lie on tile
    /// centres with half a tile of room on either side, so each leg is walkable from anywhere in
    /// the tile where it begins.
    std::span<const Vec> waypoints;
    /// False if the goal is blocked or cut off: the route then ends as near to it as one can get.
    bool reaches_goal{};
    /// The cost of the search in nodes (at least 1), the same on every machine.
    std::uint32_t work{};
};

/// Finds any-angle routes. It holds only scratch memory, which has no effect on results and stops
/// growing once warm: keep one per thread, outside the world.
///
/// A walker that starts on a blocked tile is first led to the nearest open one.
class RouteFinder {
public:
    RouteFinder();
    RouteFinder(RouteFinder&&) noexcept;
    RouteFinder& operator=(RouteFinder&&) noexcept;
    ~RouteFinder();

    /// A route that ends exactly on `to`.
    [[nodiscard]] Route to_point(const PathGrid& grid, Seat seat, Vec from, Vec to);

    /// A route that ends within `reach` of the edge of `area` (a building, a tree), on whichever
    /// side is the shortest walk. A reach under a sixteenth of a tile counts as a sixteenth.
    [[nodiscard]] Route to_area(const PathGrid& grid, Seat seat, Vec from, TileRect area,
                                Fixed reach);

private:
    class Search;
    std::unique_ptr<Search> search_;
};

} // namespace cohort::engine
