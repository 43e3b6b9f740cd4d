#include "engine/maps/noise.hpp"

#include "engine/maps/start_layout.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Where a row or a column falls between two lines of the lattice.
struct LatticePlace {
    std::int32_t line;
    Fixed past;
    Fixed eased;
};

std::vector<LatticePlace> lattice_places(std::int32_t side, std::int32_t wavelength,
                                         std::int32_t shift) {
    std::vector<LatticePlace> places;
    for (std::int32_t at = shift; at < side + shift; ++at) {
        const Fixed past = Fixed::from_ratio(at % wavelength, wavelength);
        places.push_back({at / wavelength, past,
                          mul_floor(mul_floor(past, past), Fixed::from_int(3) - past * 2)});
    }
    return places;
}

void add_octave(Noise& noise, std::int32_t wavelength, Fixed strength, Random& random) {
    const std::int32_t side = noise.bounds().width();
    TileField<Vec> slopes{side / wavelength + 3};
    slopes.bounds().each(
        [&](Tile at) { slopes[at] = towards(random.below(kFullCircle), strength); });
    const auto columns = lattice_places(side, wavelength, random.below(wavelength));
    const auto rows = lattice_places(side, wavelength, random.below(wavelength));
    const auto blend = [](Fixed a, Fixed b, Fixed share) { return a + mul_floor(b - a, share); };
    noise.bounds().each([&](Tile tile) {
        const LatticePlace& x = columns[tile.x];
        const LatticePlace& y = rows[tile.y];
        const auto height_from = [&](Tile corner) {
            const Vec offset = Vec{x.past, y.past} - corner_of(corner);
            return Fixed::from_raw(dot(slopes[Tile{x.line, y.line} + corner], offset) >>
                                   Fixed::kFractionBits);
        };
        noise[tile] += blend(blend(height_from({0, 0}), height_from({1, 0}), x.eased),
                             blend(height_from({0, 1}), height_from({1, 1}), x.eased), y.eased);
    });
}

} // namespace

Noise make_noise(std::int32_t side, std::int32_t wavelength, std::int32_t octaves, Random& random) {
    Noise noise{side};
    Fixed strength = Fixed::from_int(2);
    for (std::int32_t octave = 0; octave < octaves; ++octave) {
        add_octave(noise, std::max(wavelength >> octave, 2), strength, random);
        strength = scale_trunc(strength, 2, 5);
    }
    return noise;
}

Fixed height_of_top(const Noise& noise, std::int32_t percent) {
    std::vector<Fixed> heights = noise.values();
    const auto place = heights.begin() + (std::ssize(heights) - 1) * (100 - percent) / 100;
    std::ranges::nth_element(heights, place);
    return *place;
}

} // namespace cohort::engine
