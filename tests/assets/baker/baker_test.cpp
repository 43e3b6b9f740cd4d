#include <cstdlib>

#include <gmock/gmock.h>

#include "assets/baker/sheets/bake.hpp"
#include "assets/baker/tracing/tracer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::baker {
namespace {

namespace fs = std::filesystem;

constexpr Material kGrey{Finish::Flat, 0x808080};
constexpr Material kOwners{Finish::Flat, 0xffffff, true};

/// The height of whatever lies under a point, or -1.
double height_at(const Mesh& mesh, double x, double y) {
    return 10 - Tracer{mesh}.nearest({{x, y, 10}, {0, 0, -1}}, 11).distance;
}

TEST(Tracer, MeetsEachFormAtItsSurface) {
    Mesh mesh;
    mesh.ball({0, 0, 1}, 0.5, kGrey);
    mesh.taper({2, 0, 0}, {0.5, 0.5}, {0.1, 0.1}, 1, kGrey);
    mesh.cone({4, 0, 0}, {4, 0, 2}, 0.5, 0.1, kGrey);

    EXPECT_NEAR(height_at(mesh, 0.3, 0), 1.4, 1e-6);
    EXPECT_NEAR(height_at(mesh, 2.3, 0), 0.5, 1e-6);
    EXPECT_NEAR(height_at(mesh, 4.3, 0), 1, 1e-6);
    EXPECT_NEAR(height_at(mesh, 4.05, 0), 2, 1e-6);
    EXPECT_EQ(height_at(mesh, 1, 0), -1);
}

TEST(Tracer, FindsWhatTestingEveryShapeWouldFind) {
    Dice dice{7};
    Mesh mesh;
    for (int i = 0; i < 60; ++i) {
        mesh.ball(dice.direction(), 0.1, kGrey);
        mesh.rock(dice.direction(), {0.1, 0.2, 0.1}, kGrey, dice);
        const Vec3 from = dice.direction();
        mesh.rod(from, dice.direction(), 0.02, kGrey);
    }
    const Tracer tracer{mesh};
    int hits = 0;
    for (int i = 0; i < 500; ++i) {
        const Ray ray{dice.direction() * 0.7, dice.direction()};
        Hit expected{5};
        for (const Shape& shape : mesh.shapes()) {
            intersect(shape, ray, expected);
        }
        ASSERT_EQ(tracer.nearest(ray, 5).shape, expected.shape);
        ASSERT_EQ(tracer.blocked(ray, 5), expected.shape != nullptr);
        hits += expected.shape != nullptr ? 1 : 0;
    }
    EXPECT_THAT(hits, testing::AllOf(testing::Gt(100), testing::Lt(480)));
}

TEST(Mesh, CuttingLevelsWallsAndRoundTowersAndRemovesRoofs) {
    Mesh mesh;
    mesh.box({}, {1, 1}, 2, kGrey);
    mesh.ball(up(2), 0.5, kGrey);
    mesh.rod({3, 0, 0}, {3, 0, 2}, 0.5, kGrey);

    mesh.cut_above(0.75, kGrey);

    for (const double x : {0.0, 0.95, 3.0, 3.45}) {
        EXPECT_NEAR(height_at(mesh, x, 0), 0.75, 0.01) << x;
    }
}

TEST(Camera, ATileIs64By32PixelsRoundItsAnchor) {
    Mesh mesh;
    mesh.box({}, {0.5, 0.5}, 0.001, kGrey);

    const sprites::Image body = photograph(mesh, {}).body;

    EXPECT_EQ((std::array{body.left, body.top, body.width, body.height}),
              (std::array{-32, -16, 64, 32}));
}

TEST(Camera, AShadowFallsToTheRightAndAPlayersColourIsKeptApart) {
    Mesh mesh;
    mesh.ball(up(1.5), 0.2, kOwners);

    const sprites::Frame frame = photograph(mesh, kPlantLook);

    EXPECT_GT(frame.shadow.left, frame.body.left + frame.body.width);
    const std::size_t middle = frame.body.offset(frame.body.width / 2, frame.body.height / 2);
    EXPECT_THAT(std::span(frame.body.pixels).subspan(middle, 4),
                testing::ElementsAre(0, 0, 0, 255));
    EXPECT_GT(std::ranges::max(frame.shade.pixels), 200);
}

TEST(Camera, AnIconIsFilledWhateverTheSizeOfItsModel) {
    for (const double radius : {0.05, 3.0}) {
        Mesh mesh;
        mesh.ball({1, 2, 3}, radius, kGrey);
        const sprites::Image body = photograph_icon(mesh, kEmblemLook, {}).body;
        EXPECT_EQ(body.width, sprites::kIconPixels);
        EXPECT_NEAR(trimmed(body).width, sprites::kIconPixels - 3, 2);
    }
}

/// A bakery for one model: a ball of a radius, in four frames, and a still of a box.
struct Bakery {
    test::ScratchFolder folder;

