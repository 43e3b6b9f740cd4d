#include "engine/movement/directions.hpp"

namespace cohort::engine::tables {
namespace {

constexpr std::int64_t kFine = std::int64_t{1} << 28;
constexpr std::int64_t kFineHalfTurn = 843'314'857; // pi

/// The sine, times kFine, of `halves` half-bearings, up to a quarter turn: Taylor's series.
constexpr std::int64_t fine_sine(std::int32_t halves) {
    const std::int64_t x = kFineHalfTurn * halves / kFullTurn;
    std::int64_t sum = 0;
    std::int64_t term = x;
    for (std::int64_t power = 1; term != 0; power += 2) {
        sum += term;
        term = -term * x / kFine * x / kFine / ((power + 1) * (power + 2));
    }
    return sum;
}

constexpr std::int64_t fine_cosine(std::int32_t halves) {
    return fine_sine(2 * kQuarterTurn - halves);
}

constexpr std::array<Slope, kSteps + 1> make_slopes() {
    std::array<Slope, kSteps + 1> slopes{};
    Bearing bearing = 0;
    std::int64_t secant = 1 << kUnitBits;
    for (std::int64_t rise = 0; rise <= kSteps; ++rise) {
        while (fine_sine(2 * bearing + 1) * kSteps < fine_cosine(2 * bearing + 1) * rise) {
            ++bearing;
        }
        while (secant * secant * kSteps * kSteps < (kSteps * kSteps + rise * rise)
                                                       << 2 * kUnitBits) {
            ++secant;
        }
        slopes[rise] = {static_cast<std::uint16_t>(secant), bearing};
    }
    return slopes;
}

constexpr std::array<std::int16_t, kFullTurn> make_sines() {
    std::array<std::int16_t, kFullTurn> sines{};
    for (std::int32_t bearing = 0; bearing < kHalfTurn; ++bearing) {
        const std::int64_t sine = fine_sine(2 * std::min(bearing, kHalfTurn - bearing));
        sines[bearing] = static_cast<std::int16_t>(div_round(sine << kUnitBits, kFine));
        sines[bearing + kHalfTurn] = static_cast<std::int16_t>(-sines[bearing]);
    }
    return sines;
}

constexpr std::array<Bearing, kSteps + 1> make_arc_sines() {
    std::array<Bearing, kSteps + 1> arcs{};
    Bearing bearing = 0;
    for (std::int64_t sine = 0; sine <= kSteps; ++sine) {
        while (bearing < kQuarterTurn && fine_sine(2 * bearing + 1) * kSteps < sine * kFine) {
            ++bearing;
        }
        arcs[sine] = bearing;
    }
    return arcs;
}

} // namespace

constinit const std::array<Slope, kSteps + 1> kSlopes = make_slopes();
constinit const std::array<std::int16_t, kFullTurn> kSines = make_sines();
constinit const std::array<Bearing, kSteps + 1> kArcSines = make_arc_sines();

} // namespace cohort::engine::tables
