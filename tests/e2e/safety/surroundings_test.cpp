// What the program makes of its system: signals, memory, folders, and text from other editors.

#include <csignal>
#include <filesystem>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;

const Arguments kBriefly{"play", "--headless", "--seconds", "1"};

/// ASCII text with `width` bytes to a letter.
std::string widened(const std::string& text, std::size_t width, bool big_endian, bool marked) {
    std::string wide;
    const auto add = [&](std::string unit) {
        unit.resize(width);
        wide += big_endian ? std::string{unit.rbegin(), unit.rend()} : unit;
    };
    if (marked) {
        add("\xFF\xFE");
    }
    for (const char letter : text) {
        add({letter});
    }
    return wide;
}

TEST(Hangup, SaysGoodbyeAndWritesTheReportThoughNothingCanBePrinted) {
    Game ann{hosting(2, {"--kick-after", "0"})};
    Seated bob{ann, "Bob", {}, {.prefix = {"sh", "-c", "exec \"$@\" >/dev/full 2>&1", "sh"}}};
    watch_until(ann.address(), 1);

    bob.signal(SIGHUP);
    EXPECT_EQ(bob.wait(), 0);
    EXPECT_EQ(bob.report().at("seat"), 2);
    ann.await_words("Bob left the match");
}

TEST(Hangup, IsIgnoredUnderNohup) {
    Game ann{hosting(1), {.prefix = {"nohup"}}};
    watch_until(ann.address(), 1);
    ann.signal(SIGHUP);
    watch_play_on(ann.address());
    EXPECT_TRUE(ann.running());
}

TEST(Encodings, AWideBotIsRefusedByItsEncodingsName) {
    const ScratchFolder folder;
    for (const std::size_t width : {2, 4}) {
        for (const int form : {0, 1, 2, 3}) {
            const auto bot = folder.write(
                "bot.lua", widened("function think() end", width, form > 1, form % 2 == 1));
            Game game{kBriefly + Arguments{"--ai", bot}};
            expect_refusal(game, 2, "bot.lua: it is UTF-" + std::to_string(8 * width));
        }
    }
}

TEST(Encodings, SoAreAMapAScenarioRulesAndSettings) {
    const ScratchFolder folder;
    const auto wide = [&](const std::string& name, const std::string& text) {
        return folder.write(name, widened(text, 2, false, true));
    };
    const auto refuses = [](const Arguments& flags, const std::string& name) {
        Game game{kBriefly + flags};
        expect_refusal(game, 2, name + ": it is UTF-16 text; save it as UTF-8");
    };
    wide("a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    refuses({"--scenario", folder.write("a.toml", "terrain_file = 'a.map'\n")}, "a.map");
    refuses({"--scenario", wide("b.toml", "size = [8, 8]\n")}, "b.toml");
    refuses({"--rules", wide("mod/units.toml", "[villager]\n").parent_path()}, "units.toml");

    const std::string settings = widened("format = 1\n", 2, false, true);
    const Launch launch{.environment = {{"SDL_VIDEODRIVER", "dummy"}}};
    launch.home->write("config/cohort/settings.toml", settings);
    EXPECT_THAT(Ran({"play", "--seconds", "0"}, launch).errors(), HasSubstr("it is UTF-16"));
    EXPECT_EQ(launch.home->read("config/cohort/settings.toml"), settings);
}

TEST(Folders, ARelativeXdgPathIsIgnored) {
    const ScratchFolder here;
    const ScratchFolder user;
    here.write("config/cohort/settings.toml", "not mine");
    user.write(".config/cohort/settings.toml", "language = 7");
    const Ran game{{"play", "--seconds", "0"},
                   {.environment = {{"HOME", user.path()},
                                    {"XDG_DATA_HOME", "data"},
                                    {"XDG_CONFIG_HOME", "config"},
                                    {"SDL_VIDEODRIVER", "dummy"}},
                    .prefix = {"env", "--chdir", here.path()}}};

    EXPECT_THAT(game.errors(), HasSubstr(user / ".config/cohort/settings"));
    EXPECT_TRUE(std::filesystem::exists(user / ".local/share/cohort/matches"));
    EXPECT_FALSE(std::filesystem::exists(here / "data"));
}

TEST(Folders, TheProgramAloneKnowsNothingOfTheCheckout) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "bin");
    std::filesystem::copy_file(cohort_program(), folder / "bin/cohort");
    Game game{kBriefly, {.program = folder / "bin/cohort"}};
    expect_refusal(game, 2, "the game's data is missing");
}

TEST(Memory, RunningOutGetsAPlainMessage) {
    const Arguments limited{"prlimit", "--data=200000000"};
    if (Game probe{{"--version"}, {.prefix = limited}}; probe.wait() != 0) {
        GTEST_SKIP() << "a sanitised program cannot start with so little";
    }
    const ScratchFolder folder;
    const Ran recorded{kBriefly + Arguments{"--record", folder / "huge"}};
    std::filesystem::resize_file(folder / "huge", 900'000'000);
    Game reading{{"replay", folder / "huge", "--verify"}, {.prefix = limited}};
    expect_refusal(reading, 1, "not enough memory");

    Game drawing{
        {"play", "--seconds", "1"},
        {.environment = {{"SDL_VIDEODRIVER", "dummy"}}, .prefix = {"prlimit", "--data=20000000"}}};
    expect_refusal(drawing, 1, "not enough memory");

    Game starting_a_thread{kBriefly, {.prefix = limited + Arguments{"--stack=400000000"}}};
    expect_refusal(starting_a_thread, 1, "not enough memory");
}

} // namespace
} // namespace cohort::test
