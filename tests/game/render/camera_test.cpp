#include "game/render/camera.hpp"

#include <gtest/gtest.h>

#include "game/render/colours.hpp"
#include "game/render/stage/buildings.hpp"

namespace cohort::game {
namespace {

Camera camera_in_a_panel() {
    Camera camera{100, 60};
    camera.set_viewport({40, 20, 800, 600});
    return camera;
}

TEST(Camera, ShowsItsCentreInTheMiddleAndXRunningDownToTheRight) {
    const Camera camera = camera_in_a_panel();
    EXPECT_EQ(camera.to_screen({50, 30}), (Point{440, 320}));
    EXPECT_EQ(camera.to_screen({51, 30}), (Point{472, 336}));
    EXPECT_EQ(camera.to_screen({50, 31}), (Point{408, 336}));
}

TEST(Camera, ScreenAndWorldAgreeAtEveryZoom) {
    Camera camera = camera_in_a_panel();
    camera.look_at({12.3f, 45.6f});
    for (int step = 0; step < std::ssize(kZoomSteps); ++step) {
        camera.set_zoom_step(step);
        EXPECT_LT(length(camera.to_screen(camera.to_world({123, 456})) - Point{123, 456}), 0.01f);
    }
}

TEST(Camera, ZoomingKeepsTheGroundUnderTheMouseAndStopsAtTheLastStep) {
    Camera camera = camera_in_a_panel();
    const Point mouse{700, 100};
    for (const int steps : {1, 1, -3, 99, -99}) {
        const WorldPoint under = camera.to_world(mouse);
        camera.zoom_by(steps, mouse);
        EXPECT_LT(length(camera.to_screen(under) - mouse), 1.5f);
    }
    EXPECT_EQ(camera.zoom(), kZoomSteps.front());
}

TEST(Camera, PansByPixelsAndSlidesAlongTheEdgeOfTheMap) {
    Camera camera = camera_in_a_panel();
    const Point before = camera.to_screen({50, 30});
    camera.pan({64, -10});
    EXPECT_EQ(camera.to_screen({50, 30}), (before - Point{64, -10}));

    for (int frame = 0; frame < 500; ++frame) {
        camera.pan({30, 0});
    }
    EXPECT_NEAR(camera.centre().x, 100, 0.1);
    EXPECT_LT(camera.centre().x, 100);
    EXPECT_EQ(camera.centre().y, 0);
}

TEST(Walls, JoinDiagonallyOnlyWhereTheyDoNotGoRound) {
    EXPECT_EQ(wall_joints({{5, 5}}, {5, 5}), 0U);
    EXPECT_EQ(wall_joints({{4, 5}, {5, 5}, {6, 5}}, {5, 5}), 0b0001'0001U);
    EXPECT_EQ(wall_joints({{5, 5}, {6, 6}, {6, 4}}, {5, 5}), 0b1000'0010U);
    EXPECT_EQ(wall_joints({{5, 5}, {6, 5}, {6, 6}}, {5, 5}), 0b0000'0001U);
}

using Triple = std::array<double, 3>;
using Eyes = std::array<Triple, 3>;

/// CIELAB, as seen by eyes that mix linear red, green and blue in this way.
Triple perceived(Pixel pixel, const Eyes& eyes) {
    const auto mixed_by = [](const Eyes& rows, const Triple& in) {
        Triple out{};
        for (std::size_t i = 0; i < 9; ++i) {
            out[i / 3] += rows[i / 3][i % 3] * in[i % 3];
        }
        return out;
    };
    const auto linear = [&](int shift) { return std::pow((pixel >> shift & 0xff) / 255.0, 2.2); };
    Triple xyz = mixed_by({{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}},
                          mixed_by(eyes, {linear(16), linear(8), linear(0)}));
    for (double& part : xyz) {
        part = part > 0.008856 ? std::cbrt(part) : 7.787 * std::max(part, 0.0) + 16.0 / 116;
    }
    return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

TEST(PlayerColours, EveryPairStaysApartForEachKindOfColourBlindness) {
    // Usual sight, then the model of Machado, Oliveira and Fernandes for no red, green or blue
    // cones.
    const std::array<Eyes, 4> kinds{{
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
        {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
        {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
    }};
    // About ten times the least difference that can be noticed.
    constexpr double kPlainlyDifferent = 20;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        for (unsigned one = 0; one < kPlayerColours.size(); ++one) {
            for (unsigned other = 0; other < one; ++other) {
                const Triple a = perceived(player_colour(one), kinds[kind]);
                const Triple b = perceived(player_colour(other), kinds[kind]);
                EXPECT_GT(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), kPlainlyDifferent)
                    << kPlayerColours[one].name << " and " << kPlayerColours[other].name
                    << ", kind " << kind;
            }
        }
    }
}

} // namespace
} // namespace cohort::game
