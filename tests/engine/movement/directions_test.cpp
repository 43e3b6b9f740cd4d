#include "engine/movement/directions.hpp"

#include "engine/core/random.hpp"
#include "engine/movement/barred_directions.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace cohort::engine {
namespace {

TEST(Bearings, PolarAgreesWithRealArithmetic) {
    Random random{1};
    for (std::int32_t trial = 0; trial < 5000; ++trial) {
        const std::int32_t most = Fixed::kOne << trial % 11;
        const Fixed x{random.between(-most, most)};
        const Fixed y{random.between(-most, most)};
        const Polar found = polar({x, y});
        const double length = std::hypot(x.raw, y.raw);
        const auto bearing = std::lround(std::atan2(y.raw, x.raw) / std::numbers::pi * kHalfTurn);

        ASSERT_NEAR(found.length.raw, length, length * 0.002 + 1);
        ASSERT_LE(angle_between(found.bearing, static_cast<Bearing>(bearing)), 1);
    }
}

TEST(Bearings, AlongIsTheInverseOfPolar) {
    for (std::int32_t bearing = 0; bearing < kFullTurn; ++bearing) {
        EXPECT_EQ(polar(along(static_cast<Bearing>(bearing), kOneTile)).bearing, bearing);
    }
}

TEST(Bearings, TheWayRoundADiscClearsItOnEitherHand) {
    for (std::int32_t bearing = 0; bearing < kFullTurn; ++bearing) {
        const auto ahead = static_cast<Bearing>(bearing);
        BarredDirections barred;
        barred.bar_disc({kOneTile, ahead}, kHalfTile);

        EXPECT_TRUE(barred.bars(ahead));
        for (const std::int32_t hand : {1, -1}) {
            const std::int32_t turn = barred.way_round(ahead, hand);
            EXPECT_FALSE(barred.bars(turned(ahead, turn)));
            EXPECT_NEAR(turn * hand, kFullTurn / 12.0 + 2.5, 2.5);
        }
    }
}

} // namespace
} // namespace cohort::engine
