#include "game/render/scene/crowd_spacing.hpp"

#include <gtest/gtest.h>

#include "game/render/drawing/decorations.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

/// A match whose crowd is followed tick by tick.
struct Throng {
    explicit Throng(std::string_view scenario, int seconds) : match{scenario} {
        for (int tick = 0; tick < seconds * engine::kTicksPerSecond; ++tick) {
            match.run_ticks(1);
            view = match.view(engine::kNature);
            crowd.follow(view, view.land.bounds(),
                         static_cast<double>(view.tick) / engine::kTicksPerSecond);
        }
    }

    [[nodiscard]] Point place_of(const engine::UnitView& unit, bool drawn) const {
        const WorldPoint place = drawn ? crowd.drawn_place(unit.id, world_point(unit.position))
                                       : world_point(unit.position);
        return {place.x, place.y};
    }
    /// The mean way from a unit to its nearest neighbour, in tiles.
    [[nodiscard]] float spacing(bool drawn) const {
        float sum = 0;
        for (const engine::UnitView& unit : view.units) {
            float nearest = 9;
            for (const engine::UnitView& other : view.units) {
                if (other.id != unit.id) {
                    nearest =
                        std::min(nearest, length(place_of(unit, drawn) - place_of(other, drawn)));
                }
            }
            sum += nearest;
        }
        return sum / static_cast<float>(view.units.size());
    }

    engine::TestMatch match;
    engine::View view;
    CrowdSpacing crowd;
};

TEST(CrowdSpacing, AMeleeIsDrawnWithRoomBetweenItsFighters) {
    const Throng melee{R"(
        size = [30, 30]
        units = [
            { seat = 1, kind = "swordsman", count = 25, at = [11, 15], group = "blue" },
            { seat = 2, kind = "swordsman", count = 25, at = [19, 15], group = "red" },
        ]
        orders = [
            { second = 0, group = "blue", order = "attack_move", to = [19, 15] },
            { second = 0, group = "red", order = "attack_move", to = [11, 15] },
        ])",
                       8};
    ASSERT_LT(melee.spacing(false), 0.55F);
    EXPECT_GT(melee.spacing(true), 0.7F);
    for (const engine::UnitView& unit : melee.view.units) {
        EXPECT_LE(length(melee.place_of(unit, true) - melee.place_of(unit, false)),
                  CrowdSpacing::kFarthestTiles + 0.01F);
    }
}

TEST(CrowdSpacing, RamsSpreadAlongAWallAndNotIntoIt) {
    const Throng siege{R"(
        size = [30, 30]
        buildings = [{ seat = 2, kind = "wonder", at = [16, 13] }]
        units = [{ seat = 1, kind = "ram", count = 6, at = [12, 15], group = "rams" }]
        orders = [{ second = 0, group = "rams", order = "attack_move", to = [18, 15] }])",
                       14};
    EXPECT_GT(siege.spacing(true), 1.05F);
    EXPECT_GT(siege.spacing(true), siege.spacing(false));
    for (const engine::UnitView& unit : siege.view.units) {
        const Point drawn = siege.place_of(unit, true);
        EXPECT_EQ(siege.view.building_at(engine::tile_of(world_vec({drawn.x, drawn.y}))), nullptr);
    }
}

TEST(CrowdSpacing, ALoneUnitIsDrawnWhereItIs) {
    const Throng pair{R"(
        size = [30, 30]
        units = [{ seat = 1, kind = "knight", at = [5, 5] }, { seat = 1, kind = "ram", at = [7, 5] }])",
                      1};
    for (const engine::UnitView& unit : pair.view.units) {
        EXPECT_EQ(pair.place_of(unit, true), pair.place_of(unit, false));
    }
}

} // namespace
} // namespace cohort::game
