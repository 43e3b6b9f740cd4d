#include <algorithm>

#include <SDL_keyboard.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "game/render/drawing/decorations.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;
using game::Point;

/// Knows nothing of the game, and does just what the tutorial's card says.
class Newcomer : public Player {
public:
    explicit Newcomer(const Launch& launch = {})
        : Player{{"--local", "--window", "1024x600"}, launch} {
        press("Tutorial");
        await_match();
    }

    void follow_until(std::string_view text) {
        for (int move = 0; !sees(text); ++move) {
            ASSERT_LT(move, 150) << "stuck at " << fmt::format("{}", fmt::join(texts(), " | "));
            ASSERT_THAT(clipped(), testing::IsEmpty());
            obey();
            wait(400ms);
        }
    }

    void skip_to(std::string_view text) {
        while (!sees(text)) {
            press("Skip this lesson");
        }
    }

    void destroy(Point point) {
        click(point);
        tap(SDL_SCANCODE_DELETE);
        if (sees("Delete?")) {
            press("Delete");
        }
        wait(1s);
    }

private:
    void obey() {
        if (sees("Move the view")) {
            set_key(SDL_SCANCODE_RIGHT, true);
            frames(20);
            set_key(SDL_SCANCODE_RIGHT, false);
        } else if (sees("Hold [Ctrl] and press [")) {
            tap(SDL_SCANCODE_LCTRL, key_after("and press ["));
        } else if (sees("Press [")) {
            tap(key_after("Press ["));
        } else if (sees(", or press [")) {
            tap(key_after(", or press ["));
        } else if (sees("Click your") || sees("Click where")) {
            click(arrow());
        } else if (sees("Drag a box round")) {
            const Point middle = arrow();
            drag(middle - Point{100, 60}, middle + Point{100, 60});
        } else if (sees("Select another villager")) {
            const auto villagers = units("villager");
            hud().camera.look_at(
                game::world_point(villagers[++turns_ % villagers.size()].position));
            frames();
            click(at(units("villager")[turns_ % villagers.size()]));
        } else if (sees("Click on open ground")) {
            click(open_ground(hud().commander.aim()->building_kind));
        } else if (sees("Right-click on open ground")) {
            right_click(open_ground(view().rules->buildings.find("house")));
        } else if (sees("Right-click")) {
            right_click(arrow());
        } else {
            wait(2s);
        }
    }

    SDL_Scancode key_after(std::string_view words) const {
        for (const std::string& text : texts()) {
            if (const auto found = text.find(words); found != std::string::npos) {
                const auto from = found + words.size();
                return SDL_GetScancodeFromName(
                    text.substr(from, text.find(']', from) - from).c_str());
            }
        }
        return SDL_SCANCODE_UNKNOWN;
    }

    Point arrow() {
        press("Show me where");
        frames();
        return find("arrow").centre() - Point{0, 8};
    }

    /// The spot nearest to the middle of the picture that has room all round.
    Point open_ground(engine::BuildingKindId kind) {
        if (sees("Show me where")) {
            arrow();
        }
        const engine::Tile middle = tile_of(game::world_vec(hud().camera.centre()));
        for (int reach = 0;; ++reach) {
            for (int step = 0; step < (2 * reach + 1) * (2 * reach + 1); ++step) {
                const engine::Tile tile = middle + engine::Tile{step % (2 * reach + 1) - reach,
                                                                step / (2 * reach + 1) - reach};
                const auto fits = [&](int by) {
                    return view().check_site(kind, tile - engine::Tile{by, by}) ==
                           engine::Refusal::None;
                };
                if (fits(0) && fits(1) && fits(2)) {
                    hud().camera.look_at(game::world_point(centre_of(tile)));
                    frames();
                    return at(tile);
                }
            }
        }
    }

    std::size_t turns_ = 0;
};

TEST(Tutorial, ANewcomerWhoDoesAsTheyAreToldBuildsATownAndRazesTheCamp) {
    Newcomer ann;
    for (const char* lesson : {"Look around", "Train villagers", "Gather food", "Shorten the walk",
                               "Explore", "Mine gold", "Raze the camp", "Tutorial complete"}) {
        ASSERT_NO_FATAL_FAILURE(ann.follow_until(lesson));
        ann.screenshot(std::string{"tutorial "} + lesson);
    }
    EXPECT_GE(ann.units("villager").size(), 5U);
    EXPECT_FALSE(ann.units("spearman").empty());
    for (const char* kind : {"house", "lumber_camp", "barracks"}) {
        EXPECT_EQ(ann.buildings(kind).size(), 1U) << kind;
    }
    EXPECT_EQ(ann.view().me.advancement.age, 2);
    EXPECT_EQ(ann.view().me.tally.units_killed, 3);
    EXPECT_EQ(ann.view().me.tally.buildings_razed, 1);
    const int seconds = ann.view().tick / engine::kTicksPerSecond;
    RecordProperty("game_seconds", seconds);
    EXPECT_LT(seconds, 10 * 60);

    ann.press("Leave the tutorial");
    ann.await("Single player");
    EXPECT_FALSE(ann.sees("New to Cohort?"));
    EXPECT_EQ(ann.quit(), 0);
    EXPECT_THAT(ann.home()->read("config/cohort/settings.toml"),
                testing::HasSubstr("tutorial_done = true"));
}

TEST(Tutorial, ItLeadsBackToWhateverWasSkippedOrDestroyed) {
    Newcomer ann;
    for (const engine::UnitView& villager : ann.units("villager")) {
        ann.destroy(ann.at(villager));
    }
    ASSERT_THAT(ann.units("villager"), testing::IsEmpty());
    ann.skip_to("Set a rally point");
    ASSERT_NO_FATAL_FAILURE(ann.follow_until("Mine gold"));
    EXPECT_EQ(ann.units("villager").size(), 1U);
    EXPECT_TRUE(ann.buildings("barracks").at(0).production.rally);
}

TEST(Tutorial, WithoutATownCentreItOffersToStartAgain) {
    Newcomer ann;
    ann.destroy(ann.at(tile_of(centre_of(ann.buildings("town_centre").at(0).area))));
    ann.press("Skip this lesson");
    ann.press("Start again");
    ann.await("Look around");
    EXPECT_EQ(ann.buildings("town_centre").size(), 1U);
}

TEST(Tutorial, ItNamesTheKeysAsTheyAreBoundAndNoticesAPause) {
    Newcomer ann;
    ann.hud().preferences.keys.bind(game::KeyAction::Home, {SDL_SCANCODE_J});
    ann.hud().preferences.keys.bind(game::KeyAction::Grid, {SDL_SCANCODE_K});
    ann.press("Skip this lesson");
    EXPECT_TRUE(ann.sees("or press [J]"));
    ann.tap(SDL_SCANCODE_J);
    ann.until([&] { return ann.sees("Press [K]"); });
    ann.tap(SDL_SCANCODE_P);
    ann.until([&] { return ann.sees("The game is paused. Press [P]"); });
    ann.screenshot("tutorial paused");
}

} // namespace
} // namespace cohort::test
