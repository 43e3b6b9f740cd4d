#include <set>

#include <gmock/gmock.h>

#include "assets/sprites/sheet.hpp"
#include "game/base/files/folders.hpp"
#include "game/content/rules_loader.hpp"

namespace cohort::sprites {
namespace {

const engine::Rules& rules() {
    static const engine::Rules shipped = game::load_rules().value();
    return shipped;
}

Sheet baked(const std::string& model) {
    const auto sheet = load_sheet(game::baked_folder(), model);
    EXPECT_TRUE(sheet) << sheet.error();
    return sheet.value_or(Sheet{});
}

/// The model has these clips, each with at least that many facings and no blank frame.
void expect_clips(const std::string& model, std::initializer_list<const char*> names,
                  int facings = 1) {
    const Sheet sheet = baked(model);
    for (const char* name : names) {
        SCOPED_TRACE(model + ":" + name);
        const Clip* clip = sheet.find(name);
        ASSERT_NE(clip, nullptr);
        EXPECT_GE(clip->facings, facings);
        EXPECT_TRUE(std::ranges::none_of(
            clip->packed, [](const PackedFrame& frame) { return frame.body.png.empty(); }));
    }
}

TEST(ShippedSprites, EveryUnitStandsWalksFightsAndDiesInEightFacings) {
    for (const auto& kind : rules().units) {
        expect_clips(kind.model, {"idle", "walk", "death"}, 8);
        expect_clips(kind.model, {"icon"});
        if (kind.id != "king" && kind.id != "deer") {
            expect_clips(kind.model, {"attack"}, 8);
        }
    }
    expect_clips("villager",
                 {"chop", "mine", "forage", "farm", "build", "hunt", "butcher", "carry_food",
                  "carry_wood", "carry_gold", "carry_stone"},
                 8);
    expect_clips("healer", {"heal"}, 8);
}

TEST(ShippedSprites, EveryBuildingRisesStandsAndFalls) {
    for (const auto& kind : rules().buildings) {
        expect_clips(kind.model, {"idle", "construction", "rubble", "icon"});
    }
    for (const char* model : {"wall", "palisade"}) {
        expect_clips(model, {"run"}, 4);
        expect_clips(model, {"arm"}, 8);
    }
    expect_clips("gate", {"open", "shut"}, 4);
}

TEST(ShippedSprites, EveryDepositAndProjectileIsDrawn) {
    for (const auto& kind : rules().deposits) {
        expect_clips(kind.model, {"idle", "icon"});
    }
    for (const auto& kind : rules().projectiles) {
        expect_clips(kind.model, {"fly"});
    }
}

TEST(ShippedSprites, EveryTechnologyHasAnEmblemOrAPortrait) {
    const Sheet icons = baked("icons");
    for (const auto& technology : rules().technologies) {
        if (icons.find(technology.icon) == nullptr) {
            expect_clips(technology.icon, {"icon"});
        }
    }
}

TEST(ShippedSprites, NoTwoKindsShareAModel) {
    std::set<std::string> models;
    for (const auto& kind : rules().units) {
        EXPECT_TRUE(models.insert(kind.model).second) << kind.id;
    }
    for (const auto& kind : rules().buildings) {
        EXPECT_TRUE(models.insert(kind.model).second) << kind.id;
    }
}

TEST(ShippedSprites, AUnitShowsItsOwnersColourFromEverySide) {
    constexpr int kLeastPixels = 25;
    for (const auto& kind : rules().units) {
        if (kind.id == "deer" || kind.id == "boar") {
            continue;
        }
        const Sheet sheet = baked(kind.model);
        const Clip* idle = sheet.find("idle");
        ASSERT_NE(idle, nullptr);
        for (unsigned facing = 0; facing < 8; ++facing) {
            const auto coloured = std::ranges::count_if(idle->frame(facing, 0).shade.pixels,
                                                        [](int shade) { return shade > 64; });
            EXPECT_GE(coloured, kLeastPixels) << kind.id << " facing " << facing;
        }
    }
}

} // namespace
} // namespace cohort::sprites
