#include "assets/sprites/sheet.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.hpp"

namespace cohort::sprites {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Two pixels: a grey one, and one in the player's colour. `mark` tells frames apart.
Frame small_frame(std::uint8_t mark) {
    return {.body = {-3, -7, 2, 1, 4, {mark, mark, mark, 255, 0, 0, 0, 128}},
            .shade = {-2, -7, 1, 1, 1, {128}}};
}

Sheet small_sheet() {
    Clip walk{.name = "walk", .facings = 2, .frames = 3, .duration_ms = 800, .strike_frame = 1};
    for (std::uint8_t mark = 0; mark < 6; ++mark) {
        walk.packed.push_back(pack(small_frame(mark)));
    }
    return {38, {walk}};
}

TEST(Sheet, ComesBackFromItsFileAsItWasWritten) {
    const test::ScratchFolder folder;
    folder.write("scout.sheet", encode_sheet(small_sheet()));

    const auto sheet = load_sheet(folder.path(), "scout");

    ASSERT_TRUE(sheet) << sheet.error();
    EXPECT_EQ(sheet->height_pixels, 38);
    EXPECT_EQ(sheet->find("swim"), nullptr);
    const Clip* walk = sheet->find("walk");
    ASSERT_NE(walk, nullptr);
    EXPECT_EQ(walk->duration_ms, 800);
    EXPECT_EQ(walk->strike_frame, 1);
    EXPECT_EQ(walk->frame(0, 1), small_frame(1));
    EXPECT_EQ(walk->frame(1, 2), small_frame(5));
}

TEST(Sheet, FacingsAndFramesWrapAround) {
    EXPECT_EQ(small_sheet().clips[0].frame(0xffffffff, 7), small_frame(4));
}

TEST(Sheet, EveryCutAndEveryChangedByteIsRefused) {
    const std::string bytes = encode_sheet(small_sheet());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        std::string changed = bytes;
        changed[i] = static_cast<char>(changed[i] ^ 0x10);
        EXPECT_FALSE(decode_sheet(changed)) << "changed at " << i;
        EXPECT_FALSE(decode_sheet(bytes.substr(0, i))) << "cut at " << i;
    }
}

TEST(Sheet, AClipWhoseCountsAreWrongIsRefusedThoughItsChecksumIsRight) {
    for (const int frames : {-1, 0, 2, 4, 1'000'000'000}) {
        Sheet sheet = small_sheet();
        sheet.clips[0].frames = frames;
        const auto decoded = decode_sheet(encode_sheet(sheet));
        ASSERT_FALSE(decoded) << frames;
        EXPECT_THAT(decoded.error(), HasSubstr("malformed"));
    }
}

TEST(Sheet, AnErrorNamesTheFileAndTheCause) {
    const test::ScratchFolder folder;
    folder.write("notes.sheet", "Buy more arrows.");

    EXPECT_THAT(load_sheet(folder.path(), "notes").error(),
                AllOf(HasSubstr("notes.sheet"), HasSubstr("not a sprite sheet")));
    EXPECT_THAT(load_sheet(folder.path(), "dragon").error(),
                AllOf(HasSubstr("dragon.sheet"), HasSubstr("No such file")));
}

TEST(Sheet, AModelsNameCannotLeadOutOfTheFolder) {
    const test::ScratchFolder folder;
    folder.write("outside.sheet", encode_sheet(small_sheet()));
    std::filesystem::create_directory(folder / "baked");

    EXPECT_FALSE(load_sheet(folder / "baked", "../outside"));
}

TEST(Image, OnlyTheShadedPixelsTakeThePlayersColour) {
    EXPECT_THAT(tinted(small_frame(9), {200, 100, 0}).pixels,
                ElementsAre(9, 9, 9, 255, 100, 50, 0, 128));
}

TEST(Image, TrimmingLeavesEachPixelWhereItWas) {
    const Image image{-1, -5, 3, 3, 1, {0, 0, 0, 0, 7, 0, 0, 0, 8}};

    EXPECT_EQ(trimmed(image), (Image{0, -4, 2, 2, 1, {7, 0, 0, 8}}));
    EXPECT_TRUE(trimmed({0, 0, 2, 1, 1, {0, 0}}).empty());
}

} // namespace
} // namespace cohort::sprites
