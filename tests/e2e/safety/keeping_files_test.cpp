// Nothing that a player has stored is lost to a command.

#include <filesystem>
#include <set>

#include <sys/stat.h>

#include "game/base/files/files.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const Arguments kOneSecond{"play", "--ai", "idle", "--seconds", "1"};
const Arguments kHeadlessSecond = kOneSecond + Arguments{"--headless"};
const Environment kNoDisplay{{"SDL_VIDEODRIVER", "dummy"}};

std::set<fs::path> files_in(const fs::path& folder) {
    return {fs::directory_iterator{folder}, fs::directory_iterator{}};
}

bool is_match_file(const std::string& bytes) {
    return bytes.starts_with("\x89"
                             "COHORT\n");
}

TEST(AutomaticFiles, ScriptsPruneOnlyTheirOwnAndTheirMatchesStillOpen) {
    const Home home = std::make_shared<ScratchFolder>();
    const fs::path matches = *home / "data/cohort/matches";
    std::set<fs::path> own;
    for (int number = 0; number < 50; ++number) {
        own.insert(
            home->write(matches.string() + "/auto-" + std::to_string(number) + ".cohort", "x"));
        home->write(matches.string() + "/auto-" + std::to_string(number) + "-headless.cohort", "x");
    }
    const std::set<fs::path> before = files_in(matches);

    Ran headless{kHeadlessSecond, {.home = home}};
    std::set<fs::path> fresh = files_in(matches);
    EXPECT_EQ(fresh.size(), 100U) << "one headless file has made room";
    std::erase_if(fresh, [&](const fs::path& path) { return before.contains(path); });
    ASSERT_EQ(fresh.size(), 1U);
    EXPECT_EQ(Ran({"replay", *fresh.begin(), "--verify"}).report().at("seconds"), 1);

    Ran watched{kOneSecond + Arguments{"--bot", "idle"}, {.home = home, .environment = kNoDisplay}};
    EXPECT_THAT(files_in(matches), testing::IsSupersetOf(own));
    EXPECT_EQ(files_in(matches).size(), 101U);
}

TEST(Record, WhatIsThereGetsTheNextFreeNumber) {
    const ScratchFolder folder;
    const std::string file = folder.write("final", "the final");
    folder.write("final.1", "the semi-final");

    const Ran game{kHeadlessSecond + Arguments{"--record", file}};
    EXPECT_EQ(game.errors(), file + " was already there, and is now " + file + ".2.\n");
    EXPECT_EQ(folder.read("final.1"), "the semi-final");
    EXPECT_EQ(folder.read("final.2"), "the final");
    EXPECT_TRUE(is_match_file(folder.read("final")));

    const Ran copy{{"replay", file, "--headless", "--record", folder / "final.1"}};
    EXPECT_THAT(copy.errors(), HasSubstr("final.1.1"));
    EXPECT_EQ(folder.read("final.1.1"), "the semi-final");
}

TEST(Record, WhatALinkLeadsToIsKept) {
    const ScratchFolder folder;
    fs::create_symlink(folder.write("best", "my best match"), folder / "latest");

    Ran game{kHeadlessSecond + Arguments{"--record", folder / "latest"}};
    EXPECT_EQ(folder.read("best"), "my best match");
    EXPECT_EQ(folder.read("latest.1"), "my best match");
    EXPECT_TRUE(is_match_file(folder.read("latest")));
}

TEST(Record, APipeAndAnOpenStreamAreWrittenTo) {
    const ScratchFolder folder;
    const fs::path pipe = folder / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
    Game piping{kHeadlessSecond + Arguments{"--record", pipe}};
    EXPECT_TRUE(is_match_file(game::read_file(pipe, 1U << 24U).value()));
    EXPECT_EQ(piping.wait(), 0);
    EXPECT_EQ(files_in(folder.path()).size(), 1U);

    const Ran streaming{kHeadlessSecond + Arguments{"--record", "/proc/self/fd/1"}};
    EXPECT_TRUE(is_match_file(streaming.output()));
    EXPECT_EQ(streaming.errors(), "");
}

TEST(Record, AFileThatCannotBeRenamedIsLeftAsItIs) {
    const ScratchFolder folder;
    const std::string longest(255, 'n');
    fs::rename(folder.write("short", "mine"), folder / longest);

    const Ran game{kHeadlessSecond + Arguments{"--record", folder / longest}};
    EXPECT_THAT(game.errors(), HasSubstr("cannot be renamed"));
    EXPECT_EQ(folder.read(longest), "mine");
}

TEST(Record, TwoGamesThatNameOneFileEachLeaveAWholeMatch) {
    const ScratchFolder folder;
    const Arguments each{"--seconds", "3", "--record", folder / "match"};
    Game ann{hosting(2, each)};
    Seated bob{ann, "Bob", each};
    ASSERT_EQ(ann.wait() + bob.wait(), 0);

    std::set<int> seats;
    for (const fs::path& file : files_in(folder.path())) {
        seats.insert(Ran{{"replay", file, "--verify"}}.report().at("seat").get<int>());
    }
    EXPECT_EQ(seats, (std::set{1, 2}));
}

TEST(Outputs, AReportReplacesAReportAndNothingElse) {
    const ScratchFolder folder;
    const std::string file = folder.write("notes.json", R"({"mine": true})");
    const Arguments reporting = kHeadlessSecond + Arguments{"--report", file};

    EXPECT_THAT(Ran{reporting}.errors(), HasSubstr("is now " + file + ".1"));
    EXPECT_EQ(Ran{reporting}.errors(), "");
    EXPECT_EQ(folder.read("notes.json.1"), R"({"mine": true})");
    EXPECT_THAT(folder.read("notes.json"), HasSubstr("hashes"));
    EXPECT_EQ(files_in(folder.path()).size(), 2U);
}

TEST(Outputs, AScreenshotReplacesAPictureAndNothingElse) {
    const ScratchFolder folder;
    const Arguments shooting{"play", "--seconds", "0", "--screenshot",
                             folder.write("a", "a match")};
    for (int run = 0; run < 2; ++run) {
        const Ran game{shooting, {.environment = kNoDisplay}};
    }
    EXPECT_EQ(folder.read("a.1"), "a match");
    EXPECT_THAT(folder.read("a"), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(files_in(folder.path()).size(), 2U);
}

} // namespace
} // namespace cohort::test
