#include "game/content/settings/settings_file.hpp"

#include <SDL_scancode.h>
#include <gmock/gmock.h>

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/log.hpp"
#include "game/content/settings/format.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string sample_of_format(int format) {
    return read_file(assets_folder() / ("../tests/game/content/settings/format-" +
                                        std::to_string(format) + ".toml"),
                     1U << 20U)
        .value();
}

struct SettingsOnDisk : testing::Test {
    SettingsFile open(std::string_view text) { return SettingsFile{folder.write(kName, text)}; }
    SettingsFile reopen() { return SettingsFile{folder / kName}; }

    static constexpr std::string_view kName = "settings.toml";
    test::ScratchFolder folder;
};

TEST_F(SettingsOnDisk, TheSampleOfFormat1IsReadWhole) {
    Settings expected{.name = "Ånn 安",
                      .language = "ja",
                      .server = "games.example:28900",
                      .listed = false,
                      .tutorial_done = true,
                      .scripts = {"/home/ann/bots/rush.lua"},
                      .volumes = {0.6F, 0.9F, 0.85F, 0, 0.25F},
                      .window = {1600, 900, true, 1.25F},
                      .controls = {.scroll_speed = 1.5F,
                                   .edge_scrolling = false,
                                   .confine_cursor = false,
                                   .wheel_scrolls = true,
                                   .prediction = false},
                      .last_solo = LastSetup{{{"", "", 3, 8, 110}, {"hard"}},
                                             engine::MapType::River,
                                             engine::MapSize::Large,
                                             engine::Victory::Score,
                                             engine::Reveal::Explored,
                                             "rich",
                                             2,
                                             1800,
                                             300,
                                             150,
                                             400},
                      .last_hosted = LastSetup{.map = engine::MapType::Arena},
                      .last_lobby = {200, 3, 30, false, true}};
    expected.controls.keys.bind(KeyAction::Home, {.scancode = SDL_SCANCODE_H, .ctrl = true});
    expected.controls.keys.bind(KeyAction::IdleVillager, {SDL_SCANCODE_Q});
    expected.controls.keys.bind(KeyAction::Pause, {});

    const SettingsReading reading = read_settings(sample_of_format(1), "sample").value();
    EXPECT_THAT(reading.mistakes, IsEmpty());
    EXPECT_THAT(reading.unknown, IsEmpty());
    EXPECT_TRUE(reading.settings == expected);
    EXPECT_TRUE(read_settings(mend_settings({}, expected), "copy")->settings == expected);
}

TEST_F(SettingsOnDisk, AsNotepadSavesItItReadsTheSame) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : sample_of_format(1)) {
        text += letter == '\n' ? std::string{"\r\n"} : std::string{letter};
    }
    SettingsFile file = open(text);
    file.settings().volumes.music = 1;
    ASSERT_TRUE(file.save());
    EXPECT_THAT(file.complaints(), IsEmpty());
    EXPECT_EQ(reopen().settings().name, "Ånn 安");
    EXPECT_TRUE(reopen().settings() == file.settings());
}

TEST_F(SettingsOnDisk, NothingIsWrittenUntilSomethingChanges) {
    SettingsFile file{folder / "new" / kName};
    ASSERT_TRUE(file.save());
    EXPECT_FALSE(std::filesystem::exists(folder / "new"));

    file.settings().name = "\"{}\" \\ %s ''' #";
    ASSERT_TRUE(file.save());
    EXPECT_EQ(SettingsFile{folder / "new" / kName}.settings().name, "\"{}\" \\ %s ''' #");
}

TEST_F(SettingsOnDisk, UnknownKeysAreKept) {
    SettingsFile file =
        open("born = 1979-05-27\n[volume]\nchoir = 0.5\n[mods.x]\nlist = [1, 'a']\n");
    EXPECT_THAT(file.complaints(), IsEmpty());
    file.settings().volumes.music = 0;
    ASSERT_TRUE(file.save());
    EXPECT_THAT(folder.read(kName),
                testing::AllOf(HasSubstr("born = 1979-05-27"), HasSubstr("choir = 0.5"),
                               HasSubstr("[mods.x]"), HasSubstr("music = 0")));
}

TEST_F(SettingsOnDisk, TwoGamesKeepEachOthersChanges) {
    SettingsFile one = open("");
    SettingsFile other = reopen();
    one.settings().name = "Ann";
    other.settings().volumes.music = 0;
    ASSERT_TRUE(one.save() && other.save());
    EXPECT_EQ(reopen().settings().name, "Ann");
    EXPECT_EQ(reopen().settings().volumes.music, 0);
}

TEST_F(SettingsOnDisk, ABrokenFileIsReportedAndKeptAsideEachTime) {
    SettingsFile file = open("name = 'Ann'\n[volume\n");
    EXPECT_TRUE(file.settings() == Settings{});
    EXPECT_THAT(file.complaints(), ElementsAre(HasSubstr("settings.toml:2:"), HasSubstr("defaults"),
                                               HasSubstr("settings.broken.toml")));
    EXPECT_THAT(reopen().complaints(), IsEmpty());

    open(std::string_view{"\0\xff", 2});
    EXPECT_EQ(folder.read("settings.broken.toml"), "name = 'Ann'\n[volume\n");
    EXPECT_EQ(folder.read("settings.broken-2.toml").size(), 2U);
}

