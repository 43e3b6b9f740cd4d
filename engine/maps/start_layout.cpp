#include "engine/maps/start_layout.hpp"

#include "engine/core/assert.hpp"
#include "engine/core/tile_steps.hpp"
#include "engine/rules/setup.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace cohort::engine {
namespace {

// A medium map is 120 tiles wide for two seats and 200 for eight.
constexpr std::uint64_t kSharedTiles = 6'000;
constexpr std::uint64_t kTilesPerSeat = 4'250;
constexpr std::array<std::uint32_t, 3> kSidePercentBySize{85, 100, 120};
constexpr std::int32_t kLeastEdgeDistance = 24;
constexpr std::int32_t kMostRadiusPercent = 36;

/// Bhaskara's approximation, good to 0.002.
Fixed sine(Azimuth bearing) {
    constexpr std::int64_t kHalfCircle = kFullCircle / 2;
    const std::int64_t angle = bearing % kHalfCircle;
    const std::int64_t arch = angle * (kHalfCircle - angle);
    const Fixed size = Fixed::from_ratio(16 * arch, 5 * kHalfCircle * kHalfCircle - 4 * arch);
    return bearing % kFullCircle < kHalfCircle ? size : -size;
}

/// Teams in a random order, and each team's seats in a random order.
std::vector<Start> seats_in_ring_order(const MatchSetup& setup, Random& random) {
    struct Draw {
        std::uint64_t team_lot;
        std::uint64_t seat_lot;
        Seat seat;
    };
    const std::uint64_t salt = random.next();
    std::vector<Draw> draws;
    for (std::size_t index = 0; index < setup.seats.size(); ++index) {
        const std::uint64_t team = setup.seats[index].team;
        const std::uint64_t side = team != 0 ? kMaxSeats + team : index;
        draws.push_back({scramble(salt + side), random.next(), kPlayerSeats[index]});
    }
    // No two lots are equal, since `scramble` is one to one.
    std::ranges::sort(draws, {}, [](const Draw& d) { return std::tuple{d.team_lot, d.seat_lot}; });
    std::vector<Start> starts;
    starts.reserve(draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) {
        starts.push_back({.seat = draws[i].seat,
                          .first_of_team = i == 0 || draws[i].team_lot != draws[i - 1].team_lot});
    }
    return starts;
}

/// Two or four starts have the most room towards the corners.
Azimuth first_bearing(std::size_t seats, Random& random) {
    if (seats > 2 && seats != 4) {
        return random.below(kFullCircle);
    }
    constexpr Azimuth kPlay = kFullCircle / 48;
    const Azimuth corner = kFullCircle / 8 + random.below(4) * kFullCircle / 4;
    return corner + random.between(-kPlay, kPlay);
}

} // namespace

Vec towards(Azimuth bearing, Fixed length) {
    return {mul_trunc(sine(bearing + kFullCircle / 4), length), mul_trunc(sine(bearing), length)};
}

const Start& Layout::nearest_start(Tile tile) const {
    return *std::ranges::min_element(
        starts, {}, [&](const Start& start) { return squared_tiles_between(start.tile, tile); });
}

std::int32_t Layout::outpost_distance() const {
    constexpr std::int32_t kLeast = 27;
    constexpr std::int32_t kMost = 42;
    // Towards the middle each seat's wedge of land narrows, the sooner the more seats there are.
    const auto crowded_middle = static_cast<std::int32_t>(starts.size()) * 4;
    return std::clamp(std::min(radius * 7 / 10, radius - crowded_middle), kLeast, kMost);
}

Layout lay_out(const MatchSetup& setup, Random& random) {
    const std::size_t seats = setup.seats.size();
    COHORT_ASSERT(seats >= 1 && seats <= kMaxSeats);
    const std::uint32_t medium =
        isqrt(kSharedTiles + kTilesPerSeat * std::max<std::size_t>(seats, 2));
    Layout layout;
    layout.side = static_cast<std::int32_t>(
        medium * kSidePercentBySize[static_cast<std::size_t>(setup.map_size)] / 100);
    layout.starts = seats_in_ring_order(setup, random);

    Azimuth bearing = first_bearing(seats, random);
    Fixed widest;
    for (Start& start : layout.starts) {
        start.bearing = bearing;
        const Vec direction = towards(bearing, kOneTile);
        widest = std::max({widest, abs(direction.x), abs(direction.y)});
        bearing += layout.spacing();
    }
    const Fixed room = Fixed::from_int(layout.side / 2 - kLeastEdgeDistance);
    layout.radius =
        std::min(div_trunc(room, widest).floor(), layout.side * kMostRadiusPercent / 100);
    for (Start& start : layout.starts) {
        start.tile =
            tile_of(layout.middle() + towards(start.bearing, Fixed::from_int(layout.radius)));
    }
    return layout;
}

} // namespace cohort::engine
