#include "game/bots/analysis/wall_planner.hpp"

#include <array>
#include <set>

namespace cohort::game {
namespace {

/// Besiegers file in from outside, one to a buildable tile, until no more can get through. The
/// tiles at which they jam are the shortest barrier (the max-flow min-cut theorem). Nobody cuts a
/// corner, so four ways from each tile are enough.
class Siege {
public:
    Siege(engine::TileRect box, const std::function<Footing(engine::Tile)>& footing_of)
        : box_{box}, stride_{box.width() + 2}, ways_{1, -1, stride_, -stride_},
          spots_(static_cast<std::size_t>(stride_) * (box.height() + 2)) {
        box.each([&](engine::Tile tile) { spots_[index_of(tile)].footing = footing_of(tile); });
    }

    /// False if there is no way in for one more.
    bool send_one_in() {
        came_from_.assign(2 * spots_.size(), kUnreached);
        queue_.clear();
        for (std::int32_t spot = 0; spot < std::ssize(spots_); ++spot) {
            if (spots_[spot].footing == Footing::Outside) {
                came_from_[entry_of(spot)] = entry_of(spot);
                reach(exit_of(spot), exit_of(spot));
            }
        }
        for (std::size_t next = 0; next != queue_.size();) {
            const std::int32_t door = queue_[next++];
            if (spots_[door / 2].footing == Footing::Inside) {
                tread_back_from(door);
                return true;
            }
            go_on_from(door);
        }
        return false;
    }

    /// The tiles that the last besieger could enter but not leave.
    [[nodiscard]] std::set<engine::Tile> jam() const {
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
        Footing footing = Footing::Blocked;
        std::int16_t crossings = 0;
        std::array<std::int16_t, 4> arrivals{}; ///< From the neighbour in each of `ways_`.
    };

    // Each spot has two doors.
    static std::int32_t entry_of(std::int32_t spot) { return 2 * spot; }
    static std::int32_t exit_of(std::int32_t spot) { return 2 * spot + 1; }

    [[nodiscard]] std::int32_t index_of(engine::Tile tile) const {
        return (tile.y - box_.low.y + 1) * stride_ + tile.x - box_.low.x + 1;
    }

    void reach(std::int32_t door, std::int32_t from) {
        if (came_from_[door] == kUnreached) {
            came_from_[door] = from;
            queue_.push_back(door);
        }
    }

    /// Forwards where there is room, or backwards along another's track, which sends him elsewhere.
    void go_on_from(std::int32_t door) {
        const std::int32_t at = door / 2;
        const Spot& spot = spots_[at];
        const bool leaving = door == exit_of(at);
        if (leaving ? spot.crossings > 0
                    : spot.crossings == 0 || spot.footing != Footing::Buildable) {
            reach(leaving ? entry_of(at) : exit_of(at), door);
        }
        for (std::size_t way = 0; way < ways_.size(); ++way) {
            const std::int32_t neighbour = at + ways_[way];
            if (leaving ? spots_[neighbour].footing != Footing::Blocked : spot.arrivals[way] > 0) {
                reach(leaving ? entry_of(neighbour) : exit_of(neighbour), door);
            }
        }
    }

    void tread_back_from(std::int32_t door) {
        for (; came_from_[door] != door; door = came_from_[door]) {
            const std::int32_t to = door / 2;
            const std::int32_t from = came_from_[door] / 2;
            const bool entered = door == entry_of(to);
            if (from == to) {
                spots_[to].crossings += entered ? -1 : 1;
            }
            for (std::size_t way = 0; way < ways_.size(); ++way) {
                spots_[to].arrivals[way] += entered && to + ways_[way] == from ? 1 : 0;
                spots_[from].arrivals[way] -= !entered && from + ways_[way] == to ? 1 : 0;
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
shortest_barrier(engine::TileRect box, const std::function<Footing(engine::Tile)>& footing_of,
                 std::int32_t most_tiles) {
    Siege siege{box, footing_of};
    for (std::int32_t sent = 0; siege.send_one_in();) {
        if (++sent > most_tiles) {
            return std::nullopt;
        }
    }
    std::vector<Stretch> stretches;
    for (std::set<engine::Tile> tiles = siege.jam(); !tiles.empty();) {
        stretches.push_back(take_stretch(tiles));
    }
    return stretches;
}

} // namespace cohort::game
