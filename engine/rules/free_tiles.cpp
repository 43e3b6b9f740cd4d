#include "engine/rules/free_tiles.hpp"

#include "engine/rules/limits.hpp"
#include "engine/rules/scenario.hpp"

namespace cohort::engine {

FreeTiles::FreeTiles(const Scenario& scenario) : scenario_{scenario} {
    free_.reserve(scenario.terrain.size());
    for (const ScenarioTile tile : scenario.terrain) {
        free_.push_back(is_open(tile));
        free_tiles_ += is_open(tile) ? 1 : 0;
    }
}

std::optional<Tile> FreeTiles::claim(TileRect area) {
    Tile last;
    const bool obstructed = area.any([&](Tile tile) {
        last = tile;
        return !scenario_.contains(tile) || !free_[scenario_.index_of(tile)];
    });
    if (obstructed) {
        return last;
    }
    area.each([&](Tile tile) {
        free_[scenario_.index_of(tile)] = false;
        --free_tiles_;
    });
    return std::nullopt;
}

std::size_t FreeTiles::room_for_units() const {
    return free_tiles_ * limits::kUnitsPerTile;
}

} // namespace cohort::engine