TEST_F(SettingsOnDisk, AWrongValueIsNamedAndCostsNoOther) {
    SettingsFile file = open("name = 'Ann'\nwindow = 3\n[volume]\nmusic = 400\nmaster = 10\n"
                             "[keys]\nhome = 'Banana'\nchat = 'J'\npause = 'J'\n");
    EXPECT_THAT(file.complaints(),
                Contains(HasSubstr(":4: 'music' must be from 0 to 100, not 400")));
    EXPECT_THAT(file.complaints(), Contains(HasSubstr(":2: 'window' must be a table")));
    EXPECT_THAT(file.complaints(), Contains(HasSubstr("unknown key name 'Banana'")));
    EXPECT_THAT(file.complaints(), Contains(HasSubstr("'chat' and 'pause' have the same key")));
    EXPECT_EQ(file.settings().name, "Ann");
    EXPECT_EQ(file.settings().volumes.master, 0.1F);
    EXPECT_EQ(file.settings().volumes.music, Volumes{}.music);
    EXPECT_THAT(folder.read("settings.broken.toml"), HasSubstr("Banana"));
    EXPECT_THAT(reopen().complaints(), IsEmpty());
    EXPECT_TRUE(reopen().settings() == file.settings());
}

TEST_F(SettingsOnDisk, NoActionGetsTheKeyForFullScreen) {
    SettingsFile file = open("[keys]\nhome = 'F11'\n");
    EXPECT_THAT(file.complaints(), Contains(HasSubstr(":2: 'F11' is kept for full screen")));
    EXPECT_TRUE(file.settings().controls.keys == KeyBindings{});
}

TEST_F(SettingsOnDisk, ALanguageThatIsNotSpokenIsAMistake) {
    EXPECT_THAT(open("language = 'JA'").complaints(), Contains(HasSubstr("did you mean 'ja'?")));
    EXPECT_THAT(open("language = 'auto'").complaints(), IsEmpty());
    EXPECT_EQ(reopen().settings().language, "");
}

TEST_F(SettingsOnDisk, TheSampleOfFormat2IsReadWhole) {
    Settings expected = read_settings(sample_of_format(1), "sample").value().settings;
    expected.listed = true;
    expected.upnp = false;
    const SettingsReading reading = read_settings(sample_of_format(2), "sample").value();
    EXPECT_THAT(reading.mistakes, IsEmpty());
    EXPECT_THAT(reading.unknown, IsEmpty());
    EXPECT_TRUE(reading.settings == expected);
}

TEST_F(SettingsOnDisk, TheListingThatFormat1TurnedOnUnaskedStaysOffUntilItIsChosen) {
    SettingsFile file = open("format = 1\nserver = 'games.example'\nlisted = true\n");
    EXPECT_FALSE(file.settings().listed);
    file.settings().name = "Ann";
    ASSERT_TRUE(file.save());
    EXPECT_FALSE(SettingsFile{folder / kName}.settings().listed);

    file.settings().listed = true;
    ASSERT_TRUE(file.save());
    EXPECT_TRUE(SettingsFile{folder / kName}.settings().listed);
}

TEST_F(SettingsOnDisk, ANewerFormatIsReadButNeverWritten) {
    SettingsFile file = open("format = 3\nname = 'Ann'\nvolume = 'loud'\n");
    EXPECT_THAT(file.complaints(), ElementsAre(HasSubstr("newer version")));
    EXPECT_EQ(file.settings().name, "Ann");
    file.settings().name = "Bob";
    EXPECT_TRUE(file.save());
    EXPECT_EQ(folder.read(kName), "format = 3\nname = 'Ann'\nvolume = 'loud'\n");
}

TEST_F(SettingsOnDisk, AFileBrokenWhileTheGameRunsIsNotWrittenOver) {
    SettingsFile file = open("");
    folder.write(kName, "name = 'half an ed");
    file.settings().volumes.music = 0;
    EXPECT_FALSE(file.save());
    EXPECT_EQ(folder.read(kName), "name = 'half an ed");

    folder.write(kName, "name = 'half an edit'");
    file.settings().volumes.master = 0;
    ASSERT_TRUE(file.save());
    EXPECT_EQ(reopen().settings().name, "half an edit");
    EXPECT_EQ(reopen().settings().volumes.music, 0);
}

TEST_F(SettingsOnDisk, AFolderThatCannotBeMadeIsAnErrorThatNamesIt) {
    SettingsFile file{folder.write("plain", "") / kName};
    file.settings().name = "Ann";
    EXPECT_THAT(file.save().error().message, HasSubstr("plain"));
}

TEST(Log, StaysSmallAndKeepsTheNewestLines) {
    const test::ScratchFolder folder;
    keep_log(folder / "logs/game.log");
    for (int line = 0; line < 800; ++line) {
        log_line(std::to_string(line) + std::string(1000, '.'));
    }
    log_line("two\nlines {}");
    keep_log({});
    log_line("unheard");

    EXPECT_THAT(folder.read("logs/game.log"), testing::EndsWith(" two lines {}\n"));
    EXPECT_LE(folder.read("logs/game.log").size(), kMostLogBytes);
    EXPECT_GT(folder.read("logs/game.log.1").size(), kMostLogBytes - 2000);
    EXPECT_THAT(folder.read("logs/game.log.1"), Not(HasSubstr(" 0..")));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder / "logs"}, {}), 2);
}

} // namespace
} // namespace cohort::game
