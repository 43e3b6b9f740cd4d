#include "game/render/ground/terrain.hpp"

#include <gtest/gtest.h>

#include "game/render/drawing/art.hpp"
#include "game/render/drawing/decorations.hpp"

namespace cohort::game {
namespace {

class Ground : public testing::Test {
protected:
    Ground() {
        terrain.reset(200, 200);
        fresh.reset(200, 200);
        camera.set_viewport({0, 0, 1024, 512});
    }

    /// Returns the most chunks that any of the frames made.
    int run_frames(int count, Point pan = {}) {
        int most = 0;
        for (int frame = 0; frame < count; ++frame) {
            const int before = terrain.chunks_made();
            camera.pan(pan);
            terrain.prepare(camera);
            most = std::max(most, terrain.chunks_made() - before);
        }
        return most;
    }
    [[nodiscard]] Image picture_of(const Terrain& ground, double seconds = 0) const {
        Image image{1024, 512};
        ground.paint(image, image.rows(), camera, seconds);
        return image;
    }
    [[nodiscard]] bool is_finished() {
        do {
            fresh.prepare(camera);
        } while (fresh.stand_ins() > 0);
        return picture_of(terrain) == picture_of(fresh);
    }

    Art art;
    Terrain terrain{art};
    Terrain fresh{art};
    Camera camera{200, 200};
};

TEST_F(Ground, ScrollingFindsItReady) {
    run_frames(20);
    EXPECT_LE(run_frames(30, {25, 13}), Terrain::kSpareChunksPerFrame);
    EXPECT_TRUE(is_finished());
}

TEST_F(Ground, AJumpSketchesItAndTheNextFramesFinishIt) {
    EXPECT_LE(run_frames(1), Terrain::kUrgentChunksPerFrame);
    EXPECT_FALSE(is_finished());
    const Image sketch = picture_of(terrain);
    EXPECT_LE(run_frames(4), Terrain::kUrgentChunksPerFrame);
    ASSERT_TRUE(is_finished());

    const Image finished = picture_of(terrain);
    const auto green = [](Pixel pixel) { return static_cast<int>(pixel >> 8 & 0xff); };
    int difference = 0;
    for (int x = 0; x < sketch.width(); ++x) {
        difference += std::abs(green(sketch.at(x, x / 2)) - green(finished.at(x, x / 2)));
    }
    EXPECT_LT(difference / sketch.width(), 16);
}

TEST_F(Ground, ComingBackToAPlaceOrAZoomMakesNothing) {
    run_frames(20);
    const Camera home = camera;
    camera.look_at({20, 30});
    run_frames(5);
    camera.set_zoom_step(0);
    run_frames(5);
    camera = home;
    EXPECT_EQ(run_frames(1), 0);
}

TEST_F(Ground, AChangeReachesEveryCachedChunkThatItShowsIn) {
    run_frames(5);
    camera.set_zoom_step(kNaturalZoomStep + 1);
    run_frames(5);
    const engine::Tile middle = engine::tile_of(world_vec(camera.centre()));
    for (Terrain* each : {&terrain, &fresh}) {
        each->set(middle, kWaterBit);
        each->set(middle + engine::Tile{4, 0}, kTroddenBit);
    }
    for (const int step : {kNaturalZoomStep + 1, kNaturalZoomStep}) {
        camera.set_zoom_step(step);
        run_frames(15);
        EXPECT_TRUE(is_finished());
    }
    EXPECT_FALSE(picture_of(terrain, 0) == picture_of(terrain, 1)) << "the water moves";
}

} // namespace
} // namespace cohort::game
