#include <fmt/core.h>

#include "game/base/files/folders.hpp"
#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

/// A window's size, the UI scale asked for, and the language.
struct Fit {
    int width = 0;
    int height = 0;
    float scale = 0;
    const char* language = "en";

    [[nodiscard]] std::string name() const {
        return fmt::format("{}x{}_{}", width, height, language);
    }
};

class Fitting : public testing::TestWithParam<Fit> {
protected:
    void expect_whole(std::string_view what) {
        ann.frames();
        EXPECT_THAT(ann.clipped(), testing::IsEmpty()) << what;
    }
    /// Points at each button of the grid.
    void read_tooltips(std::string_view what) {
        const game::Rect panel = ann.hud().layout.commands;
        const game::CommandGrid grid = ann.hud().commander.grid(ann.view());
        for (int slot = 0; slot < game::kGridSlots; ++slot) {
            if (grid.at(slot)) {
                const int row = slot / game::kGridColumns;
                ann.move_to(
                    {panel.x + panel.width *
                                   (0.13F + 0.185F * static_cast<float>(slot % game::kGridColumns)),
                     panel.y + panel.height * (0.2F + 0.3F * static_cast<float>(row))});
                EXPECT_THAT(ann.clipped(), testing::IsEmpty()) << what << ", button " << slot;
            }
        }
    }

    Player ann{{"play", "--local", "--scenario", game::assets_folder() / "scenarios/showcase.toml"},
               {.environment = {{"LANGUAGE", GetParam().language},
                                {"LANG", std::string{GetParam().language} + ".UTF-8"}}}};
};

TEST_P(Fitting, NothingInAMatchIsClipped) {
    ann.await_match();
    ann.window().set_ui_scale(GetParam().scale);
    ann.resize(GetParam().width, GetParam().height);
    ASSERT_EQ(ann.window().area().width, GetParam().width);
    EXPECT_EQ(ann.hud().camera.zoom(), GetParam().width > 3000 ? 2 : 1);
    expect_whole("nothing selected");

    // Words wrap alike at every scale, so the smallest window stands for all.
    const bool thorough = GetParam().width < 1280;
    const engine::View view = ann.view();
    std::set<std::string> seen;
    const auto look_at = [&](const auto& thing) {
        const std::string& kind = (*view.rules)[thing.kind].id;
        if ((thorough || kind == "town_centre") && seen.insert(kind).second) {
            ann.hud().commander.select(game::Selection::of(thing.id));
            expect_whole(kind);
            if (!ann.selection().buildings.empty() || kind == "knight") {
                read_tooltips(kind);
            }
        }
    };
    std::ranges::for_each(view.units, look_at);
    std::ranges::for_each(view.buildings, look_at);
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_COMMA);
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_1);
    expect_whole("the army");
    ann.screenshot("match_" + GetParam().name());

    ann.tap(SDL_SCANCODE_F3);
    expect_whole("the overlay");
    ann.tap(SDL_SCANCODE_F2);
    expect_whole("the technology tree");
    ann.screenshot("tree_" + GetParam().name());
    ann.tap(SDL_SCANCODE_LALT, SDL_SCANCODE_D);
    expect_whole("the players");
    ann.tap(SDL_SCANCODE_F10);
    expect_whole("the menu");
}

INSTANTIATE_TEST_SUITE_P(Windows, Fitting,
                         testing::Values(Fit{1024, 600}, Fit{1024, 600, 3, "ja"},
                                         Fit{1280, 1024, 3}, Fit{3840, 2160}),
                         [](const auto& tried) { return tried.param.name(); });

TEST_F(Village, ADialogStaysInFrontOfItsVeilAndOfAnOverlayThatOpensLater) {
    ann.tap(SDL_SCANCODE_F10);
    ann.click({30, 300});
    ann.tap(SDL_SCANCODE_F3);
    ann.press("Settings");
    ann.press("Controls");
    ann.await("Predict my units' movement");
    EXPECT_THROW(std::ignore = ann.find("speech"), std::runtime_error);
}

} // namespace
} // namespace cohort::test
