#include "game/base/files/log.hpp"
#include "game/cli/online.hpp"
#include "game/cli/windowed.hpp"
#include "tests/e2e/player/menus.hpp"

namespace cohort::test {
namespace {

TEST(UpnpSetting, IsOnInAnOlderFileAndOnceTurnedOffHoldsForTheNextHost) {
    Player ann{{"--local", "--window", "1024x600"}, with_settings("format = 1\nname = \"Ann\"\n")};
    EXPECT_TRUE(settings_in(ann.home()).upnp);
    ann.press("Settings");
    ann.press("Ask my router to open a port (UPnP)");
    ann.screenshot("upnp-setting");
    EXPECT_THAT(ann.clipped(), testing::IsEmpty());
    ann.quit();

    const Environment before = set_variables(
        {{"XDG_CONFIG_HOME", *ann.home() / "config"}, {"XDG_DATA_HOME", *ann.home() / "data"}});
    game::CommandLine host = game::read_command_line({"host"}).value();
    game::prepare_for_window(host);
    game::keep_log({});
    set_variables(before);
    EXPECT_FALSE(game::online_options_from(host).upnp);
}

} // namespace
} // namespace cohort::test
