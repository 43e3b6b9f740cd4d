#include "game/render/drawing/camera.hpp"

#include <gtest/gtest.h>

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

} // namespace
} // namespace cohort::game
