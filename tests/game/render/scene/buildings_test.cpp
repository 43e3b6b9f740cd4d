#include "game/render/scene/buildings.hpp"

#include <gtest/gtest.h>

namespace cohort::game {
namespace {

TEST(Walls, JoinDiagonallyOnlyWhereTheyDoNotGoRound) {
    EXPECT_EQ(wall_joints({{5, 5}}, {5, 5}), 0U);
    EXPECT_EQ(wall_joints({{4, 5}, {5, 5}, {6, 5}}, {5, 5}), 0b0001'0001U);
    EXPECT_EQ(wall_joints({{5, 5}, {6, 6}, {6, 4}}, {5, 5}), 0b1000'0010U);
    EXPECT_EQ(wall_joints({{5, 5}, {6, 5}, {6, 6}}, {5, 5}), 0b0000'0001U);
}

} // namespace
} // namespace cohort::game
