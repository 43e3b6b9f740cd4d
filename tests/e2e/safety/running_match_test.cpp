// A player cannot look through the fog by opening the match that they are playing.

#include <csignal>
#include <filesystem>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

namespace fs = std::filesystem;

const Arguments kSameMap{"--seed", "5", "--civ", "norrvik,norrvik", "--kick-after", "1"};

/// Tries the file with the data folder of `player`, and leaves that game's report alone.
Game replay_as(const Game& player, const fs::path& file, const Arguments& more = {}) {
    return Game{Arguments{"replay", file, "--headless", "--report", "/dev/null"} + more,
                {.home = player.home()}};
}

void expect_shut(Game&& game) {
    expect_refusal(game, 2, "you are still playing this network match");
}

void await_recording(const Game& player, const fs::path& file = {}) {
    ASSERT_TRUE(eventually([&] {
        Game elsewhere{{"replay", file.empty() ? player.match_file() : file, "--headless"}};
        return elsewhere.wait() == 0 && elsewhere.report().at("seconds") >= 1;
    }));
}

TEST(RunningMatch, NoFileOfItOpensForItsPlayerUntilTheyLeave) {
    const ScratchFolder folder;
    Game ann{hosting(2)};
    Seated bob{ann, "Bob", {"--record", folder / "live"}};
    await_recording(bob);
    await_recording(ann);
    fs::copy_file(bob.match_file(), folder / "copy");
    const Ran cutting{{"replay", folder / "copy", "--headless", "--record", folder / "part"}};

    for (const fs::path& file :
         {bob.match_file(), folder / "live", folder / "copy", folder / "part", ann.match_file()}) {
        expect_shut(replay_as(bob, file));
    }
    const fs::path file = ann.match_file();
    expect_shut(replay_as(ann, file, {"--salvage", "--record", folder / "out"}));
    expect_shut(replay_as(ann, file, {"--seat", "2"}));
    expect_shut(Game{{"play", "--headless", "--load", file}, {.home = ann.home()}});
    expect_shut(Game{hosting(2, {"--load", file}), {.home = ann.home()}});
    EXPECT_FALSE(fs::exists(folder / "out"));

    bob.signal(SIGTERM);
    bob.wait();
    EXPECT_EQ(replay_as(bob, folder / "copy").wait(), 0);
    expect_shut(replay_as(ann, folder / "copy"));
}

TEST(RunningMatch, ADataFolderThatCannotBeWrittenShutsItsFileAllTheSameAndIsNamed) {
    const ScratchFolder folder;
    const Launch home{.environment = {{"XDG_DATA_HOME", folder.write("a file", "").string()},
                                      {"XDG_RUNTIME_DIR", folder.path().string()}}};
    Game ann{hosting(2)};
    Seated bob{ann, "Bob", {"--record", folder / "live"}, home};
    await_recording(bob, folder / "live");
    expect_shut(Game{{"replay", folder / "live", "--headless", "--report", "/dev/null"}, home});
    EXPECT_THAT(bob.output() + bob.errors(), testing::HasSubstr("matches: Not a directory"));
}

TEST(RunningMatch, ACrashOpensItsFileAndRejoiningShutsItAgain) {
    Game ann{hosting(2, kSameMap)};
    Seated bob{ann, "Bob"};
    await_recording(bob);
    const fs::path file = bob.match_file();
    bob.signal(SIGKILL);
    bob.wait();
    EXPECT_EQ(replay_as(bob, file).wait(), 0);

    const ScratchFolder folder;
    const Game back{joining(ann.address(), "Bob", {"--record", folder / "back"}),
                    {.home = bob.home()}};
    await_recording(back, folder / "back");
    expect_shut(replay_as(back, file));
}

TEST(RunningMatch, AnEarlierMatchOnTheSameMapOpensUnlessItIsTheOneThatWasLoaded) {
    const Arguments briefly{"--seconds", "1"};
    Game ann{hosting(2, kSameMap + briefly)};
    Seated bob{ann, "Bob", briefly};
    ASSERT_EQ(ann.wait() + bob.wait(), 0);
    const fs::path anns = ann.match_file();
    const fs::path bobs = bob.match_file();

    const ScratchFolder folder;
    {
        Game host{hosting(2, kSameMap), {.home = ann.home()}};
        const Seated guest{host, "Bob", {"--record", folder / "new"}, {.home = bob.home()}};
        await_recording(guest, folder / "new");
        EXPECT_EQ(replay_as(guest, bobs).wait(), 0);
    }
    Game host{hosting(2, {"--load", anns, "--speed", "200", "--record", folder / "host"}),
              {.home = ann.home()}};
    const Seated guest{host, "Robert", {"--record", folder / "guest"}, {.home = bob.home()}};
    await_recording(host, folder / "host");
    await_recording(guest, folder / "guest");
    expect_shut(replay_as(host, anns));
    expect_shut(replay_as(guest, bobs));
}

TEST(RunningMatch, ASpectatorAndASoloPlayerAreNotHeldBack) {
    Game ann{hosting(1)};
    const Game eye{joining(ann.address(), "Eye", {"--spectate"})};
    await_recording(eye);
    EXPECT_EQ(replay_as(eye, eye.match_file()).wait(), 0);

    const Game solo{{"play", "--ai", "idle"}, {.environment = {{"SDL_VIDEODRIVER", "dummy"}}}};
    await_recording(solo);
    EXPECT_EQ(replay_as(solo, solo.match_file()).wait(), 0);
}

} // namespace
} // namespace cohort::test
