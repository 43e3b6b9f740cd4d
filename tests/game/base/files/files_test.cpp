#include <gmock/gmock.h>

#include "game/base/files/file_lock.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/output_file.hpp"
#include "game/base/system/system.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using testing::HasSubstr;

TEST(OutputFile, WhatWasAppendedIsThereBeforeTheFileIsClosed) {
    const test::ScratchFolder folder;
    auto file =
        OutputFile::create(folder.write("試合 1", "stale"), [](const std::string&) {}).value();

    ASSERT_TRUE(file.append("one\n"));
    ASSERT_TRUE(file.append("two"));

    EXPECT_EQ(folder.read("試合 1"), "one\ntwo");
    EXPECT_TRUE(file.sync());
}

TEST(OutputFile, ExtendingKeepsTheContents) {
    const test::ScratchFolder folder;
    ASSERT_TRUE(OutputFile::extend(folder.write("log", "old ")).value().append("new"));

    EXPECT_EQ(folder.read("log"), "old new");
}

TEST(OutputFile, AFullDiskAndAMissingFolderAreNamed) {
    EXPECT_THAT(OutputFile::create("/dev/full", {}).value().append("x").error().message,
                HasSubstr("/dev/full: No space left"));
    const test::ScratchFolder folder;
    EXPECT_THAT(OutputFile::create(folder / "no/file", {}).error().message,
                HasSubstr("No such file"));
}

TEST(WriteFile, AddsToALogThatAnOpenStreamLeadsTo) {
    const test::ScratchFolder folder;
    const int stream = os::open_file(folder.write("log", "old "), os::Opening::AtEnd);
    EXPECT_TRUE(write_file("/dev/fd/" + std::to_string(stream), "new"));
    os::close_file(stream);

    EXPECT_EQ(folder.read("log"), "old new");
}

TEST(WriteFile, ReplacesTheContentsAndLeavesNoDraft) {
    const test::ScratchFolder folder;
    ASSERT_TRUE(write_file(folder.write("save", "the longer old text"), "new"));

    EXPECT_EQ(folder.read("save"), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(FileLock, KeepsOutOtherLocksUntilItEndsAndSparesTheContents) {
    const test::ScratchFolder folder;
    const auto path = folder.write("match", "turns");
    {
        const FileLock first{path, FileLock::Patience::None};
        EXPECT_TRUE(first.held());
        EXPECT_FALSE(FileLock(path, FileLock::Patience::None).held());
    }
    EXPECT_TRUE(FileLock(path, FileLock::Patience::None).held());
    EXPECT_EQ(folder.read("match"), "turns");
}

} // namespace
} // namespace cohort::game
