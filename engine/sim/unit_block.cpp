#include "engine/sim/unit_block.hpp"

#include "engine/paths/path_grid.hpp"

#include <array>

namespace cohort::engine {
namespace {

constexpr std::array kBlockSpacings{kOneTile, Fixed::from_ratio(3, 4), Fixed::from_ratio(5, 8)};
/// How far past its own side a block may spill, in rows.
constexpr std::int32_t kSpillRows = 24;

/// The points of a lattice on which a unit of the block can stand.
struct Lattice {
    const PathGrid& paths;
    Seat seat;
    Tile middle;
    std::int32_t side;
    Fixed spacing;

    void try_point(Tile point, std::vector<Vec>& places) const {
        const Vec offset{spacing * (2 * point.x - side + 1), spacing * (2 * point.y - side + 1)};
        const Vec place = centre_of(middle) + scale_trunc(offset, 1, 2);
        if (paths.passable(tile_of(place), seat) && paths.connected(middle, tile_of(place), seat)) {
            places.push_back(place);
        }
    }

    /// The ring that lies `rows` outside the block.
    void try_ring(std::int32_t rows, std::vector<Vec>& places) const {
        const std::int32_t low = -rows;
        const std::int32_t high = side - 1 + rows;
        for (std::int32_t along = 0; along < high - low; ++along) {
            for (const Tile point : {Tile{low + along, low}, Tile{high, low + along},
                                     Tile{high - along, high}, Tile{low, high - along}}) {
                try_point(point, places);
            }
        }
    }
};

} // namespace

std::vector<Vec> lay_out_block(const PathGrid& paths, Seat seat, Tile middle, std::int32_t count) {
    const std::optional<Tile> open = paths.nearest_open(centre_of(middle), seat);
    if (!open || count <= 0) {
        return {};
    }
    const auto side = static_cast<std::int32_t>(isqrt(count - 1)) + 1;
    Lattice lattice{paths, seat, *open, side, {}};
    std::vector<Vec> places;
    for (const Fixed spacing : kBlockSpacings) {
        if (std::ssize(places) < count) {
            places.clear();
            lattice.spacing = spacing;
            TileRect::square({}, side).each([&](Tile point) { lattice.try_point(point, places); });
        }
    }
    for (std::int32_t rows = 1; rows <= side + kSpillRows && std::ssize(places) < count; ++rows) {
        lattice.try_ring(rows, places);
    }
    if (places.empty()) {
        places.push_back(centre_of(*open));
    }
    // In a pen too small for them all they double up, and push each other apart.
    for (std::size_t shared = 0; std::ssize(places) < count; ++shared) {
        places.push_back(Vec{places[shared]});
    }
    places.resize(count);
    return places;
}

} // namespace cohort::engine
