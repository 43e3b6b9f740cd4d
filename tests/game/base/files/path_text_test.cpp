#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

TEST(PathText, TextIsReadAndWrittenAsUtf8) {
    EXPECT_EQ(to_path("試合 é🏰").u32string(), U"試合 é🏰");
    EXPECT_EQ(to_utf8(std::filesystem::path{U"試合 é🏰"}), "試合 é🏰");
}

TEST(PathText, OnlyTheViewedPartOfAStringBecomesThePath) {
    EXPECT_EQ(to_path(std::string_view{"saves/first"}.substr(0, 5)), "saves");
    EXPECT_TRUE(to_path({}).empty());
}

TEST(PathText, AFileWhoseNameIsNotUtf8KeepsItsBytes) {
    const std::string latin1 = "caf\xE9 \xFF.lua";
    const test::ScratchFolder folder;
    ASSERT_TRUE(write_file(folder.path() / to_path(latin1), "think"));

    const std::filesystem::path listed = *std::filesystem::directory_iterator{folder.path()};
    EXPECT_EQ(listed.filename().native(), latin1);
    EXPECT_EQ(to_utf8(listed.filename()), latin1);
    EXPECT_EQ(read_file(to_path(to_utf8(listed)), 100).value(), "think");
}

} // namespace
} // namespace cohort::game