    tl::expected<int, std::string> bake_ball(double radius, const Look& look = kUnitLook) const {
        const auto ball = [=](Mesh& mesh, const Shot& shot) {
            mesh.ball(up(shot.phase), radius, kGrey);
        };
        const auto box = [](Mesh& mesh, const Shot&) { mesh.box({}, {0.1, 0.1}, 0.1, kGrey); };
        const Models models{{"toy", {{"bounce", ball, look, 2, 2}, {"still", box, kUnitLook}}}};
        return bake(models, folder / "baked", ClipCache{folder / "cache"},
                    [](const Model&, int) {});
    }
};

TEST(Bake, TracesOnlyTheClipsThatChanged) {
    const Bakery bakery;
    EXPECT_EQ(bakery.bake_ball(0.1), 5);
    const std::string first = bakery.folder.read("baked/toy.sheet");

    EXPECT_EQ(bakery.bake_ball(0.12), 4);
    EXPECT_NE(bakery.folder.read("baked/toy.sheet"), first);
    EXPECT_EQ(bakery.bake_ball(0.1, kBuildingLook), 4);
    EXPECT_EQ(bakery.bake_ball(0.1), 0);
    EXPECT_EQ(bakery.folder.read("baked/toy.sheet"), first);
}

TEST(Bake, ADamagedCacheIsTracedAgainWithTheSameResult) {
    const Bakery bakery;
    ASSERT_TRUE(bakery.bake_ball(0.1));
    const std::string first = bakery.folder.read("baked/toy.sheet");
    for (const auto& entry : fs::directory_iterator{bakery.folder / "cache"}) {
        fs::resize_file(entry.path(), 40);
    }

    EXPECT_EQ(bakery.bake_ball(0.1), 5);
    EXPECT_EQ(bakery.folder.read("baked/toy.sheet"), first);
}

TEST(Bake, NeedsNoCacheButSaysWhenASheetCannotBeWritten) {
    const Bakery without_cache;
    without_cache.folder.write("cache", "a file in the folder's way");
    EXPECT_EQ(without_cache.bake_ball(0.1), 5);

    const Bakery without_output;
    without_output.folder.write("baked", "a file in the folder's way");
    EXPECT_THAT(without_output.bake_ball(0.1).error(), testing::HasSubstr("toy.sheet"));
}

TEST(ClipCache, PruningKeepsWhatWasUsedLately) {
    const test::ScratchFolder folder;
    const ClipCache cache{folder.path()};
    for (const std::uint64_t key : {1, 2}) {
        ASSERT_TRUE(cache.store(key, {.packed = {{}}}));
        fs::last_write_time(sprites::sheet_path(folder.path(), std::to_string(key)),
                            fs::file_time_type::clock::now() - std::chrono::days{40});
    }
    ASSERT_TRUE(cache.find(1));

    cache.prune();

    EXPECT_TRUE(cache.find(1));
    EXPECT_FALSE(cache.find(2));
}

TEST(ClipCache, ARelativeXdgPathIsIgnored) {
    const auto ends_well = [] {
        const test::ScratchFolder home;
        fs::current_path(home.path());
        setenv("HOME", home.path().c_str(), 1);
        setenv("XDG_CACHE_HOME", "relative", 1);
        return ClipCache::shared(home / "fallback").store(1, {.packed = {{}}}) &&
               fs::exists(home / ".cache/cohort/baked") && !fs::exists(home / "relative");
    };
    // In a process of its own, since it changes the environment.
    EXPECT_EXIT(std::_Exit(ends_well() ? 0 : 1), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace cohort::baker
