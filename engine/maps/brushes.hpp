#pragma once

#include "engine/maps/draft.hpp"

#include <cstdint>

namespace cohort::engine {

/// Lakes, ridges and wild forests keep this many tiles from each start, so that all homes are
/// alike.
inline constexpr std::int32_t kHomelandRadius = 19;

/// Patches scattered by noise.
struct Scatter {
    std::int32_t percent;    ///< Of the map.
    std::int32_t wavelength; ///< About how far apart they are, in tiles.
};

/// A way that is kept clear. It fords water and breaks through cliffs.
struct Track {
    Fixed half_width;
    /// How much of its length shows as bare earth.
    std::int32_t worn_percent;
};

void scatter_dirt(MapDraft& draft, Scatter scatter);
void scatter_lakes(MapDraft& draft, Scatter scatter);
void scatter_forests(MapDraft& draft, Scatter scatter);
void scatter_lone_trees(MapDraft& draft);
/// Winding lines of cliff, broken by passes.
void raise_ridges(MapDraft& draft);
/// Rivers from the middle of the map to its edge, between the teams.
void dig_rivers(MapDraft& draft);

/// A track from each start to the middle of the map.
void lay_spokes(MapDraft& draft, Track track);
/// A track round the map through all the starts.
void lay_ring(MapDraft& draft, Track track);
/// Keeps later lakes and forests out of a rough circle.
void clear_glade(MapDraft& draft, Vec middle, std::int32_t radius);

/// Rounds off water and cliffs, and lines them with sand and scree. Follows the tracks.
void weather(MapDraft& draft);
/// Plants trees wherever nobody could walk to, so that all open land hangs together. False if that
/// buried a start, a gate or an animal.
[[nodiscard]] bool overgrow_pockets(MapDraft& draft);

} // namespace cohort::engine
