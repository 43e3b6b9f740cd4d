#pragma once

#include "game/render/ground/ground_fields.hpp"

namespace cohort::game {

/// Colours still ground, pixel by pixel. `origin` is the image's top left in projected pixels; it
/// and the size are multiples of 8. Alpha becomes the depth of the water, and 0 on land. Returns
/// whether there is any water.
bool colour_ground(Image& image, const GroundFields& fields, Point origin, float zoom);

/// Copies a run of still ground that starts at projected pixel (x, y), adding the ripples and the
/// surf of this moment, and clears alpha. `count` is a multiple of 4.
void stir_water(Pixel* to, const Pixel* still, int count, int x, int y, double seconds);

} // namespace cohort::game
