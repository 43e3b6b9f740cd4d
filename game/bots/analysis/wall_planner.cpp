#include "game/bots/analysis/wall_planner.hpp"

#include <array>
#include <set>

namespace cohort::game {
namespace {

/// The shortest barrier between outside and inside, as the minimum cut of a flow in which each
/// buildable tile has room for one path (Edmonds-Karp). Nobody cuts a corner, so four ways from
/// each tile are enough.
class MinCut {
public:
    MinCut(engine::TileRect box, const std::function<WallTile(engine::Tile)>& wall_tile_of)
        : box_{box}, stride_{box.width() + 2}, ways_{1, -1, stride_, -stride_},
          spots_(static_cast<std::size_t>(stride_) * (box.height() + 2)) {
        box.each([&](engine::Tile tile) { spots_[index_of(tile)].wall_tile = wall_tile_of(tile); });
    }

    /// Adds one more path from outside to inside. False if there is no room for it.
    bool augment() {
        came_from_.assign(2 * spots_.size(), kUnreached);
        queue_.clear();
        for (std::int32_t spot = 0; spot < std::ssize(spots_); ++spot) {
            if (spots_[spot].wall_tile == WallTile::Outside) {
                came_from_[entry_of(spot)] = entry_of(spot);
                reach(exit_of(spot), exit_of(spot));
            }
        }
        for (std::size_t next = 0; next != queue_.size();) {
            const std::int32_t node = queue_[next++];
            if (spots_[node / 2].wall_tile == WallTile::Inside) {
                add_flow_to(node);
                return true;
            }
            expand(node);
        }
        return false;
    }

    /// The tiles that the last search could enter but not leave.
    [[nodiscard]] std::set<engine::Tile> cut() const {
        std::set<engine::Tile> tiles;
        box_.each([&](engine::Tile tile) {
            if (came_from_[entry_of(index_of(tile))] != kUnreached &&
                came_from_[exit_of(index_of(tile))] == kUnreached) {
                tiles.insert(tile);
            }
        });
        return tiles;
    }

private:
    static constexpr std::int32_t kUnreached = -1;

    struct Spot {
        WallTile wall_tile = WallTile::Blocked;
        std::int16_t flow = 0;
        std::array<std::int16_t, 4> inflow{}; ///< From the neighbour in each of `ways_`.
    };

    // Each spot is two nodes, so that the edge between them can limit its flow.
    static std::int32_t entry_of(std::int32_t spot) { return 2 * spot; }
    static std::int32_t exit_of(std::int32_t spot) { return 2 * spot + 1; }

    [[nodiscard]] std::int32_t index_of(engine::Tile tile) const {
        return (tile.y - box_.low.y + 1) * stride_ + tile.x - box_.low.x + 1;
    }

    void reach(std::int32_t node, std::int32_t from) {
        if (came_from_[node] == kUnreached) {
            came_from_[node] = from;
            queue_.push_back(node);
        }
    }

    /// Forwards where there is room, or backwards along another path, which reroutes that one.
    void expand(std::int32_t node) {
        const std::int32_t at = node / 2;
        const Spot& spot = spots_[at];
        const bool leaving = node == exit_of(at);
        if (leaving ? spot.flow > 0 : spot.flow == 0 || spot.wall_tile != WallTile::Buildable) {
            reach(leaving ? entry_of(at) : exit_of(at), node);
        }
        for (std::size_t way = 0; way < ways_.size(); ++way) {
            const std::int32_t neighbour = at + ways_[way];
            if (leaving ? spots_[neighbour].wall_tile != WallTile::Blocked : spot.inflow[way] > 0) {
                reach(leaving ? entry_of(neighbour) : exit_of(neighbour), node);
            }
        }
    }

    void add_flow_to(std::int32_t node) {
        for (; came_from_[node] != node; node = came_from_[node]) {
            const std::int32_t to = node / 2;
            const std::int32_t from = came_from_[node] / 2;
            const bool entered = node == entry_of(to);
            if (from == to) {
                spots_[to].flow += entered ? -1 : 1;
            }
            for (std::size_t way = 0; way < ways_.size(); ++way) {
                spots_[to].inflow[way] += entered && to + ways_[way] == from ? 1 : 0;
                spots_[from].inflow[way] -= !entered && from + ways_[way] == to ? 1 : 0;
            }
        }
    }

    engine::TileRect box_;
    std::int32_t stride_;
    std::array<std::int32_t, 4> ways_;
    std::vector<Spot> spots_;
    std::vector<std::int32_t> came_from_;
    std::vector<std::int32_t> queue_;
};

/// Takes the longest line that ends at the first of `tiles` out of them.
Stretch take_stretch(std::set<engine::Tile>& tiles) {
    Stretch longest;
    engine::TileRect::square({0, 0}, 1).grown(1).each([&](engine::Tile way) {
        Stretch line{*tiles.begin()};
        while (way != engine::Tile{0, 0} && tiles.contains(line.back() + way)) {
            line.push_back(line.back() + way);
        }
        if (line.size() > longest.size()) {
            longest = std::move(line);
        }
    });
    for (const engine::Tile tile : longest) {
        tiles.erase(tile);
    }
    return longest;
}

} // namespace

std::optional<std::vector<Stretch>>
shortest_barrier(engine::TileRect box, const std::function<WallTile(engine::Tile)>& wall_tile_of,
                 std::int32_t most_tiles) {
    MinCut min_cut{box, wall_tile_of};
    for (std::int32_t paths = 0; min_cut.augment();) {
        if (++paths > most_tiles) {
            return std::nullopt;
        }
    }
    std::vector<Stretch> stretches;
    for (std::set<engine::Tile> tiles = min_cut.cut(); !tiles.empty();) {
        stretches.push_back(take_stretch(tiles));
    }
    return stretches;
}

} // namespace cohort::game
