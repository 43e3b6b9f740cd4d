#include "game/render/world_painter.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include "game/render/drawing/art.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/render/drawing/noise.hpp"
#include "game/render/drawing/occlusion.hpp"
#include "game/render/minimap.hpp"
#include "game/render/scene/remains.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/engine/support/test_match.hpp"
#include "tests/support/unseen_window.hpp"

namespace cohort::game {
namespace {

using engine::kBlue;
using engine::kRed;
using testing::ElementsAre;
using testing::IsEmpty;

/// A match on open ground, seen through a panel of a window.
class Painting : public testing::Test {
protected:
    static void SetUpTestSuite() { window = std::make_unique<UnseenWindow>(520, 400); }
    static void TearDownTestSuite() { window.reset(); }

    Painting() { camera.set_viewport({20, 10, 490, 380}); }

    [[nodiscard]] Frame frame_of(engine::Seat seat = engine::kNature) {
        const auto view = std::make_shared<engine::View>(match.view(seat));
        return {.view = view, .previous = view, .events = std::exchange(match.events, {})};
    }
    Image paint(const Frame& frame, const Decorations& decorations = {}) {
        window->frame(
            [&] { painter.paint(*ImGui::GetBackgroundDrawList(), camera, frame, decorations); });
        return (*window)->picture();
    }
    Image paint() { return paint(frame_of()); }

    /// The point this many pixels above the middle of a tile.
    [[nodiscard]] Point above(engine::Tile tile, float pixels) const {
        return camera.to_screen(world_point(engine::centre_of(tile))) - Point{0, pixels};
    }
    /// How many pixels within 24 of a point pass the test.
    static int count_near(const Image& image, Point point, const std::function<bool(Pixel)>& test) {
        int count = 0;
        for (int i = 0; i < 48 * 48; ++i) {
            count += test(image.nearest(static_cast<int>(point.x) - 24 + i % 48,
                                        static_cast<int>(point.y) - 24 + i / 48))
                         ? 1
                         : 0;
        }
        return count;
    }
    static bool is_red(Pixel p) { return (p >> 16 & 0xff) > 2 * (p >> 8 & 0xff) + 40; }
    static Pixel green_at(const Image& image, Point point) {
        return image.at(static_cast<int>(point.x), static_cast<int>(point.y)) >> 8 & 0xff;
    }

