#include "assets/baker/geometry/noise.hpp"

namespace cohort::baker {
namespace {

double lattice(int x, int y, int seed) {
    std::uint32_t h = static_cast<std::uint32_t>(x) * 374761393U +
                      static_cast<std::uint32_t>(y) * 668265263U +
                      static_cast<std::uint32_t>(seed) * 2246822519U;
    h = (h ^ (h >> 13U)) * 1274126177U;
    h = (h ^ (h >> 16U)) * 2654435761U;
    return (h >> 8U) / 16777216.0;
}

int round_down(double x) {
    const auto whole = static_cast<int>(x);
    return x < whole ? whole - 1 : whole;
}

} // namespace

double cell_noise(double x, double y, int seed) {
    return lattice(round_down(x), round_down(y), seed);
}

double smooth_noise(double x, double y, int seed) {
    const int i = round_down(x);
    const int j = round_down(y);
    const double across = smoothstep(0, 1, x - i);
    return mix(mix(lattice(i, j, seed), lattice(i + 1, j, seed), across),
               mix(lattice(i, j + 1, seed), lattice(i + 1, j + 1, seed), across),
               smoothstep(0, 1, y - j));
}

double cloud_noise(double x, double y, int seed) {
    constexpr int kOctaves = 3;
    double sum = 0;
    double weight = 4.0 / 7;
    for (int octave = 0; octave < kOctaves; ++octave) {
        sum += weight * smooth_noise(x, y, seed + octave * 7);
        // Each octave is turned, or their grids would line up and show.
        const double turned_x = x * 1.6 + y * 1.2;
        y = y * 1.6 - x * 1.2 + 3;
        x = turned_x;
        weight /= 2;
    }
    return sum;
}

double Dice::between(double low, double high) {
    return mix(low, high, lattice(++rolls_, seed_, 1));
}

Vec3 Dice::direction() {
    const double z = spread(1);
    return around(between(0, 360), std::sqrt(1 - z * z), z);
}

} // namespace cohort::baker
