#include <SDL_video.h>
#include <gmock/gmock.h>
#include <imgui.h>
#include <stb_image.h>

#include "game/platform/fonts.hpp"
#include "game/platform/frame_pace.hpp"
#include "game/platform/texture.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/unseen_window.hpp"

namespace cohort::game {
namespace {

ImDrawList& backdrop() {
    return *ImGui::GetBackgroundDrawList();
}

int green_of(Pixel pixel) {
    return static_cast<int>(pixel >> 8 & 0xff);
}

TEST(Window, AMissingDisplayIsAPlainError) {
    for (const char* variable : {"SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"}) {
        SDL_setenv(variable, "", 1);
    }
    EXPECT_THAT(Window::open().error().message, testing::HasSubstr("no display"));
    SDL_setenv("SDL_VIDEODRIVER", "no-such-driver", 1);
    EXPECT_THAT(Window::open().error().message, testing::HasSubstr("no-such-driver"));
}

TEST(Window, DrawsShapesAndImagesAsAGpuWould) {
    const UnseenWindow window{200, 100};
    Image checks{2, 2, 0xffff0000};
    checks.at(1, 0) = 0x00000000;
    window.frame([&] {
        backdrop().AddRectFilled({10, 10}, {20, 20}, IM_COL32(0, 200, 0, 255));
        backdrop().AddRectFilled({15, 10}, {25, 20}, IM_COL32(0, 0, 0, 128));
        backdrop().AddCircleFilled({60, 50}, 20, IM_COL32(0, 255, 0, 128));
        backdrop().AddRectFilledMultiColor({100, 0}, {200, 10}, IM_COL32_BLACK, IM_COL32_WHITE,
                                           IM_COL32_WHITE, IM_COL32_BLACK);
        // The texture is gone before the frame is drawn, as when a screen closes.
        backdrop().AddImage(Texture{checks}.id(), {10, 10}, {12, 12});
        backdrop().PushClipRect({100, 50}, {110, 60});
        backdrop().AddTriangleFilled({-1e6f, -1e6f}, {1e6f, 0}, {0, 1e6f}, IM_COL32_WHITE);
        backdrop().PopClipRect();
    });
    const Image picture = window->picture();

    EXPECT_EQ(picture.at(13, 13), 0xff00c800);
    EXPECT_EQ(picture.at(9, 13), 0xff000000);
    EXPECT_NEAR(green_of(picture.at(17, 13)), 100, 2);
    EXPECT_EQ(picture.at(10, 10), 0xffff0000);
    EXPECT_EQ(picture.at(11, 10), 0xff00c800);
    EXPECT_NEAR(green_of(picture.at(125, 5)), 65, 2);
    EXPECT_EQ(picture.at(109, 59), 0xffffffff);
    EXPECT_EQ(picture.at(110, 59), 0xff000000);
    // The triangles of the disc neither overlap nor leave gaps, and its edge is smooth.
    for (int i = 0; i < 24 * 24; ++i) {
        ASSERT_NEAR(green_of(picture.at(48 + i % 24, 38 + i / 24)), 128, 2);
    }
    int partial = 0;
    for (int i = 0; i < 22 * 22; ++i) {
        const int green = green_of(picture.at(60 + i % 22, 50 + i / 22));
        partial += green > 15 && green < 113 ? 1 : 0;
    }
    EXPECT_GT(partial, 10);

    const cohort::test::ScratchFolder folder;
    const std::string path = folder.path() / "frame.png";
    ASSERT_TRUE(window->save_screenshot(path));
    int width = 0;
    int height = 0;
    stbi_uc* rgb = stbi_load(path.c_str(), &width, &height, nullptr, 3);
    ASSERT_EQ(width * height, 200 * 100);
    EXPECT_THAT(std::span(rgb + (10 * 200 + 10) * 3, 3), testing::ElementsAre(255, 0, 0));
    stbi_image_free(rgb);
    EXPECT_FALSE(window->save_screenshot(folder.path() / "missing" / "frame.png"));
}

TEST(Window, TheBriefestClickCountsWhereItHappened) {
    const UnseenWindow window{200, 100};
    int clicks = 0;
    const auto button = [&] {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({100, 100});
        ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration);
        clicks += ImGui::Button("button", {60, 60}) ? 1 : 0;
        ImGui::End();
    };
    window.frame(button);
    UnseenWindow::push_click({30, 30});
    UnseenWindow::push_click({30, 30});
    UnseenWindow::push_motion({190, 90});
    for (int frame = 0; frame < 10; ++frame) {
        window.frame(button);
    }
    EXPECT_EQ(clicks, 2);
}

TEST(Window, FramesThinOutInAnUntouchedMenuOrAMinimisedWindowButNotInAMatch) {
    using namespace std::chrono_literals;
    EXPECT_EQ((FramePace{.cap = 60, .untouched_for = 600s}.rate()), 60);
    EXPECT_EQ((FramePace{.cap = 60, .resting = true, .untouched_for = 100ms}.rate()), 60);
    EXPECT_EQ((FramePace{.cap = 60, .resting = true, .untouched_for = 2s}.rate()), 15);
    EXPECT_EQ((FramePace{.cap = 60, .resting = true, .untouched_for = 600s}.rate()), 6);
    EXPECT_EQ((FramePace{.cap = 60, .minimised = true}.rate()), 5);
}

TEST(Window, WhatNoShapeCoversIsClearedEachFrame) {
    const UnseenWindow window{200, 100};
    const Texture green{Image{200, 100, 0x00ff00}, Texture::Alpha::Ignored};
    for (const ImVec2 corner : {ImVec2{0, 0}, ImVec2{0, 40}, ImVec2{0, 0}, ImVec2{40, 0}}) {
        window.frame(
            [&] { ImGui::GetBackgroundDrawList()->AddImage(green.id(), corner, {200, 100}); });
        const auto* pixels = static_cast<const Pixel*>(SDL_GetWindowSurface(window->sdl())->pixels);
        EXPECT_EQ(pixels[0] & ~kOpaque, corner.x + corner.y > 0 ? 0U : 0x00ff00U);
    }
}

TEST(Window, TextGrowsWithTheWindowAndHasJapanese) {
    const UnseenWindow window{1920, 1080};
    EXPECT_EQ(window->ui_scale(), 1.25f);
    EXPECT_EQ(font(Font::Body)->FontSize, 25);
    for (const Font face : {Font::Body, Font::Small, Font::Bold, Font::Heading}) {
        prepare_glyphs("éあ戦≠…", font(face));
        for (const char16_t letter : {u'é', u'あ', u'戦', u'≠', u'…'}) {
            EXPECT_NE(font(face)->FindGlyphNoFallback(letter), nullptr) << int{letter};
        }
    }
}

} // namespace
} // namespace cohort::game