    static inline std::unique_ptr<UnseenWindow> window;
    engine::TestMatch match{40, 40};
    Art art;
    WorldPainter painter{art};
    Camera camera{40, 40};
};

TEST_F(Painting, AClickFindsAUnitByItsShapeAtEveryZoom) {
    const engine::UnitId unit = match.spawn(kBlue, "swordsman", {20, 20});
    for (int step = 0; step < std::ssize(kZoomSteps); ++step) {
        camera.set_zoom_step(step);
        paint();
        EXPECT_EQ(painter.pick(above({20, 20}, 28 * camera.zoom())).target.unit, unit);
        EXPECT_FALSE(painter.pick(above({20, 20}, 70 * camera.zoom())).target);
    }
}

TEST_F(Painting, OfTwoUnitsTheOneInFrontIsPicked) {
    const engine::UnitId front = match.spawn(kBlue, "swordsman", {21, 21});
    const engine::UnitId back = match.spawn(kBlue, "swordsman", {20, 20});
    paint();
    EXPECT_EQ(painter.pick(above({21, 21}, 33)).target.unit, front);
    EXPECT_EQ(painter.pick(above({20, 20}, 22)).target.unit, back);
}

TEST_F(Painting, BuildingsAndTreesArePickedByRoofAndCrown) {
    const engine::BuildingId house = match.place(kBlue, "house", {17, 21});
    match.deposit("tree", {23, 19});
    paint();
    EXPECT_EQ(painter.pick(above({17, 21}, 25)).target.building, house);
    EXPECT_EQ(painter.pick(above({23, 19}, 60)).deposit, (engine::Tile{23, 19}));
    EXPECT_FALSE(painter.pick({5, 5}).target) << "outside the panel";
}

TEST_F(Painting, AUnitBehindABuildingIsOutlinedAndCanBeClicked) {
    match.place(kBlue, "castle", {20, 20});
    const engine::UnitId hidden = match.spawn(kRed, "villager", {19, 19});
    match.spawn(kRed, "villager", {15, 21});
    const Image picture = paint();
    const auto is_outline = [](Pixel pixel) { return pixel == player_colour(1); };
    EXPECT_GT(count_near(picture, above({19, 19}, 20), is_outline), 40);
    EXPECT_EQ(count_near(picture, above({15, 21}, 20), is_outline), 0);
    EXPECT_EQ(painter.pick(above({19, 19}, 20)).target.unit, hidden);
}

TEST_F(Painting, ABoxTakesTheUnitsThatItTouches) {
    const engine::UnitId near = match.spawn(kBlue, "archer", {20, 20});
    match.spawn(kBlue, "archer", {23, 17});
    match.place(kBlue, "house", {17, 20});
    paint();
    EXPECT_THAT(painter.units_in(Rect::between(above({20, 20}, 25), {20, 10})), ElementsAre(near));
    EXPECT_THAT(painter.units_in(Rect::between(above({20, 20}, 60), {20, 10})), IsEmpty());
}

TEST_F(Painting, AUnitGlidesBetweenViewsUnlessPredictionPlacesIt) {
    const engine::UnitId unit = match.spawn(kBlue, "scout", {20, 20});
    match.command({.type = engine::CommandType::Move,
                   .units = {unit},
                   .point = engine::centre_of(engine::Tile{30, 20})});
    match.run_ticks(10);
    const Frame before = frame_of();
    match.run_ticks(1);
    Frame frame = frame_of();
    frame.previous = before.view;
    frame.blend = 0.25f;
    const float from = before.view->find(unit)->position.x.as<float>();
    const float to = frame.view->find(unit)->position.x.as<float>();
    ASSERT_GT(to, from);
    paint(frame);
    EXPECT_NEAR(painter.drawn_place(unit)->x, from + (to - from) / 4, 1e-4);

    frame.predicted = {{.id = unit, .x = 18.5f, .y = 22.5f}};
    paint(frame);
    EXPECT_EQ(painter.pick(above({18, 22}, 25)).target.unit, unit);
}

TEST_F(Painting, TheDeadLieForAWhileAndCannotBePicked) {
    const auto is_stained = [](Pixel p) { return (p >> 16 & 0xff) > (p >> 8 & 0xff) + 25; };
    const engine::UnitId unit = match.spawn(kRed, "archer", {20, 20});
    match.spawn(kRed, "archer", {2, 2});
    match.command({.type = engine::CommandType::Delete, .units = {unit}});
    match.run_ticks(1);
    paint();
    match.run_seconds(3);
    EXPECT_GT(count_near(paint(), above({20, 20}, 0), is_stained), 20);
    EXPECT_FALSE(painter.pick(above({20, 20}, 2)).target);
    match.run_seconds(static_cast<int>(Remains::kCorpseSeconds));
    EXPECT_EQ(count_near(paint(), above({20, 20}, 0), is_stained), 0);
}

TEST_F(Painting, GroundIsBrightInSightDimOnceSeenAndBlackOtherwise) {
    const engine::UnitId unit = match.spawn(kBlue, "villager", {17, 23});
    const Point spot = above({18, 24}, 0);
    const Image seen = paint(frame_of(kBlue));
    EXPECT_GT(green_at(seen, spot), 90U);
    EXPECT_LT(green_at(seen, above({23, 17}, 0)), 14U);

    match.command({.type = engine::CommandType::Move,
                   .units = {unit},
                   .point = engine::centre_of(engine::Tile{3, 23})});
    match.run_seconds(20);
    painter = WorldPainter{art};
    EXPECT_NEAR(green_at(paint(frame_of(kBlue)), spot), green_at(seen, spot) * 0.54, 8);
}

TEST_F(Painting, AModelThatWasNeverBakedBorrowsALikeOne) {
    engine::Rules rules = *engine::shipped_rules();
    const engine::UnitKindId rider = rules.units.find("scout");
    const engine::BuildingKindId mill = rules.buildings.find("mill");
    rules.units[rider].model = "centaur";
    rules.buildings[mill].model = "../no/such";
    EXPECT_EQ(model_of(art, rules, rider), "knight");
    EXPECT_EQ(model_of(art, rules, mill), "house");
    EXPECT_EQ(model_of(art, rules, rules.units.find("king")), "king");
    EXPECT_EQ(art.icon("king", "icon", player_colour(0), 37)->image().width(), 37);
    EXPECT_EQ(art.icon("centaur", "icon", player_colour(0), 37), nullptr);
}

TEST_F(Painting, WithoutBakedSpritesThereIsAnErrorAndNoCrash) {
    EXPECT_TRUE(art.check());
    Art none{"no-such-folder"};
    EXPECT_THAT(none.check().error().message, testing::HasSubstr("no-such-folder"));
    match.spawn(kBlue, "archer", {20, 20});
    const engine::BuildingId house = match.place(kBlue, "house", {17, 21});
    WorldPainter bare{none};
    window->frame([&] { bare.paint(*ImGui::GetBackgroundDrawList(), camera, frame_of()); });
    EXPECT_EQ(bare.pick(above({17, 21}, 0)).target.building, house);
}

TEST_F(Painting, MarksFarOffTheScreenAndAnEmptyPanelAreHarmless) {
    paint(); // Some of the first picture's ground is a sketch.
    const Image plain = paint();
    const Decorations far{.ghosts = {{match.building_kind("wall"), {-900, 900}}},
                          .refused_tiles = {{1000, -1000}},
                          .markers = {{.place = {-500, 500}}},
                          .routes = {{.points = {{-900, -900}, {-900, 900}}}},
                          .ranges = {{{500, 500}, 30}}};
    EXPECT_EQ(paint(frame_of(), far), plain);
    camera.set_viewport({});
    paint();
    EXPECT_THAT(painter.units_in({0, 0, 500, 500}), IsEmpty());
}

TEST_F(Painting, AfterAZoomAStretchedSpriteStandsInUntilAFrameHasTime) {
    const Pose castle{art.clip("castle", "idle")};
    const Rect natural = art.sprite(castle, kNaturalZoomStep)->bounds();
    const auto rough = art.sprite_or_stand_in(castle, 0);
    EXPECT_NEAR(rough->bounds().y, natural.y / 2, 1);
    EXPECT_NEAR(rough->bounds().height, natural.height / 2, 1);
    EXPECT_EQ(art.sprite_or_stand_in(castle, 0), rough);

    art.begin_frame();
    const auto finished = art.sprite_or_stand_in(castle, 0);
    EXPECT_NE(finished, rough);
    EXPECT_TRUE(finished->body.values == Art{}.sprite(castle, 0)->body.values);
}

TEST_F(Painting, LeavingOutWhatIsCoveredChangesNoPixel) {
    std::vector<std::pair<std::shared_ptr<const Sprite>, Point>> wood;
    for (int i = 0; i < 300; ++i) {
        const Pose pose{art.clip(i % 40 == 0 ? "castle" : "tree", "idle"),
                        static_cast<unsigned>(i)};
        wood.emplace_back(art.sprite(pose, i % 3 + 1),
                          Point{chance(i, 1) * 600 - 100, static_cast<float>(i) * 1.3f});
    }
    Image whole{400, 240, 0x406020};
    Image culled = whole;
    Occlusion occlusion;
    occlusion.clear(culled);
    std::vector<std::size_t> tickets(wood.size());
    for (std::size_t i = wood.size(); i-- > 0;) {
        tickets[i] = occlusion.add(*wood[i].first, wood[i].second, true);
    }
    int rows_left_out = 0;
    for (std::size_t i = 0; i < wood.size(); ++i) {
        const auto& [sprite, anchor] = wood[i];
        const auto runs = occlusion.showing(*sprite, tickets[i]);
        rows_left_out += static_cast<int>(std::ranges::count(runs, 0, &PixelRun::end));
        Canvas{whole}.body(*sprite, anchor);
        Canvas{culled}.body(*sprite, anchor, {}, runs);
    }
    EXPECT_TRUE(whole == culled);
    EXPECT_GT(rows_left_out, 5000);
}

TEST_F(Painting, TheMinimapShowsOnlyWhatTheSeatKnowsAndMapsClicksBack) {
    match.spawn(kBlue, "scout", {5, 30});
    match.spawn(kRed, "scout", {35, 10});
    Minimap minimap;
    const auto colour_at = [&](engine::Seat viewer, WorldPoint place) {
        window->frame([&] {
            minimap.paint(*ImGui::GetBackgroundDrawList(), {100, 50, 300, 200}, match.view(viewer));
        });
        const Point at = minimap.to_screen(place);
        return (*window)->picture().at(static_cast<int>(at.x), static_cast<int>(at.y));
    };
    EXPECT_EQ(colour_at(kBlue, {5.5f, 30.5f}), player_colour(0));
    EXPECT_EQ(colour_at(kBlue, {35.5f, 10.5f}), kOpaque | kDarkness);
    EXPECT_EQ(colour_at(engine::kNature, {35.5f, 10.5f}), player_colour(1));
    EXPECT_NEAR(minimap.to_world({250, 150}).x, 20, 0.01);
    EXPECT_NEAR(minimap.to_world({400, 150}).x, 40, 0.01);
    EXPECT_TRUE(minimap.contains({250, 80}));
    EXPECT_FALSE(minimap.contains({110, 80}));
}

} // namespace
} // namespace cohort::game
