#include "engine/maps/resource_patches.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

namespace cohort::engine {
namespace {

/// Of this many spots drawn, the loneliest is taken, which spreads a seat's patches round it.
constexpr std::int32_t kSpotsDrawn = 4;
constexpr std::size_t kSpotsTried = 6;
/// Early patches can crowd out later ones, so a seat's land may be laid out afresh.
constexpr std::int32_t kTriesPerSeat = 8;

/// No mine, bush or animal is more rows or columns than this from the middle of its group.
constexpr std::int32_t kMineRadius = 2;

/// The least walk from any other start to a patch that is `own` from its owner's.
constexpr WalkCost rivals_walk(WalkCost own) {
    return own + own / 4 + 2 * kStraightCost;
}

constexpr bool is_wood(ResourcePatch patch) {
    return patch.feature == Feature::Tree && patch.count > 1;
}

/// Places one seat's patches.
class Surveyor {
public:
    Surveyor(MapDraft& draft, std::span<const TileField<WalkCost>> walks, std::size_t owner)
        : draft_{draft}, walks_{walks}, owner_{owner}, home_{draft.layout.starts[owner].tile} {}

    bool place(ResourcePatch patch, std::int32_t tolerance) {
        for (std::int32_t play = 1; play <= tolerance; ++play) {
            const std::vector<Tile> spots = find_spots(patch, play);
            for (std::size_t tries = std::min(spots.size(), kSpotsTried); tries > 0; --tries) {
                const Tile spot = draw_lonely(spots);
                if (const std::vector<Tile> tiles = grow(patch, spot);
                    std::ssize(tiles) == patch.count) {
                    chosen_.push_back(spot);
                    settle(patch, tiles);
                    return true;
                }
            }
        }
        return false;
    }

private:
    [[nodiscard]] bool is_mine(Tile tile) const {
        for (std::size_t other = 0; other < walks_.size(); ++other) {
            if (other != owner_ && walks_[other][tile] < rivals_walk(walks_[owner_][tile])) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool suits(ResourcePatch patch, Tile tile) const {
        const DraftPlot& plot = draft_.plots[tile];
        return patch.feature == Feature::Tree ? plot.may_be_wooded() : plot.vacant();
    }

    /// Vacant close by, and walkable a little farther out.
    [[nodiscard]] bool has_room(ResourcePatch patch, Tile spot) const {
        const bool single = patch.count == 1;
        const std::int32_t vacant = single ? 0 : (is_wood(patch) ? 2 : 1);
        const std::int32_t walkable =
            single || patch.feature == Feature::Herd ? 1 : kMineRadius + 1;
        const TileRect room = TileRect::square(spot, 1).grown(walkable);
        return draft_.bounds().contains(room) &&
               !draft_.around(spot, vacant).any([&](Tile t) { return !suits(patch, t); }) &&
               !room.any([&](Tile tile) { return !draft_.plots[tile].walkable(); });
    }

    [[nodiscard]] std::vector<Tile> find_spots(ResourcePatch patch, std::int32_t play) const {
        const WalkCost least = static_cast<WalkCost>(patch.distance - play) * kStraightCost;
        const WalkCost most = static_cast<WalkCost>(patch.distance + play) * kStraightCost;
        std::vector<Tile> spots;
        draft_.around(home_, patch.distance + play).each([&](Tile tile) {
            const WalkCost walk = walks_[owner_][tile];
            if (walk >= least && walk <= most && is_mine(tile) && has_room(patch, tile)) {
                spots.push_back(tile);
            }
        });
        return spots;
    }

    Tile draw_lonely(std::span<const Tile> spots) {
        std::optional<Tile> best;
        for (std::int32_t draw = 0; draw < kSpotsDrawn; ++draw) {
            const Tile spot = spots[draft_.random.below(static_cast<std::int32_t>(spots.size()))];
            if (!best || loneliness(spot) > loneliness(*best)) {
                best = spot;
            }
        }
        return *best;
    }

    [[nodiscard]] std::int64_t loneliness(Tile spot) const {
        std::int64_t least = std::int64_t{kMaxMapSide} * kMaxMapSide;
        for (const Tile other : chosen_) {
            least = std::min(least, squared_tiles_between(spot, other));
        }
        return least;
    }

    /// Lower is sooner. A wood stretches across the line from the start, to give a long face.
    [[nodiscard]] Fixed growth_order(ResourcePatch patch, Tile spot, Tile tile) {
        const Vec offset = corner_of(tile - spot);
        if (!is_wood(patch)) {
            return length(offset) + Fixed::from_raw(draft_.random.below(Fixed::kOne));
        }
        const Vec outwards = with_length(corner_of(spot - home_), kOneTile);
        const Fixed depth = Fixed::from_raw(dot(offset, outwards) >> Fixed::kFractionBits);
        const Fixed breadth = Fixed::from_raw(cross(offset, outwards) >> Fixed::kFractionBits);
        return length({depth, scale_trunc(breadth, 3, 5)}) + draft_.fray[tile];
    }

    /// Exactly the patch's count of adjoining vacant tiles, or fewer if it is hemmed in.
    std::vector<Tile> grow(ResourcePatch patch, Tile spot) {
        constexpr std::int32_t kWoodRadius = 12;
        constexpr std::int32_t kWoodDepth = 4;
        const TileRect limits = draft_.around(spot, is_wood(patch) ? kWoodRadius : kMineRadius);
        const WalkCost nearest = walks_[owner_][spot] - kWoodDepth * kStraightCost;
        std::vector<Tile> grown;
        std::vector<Tile> seen{spot};
        std::vector<std::tuple<Fixed, Tile>> fringe{{Fixed{}, spot}};
        while (!fringe.empty() && std::ssize(grown) < patch.count) {
            const auto next = std::ranges::min_element(fringe);
            grown.push_back(std::get<Tile>(*next));
            fringe.erase(next);
            for (std::uint32_t step = 0; step < kStraightSteps; ++step) {
                const Tile tile = stepped(grown.back(), step);
                if (limits.contains(tile) && suits(patch, tile) &&
                    walks_[owner_][tile] >= nearest && std::ranges::count(seen, tile) == 0) {
                    seen.push_back(tile);
                    fringe.emplace_back(growth_order(patch, spot, tile), tile);
                }
            }
        }
        return grown;
    }

    void settle(ResourcePatch patch, std::span<const Tile> tiles) {
        const bool mine = patch.feature == Feature::Gold || patch.feature == Feature::Stone;
        for (const Tile tile : tiles) {
            draft_.plots[tile].feature = patch.feature;
            draft_.around(tile, is_wood(patch) ? 0 : 1).each([&](Tile near) {
                draft_.plots[near].kept_clear = true;
            });
            if (mine) {
                draft_.each_in_patch(centre_of(tile), kOneTile, kHalfTile, [&](Tile near) {
                    draft_.plots[near].ground = ScenarioTile::Dirt;
                });
            }
        }
    }

    MapDraft& draft_;
    std::span<const TileField<WalkCost>> walks_;
    std::size_t owner_;
    Tile home_;
    std::vector<Tile> chosen_;
};

bool place_for_seat(MapDraft& draft, std::span<const TileField<WalkCost>> walks, std::size_t owner,
                    std::span<const ResourcePatch> patches, std::int32_t tolerance) {
    const TileField<DraftPlot> untouched = draft.plots;
    for (std::int32_t tries = 0; tries < kTriesPerSeat; ++tries) {
        Surveyor surveyor{draft, walks, owner};
        if (std::ranges::all_of(patches,
                                [&](ResourcePatch b) { return surveyor.place(b, tolerance); })) {
            return true;
        }
        draft.plots = untouched;
    }
    return false;
}

} // namespace

bool place_patches(MapDraft& draft, std::span<const ResourcePatch> patches,
                   std::int32_t tolerance) {
    const std::int32_t farthest = std::ranges::max(patches, {}, &ResourcePatch::distance).distance;
    const WalkCost limit = rivals_walk(static_cast<WalkCost>(farthest + tolerance) * kStraightCost);
    std::vector<TileField<WalkCost>> walks;
    walks.reserve(draft.layout.starts.size());
    for (const Start& start : draft.layout.starts) {
        walks.push_back(draft.walk_costs(start.tile, limit));
    }
    for (std::size_t owner = 0; owner < walks.size(); ++owner) {
        if (!place_for_seat(draft, walks, owner, patches, tolerance)) {
            return false;
        }
    }
    return true;
}

} // namespace cohort::engine
