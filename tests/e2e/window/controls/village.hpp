#pragma once

#include <gmock/gmock.h>

#include "game/render/drawing/decorations.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {

/// A rich village with a few soldiers, whose enemy is far away.
inline constexpr std::string_view kVillage = R"(
victory = "conquest"
size = [64, 64]
camera = [20, 20]
reveal = "explored"
seats = [
    { seat = 1, age = 2, civilisation = "aldermark", resources = { food = 2000, wood = 2000, gold = 500, stone = 300 } },
    { seat = 2 },
]
buildings = [
    { seat = 1, kind = "town_centre", at = [13, 20] },
    { seat = 1, kind = "barracks", at = [14, 14] },
    { seat = 1, kind = "stable", at = [19, 11] },
    { seat = 1, kind = "house", at = [4, 30] },
    { seat = 1, kind = "house", at = [7, 30] },
    { seat = 1, kind = "farm", at = [16, 25] },
    { seat = 2, kind = "town_centre", at = [56, 56] },
]
units = [
    { seat = 1, kind = "villager", at = [20, 20] },
    { seat = 1, kind = "villager", at = [19, 22] },
    { seat = 1, kind = "spearman", at = [22, 18] },
    { seat = 1, kind = "spearman", at = [23, 16] },
    { seat = 1, kind = "spearman", at = [25, 15] },
    { seat = 1, kind = "archer", at = [23, 20] },
    { seat = 2, kind = "knight", at = [52, 8], group = "raider" },
]
orders = [{ second = 200, group = "raider", order = "attack_move", to = [23, 17] }]
)";

/// Ann, at the first frames of a match in that village.
class Village : public testing::Test {
protected:
    /// Long enough for an order to be carried into the world.
    void let_orders_land() { ann.wait(std::chrono::milliseconds{300}); }
    void select_soldiers() { ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_COMMA); }
    [[nodiscard]] engine::UnitView villager() const { return ann.units("villager").front(); }
    [[nodiscard]] engine::Production town_centre() const {
        return ann.buildings("town_centre").front().production;
    }
    [[nodiscard]] std::vector<std::string> selected_kinds() const {
        std::vector<std::string> kinds;
        for (const engine::UnitId id : ann.selection().units) {
            kinds.push_back((*ann.view().rules)[ann.view().find(id)->kind].id);
        }
        for (const engine::BuildingId id : ann.selection().buildings) {
            kinds.push_back((*ann.view().rules)[ann.view().find(id)->kind].id);
        }
        return kinds;
    }
    [[nodiscard]] engine::Tile looked_at() const {
        return engine::tile_of(game::world_vec(ann.hud().camera.centre()));
    }
    [[nodiscard]] static int tiles_between(engine::Tile a, engine::Tile b) {
        return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
    }

    void SetUp() override { ann.await_match(); }

    Launch launch;
    Player ann{{"play", "--local", "--window", "1280x720", "--scenario",
                launch.home->write("village.toml", kVillage)},
               launch};
};

} // namespace cohort::test
