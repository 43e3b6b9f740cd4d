#include "engine/movement/crowd_grid.hpp"

namespace cohort::engine {

CrowdGrid::CrowdGrid(std::int32_t width, std::int32_t height, std::int32_t seats)
    : width_{width}, height_{height}, blocks_across_{(width + kBlockSide - 1) / kBlockSide},
      seats_{seats}, first_(static_cast<std::size_t>(width + 2) * (height + 2), kNoSlot),
      occupied_(word_of({0, (height + kBlockSide - 1) / kBlockSide})) {}

void CrowdGrid::insert(std::span<Body> bodies, UnitSlot slot, Tile tile) {
    UnitSlot* link = &first_[cell_of(tile)];
    while (*link < slot) {
        link = &bodies[*link].next_on_tile;
    }
    bodies[slot].next_on_tile = *link;
    *link = slot;
    mark(tile, bodies[slot].owner, true);
}

void CrowdGrid::erase(std::span<Body> bodies, UnitSlot slot, Tile tile) {
    const Seat owner = bodies[slot].owner;
    bool companion = false;
    for (UnitSlot* link = &first_[cell_of(tile)]; *link != kNoSlot;) {
        Body& body = bodies[*link];
        if (*link == slot) {
            *link = body.next_on_tile;
        } else {
            companion = companion || body.owner == owner;
            link = &body.next_on_tile;
        }
    }
    mark(tile, owner, companion);
}

void CrowdGrid::mark(Tile tile, Seat seat, bool occupied) {
    const auto x = static_cast<unsigned>(tile.x);
    const auto y = static_cast<unsigned>(tile.y);
    const unsigned bit = y % kBlockSide * kBlockSide + x % kBlockSide;
    std::uint64_t& word =
        occupied_[word_of({tile.x / kBlockSide, tile.y / kBlockSide}) + seat.number];
    word = (word & ~(std::uint64_t{1} << bit)) | std::uint64_t{occupied} << bit;
}

} // namespace cohort::engine
