#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {
namespace {

Launch recorded() {
    Launch launch;
    launch.environment = {{"SDL_AUDIODRIVER", "disk"}, {"SDL_DISKAUDIOFILE", *launch.home / "mix"}};
    return launch;
}

bool has_sounded(const Launch& launch) {
    return launch.home->read("mix").find_first_not_of(std::string{'\0', '\x80'}) !=
           std::string::npos;
}

TEST(Sound, ABattleIsHeardWithTheMusicAndAmbienceOff) {
    const Launch launch = recorded();
    create_directories(*launch.home / "config/cohort");
    launch.home->write("config/cohort/settings.toml",
                       "[volume]\nmusic = 0\nambience = 0\nalerts = 0\n");
    Player ann{{"play", "--local", "--scenario", game::assets_folder() / "scenarios/battle.toml"},
               launch};
    ann.await_match();
    EXPECT_FALSE(has_sounded(launch));
    ann.until([&] { return ann.view().me.tally.units_lost > 0; });
    EXPECT_TRUE(eventually([&] { return has_sounded(launch); }));
}

TEST(Sound, HeadlessPlayOpensNoDevice) {
    const Launch launch = recorded();
    EXPECT_EQ(Game({"play", "--local", "--headless", "--seconds", "1"}, launch).wait(), 0);
    EXPECT_FALSE(exists(*launch.home / "mix"));
}

TEST(Sound, NoDeviceIsNoError) {
    Game game{{"play", "--local", "--seconds", "0.2"},
              {.environment = {{"SDL_VIDEODRIVER", "dummy"}, {"SDL_AUDIODRIVER", "none"}}}};
    EXPECT_EQ(game.wait(), 0);
    EXPECT_EQ(game.errors(), "");
}

} // namespace
} // namespace cohort::test
