#include <csignal>

#include <fmt/core.h>

#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/lobby_job.hpp"
#include "tests/e2e/player/menus.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using game::tr;

/// Every menu screen, in one language, from the smallest window to the largest.
class Menus : public testing::TestWithParam<std::string> {
protected:
    /// Each change of size draws the fonts anew, which costs far more than a walk through several
    /// screens. The walk ends where it began.
    void at_each_size(const std::function<void()>& walk) {
        for (const auto& [width, height] : {std::pair{3840, 2160}, {1280, 720}, {1024, 600}}) {
            ann.resize(width, height);
            walk();
        }
    }

    void expect_whole(std::string_view screen) {
        ann.move_to({1, 1});
        ann.frames();
        const int width = ann.window().size().first;
        EXPECT_THAT(ann.clipped(), testing::IsEmpty()) << screen << " at " << width;
        if (width == 1024) {
            ann.screenshot(fmt::format("{}-{}", screen, GetParam()));
        }
    }

    /// Each option of a list must fit the list when it is closed.
    void expect_options_whole(std::string_view list, const std::vector<std::string>& options) {
        for (const std::string& option : options) {
            choose(ann, list, option);
            ann.move_to({1, 1});
            EXPECT_THAT(ann.clipped(), testing::IsEmpty()) << option;
        }
    }

    Player ann{{"--local", "--lang", GetParam(), "--window", "1024x600"}};
};

TEST_P(Menus, MainMenuSettingsAndFormsAreWhole) {
    at_each_size([&] {
        expect_whole("main");
        ann.press(tr("Settings"));
        for (const char* tab : {"General", "Sound", "Controls", "Keys"}) {
            ann.press(tr(tab));
            expect_whole(tab);
        }
        ann.press(tr("Back"));
        ann.press(tr("Join"));
        expect_whole("join");
        ann.press(tr("Back"));
        ann.press(game::tr_in("verb", "Host"));
        expect_whole("host");
        ann.press(tr("Back"));
    });
}

TEST_P(Menus, SoloSetupIsWhole) {
    ann.press(tr("Single player"));
    for (int bot = 0; bot < 6; ++bot) {
        ann.press(tr("Add a bot"));
    }
    expect_options_whole("victory", {tr("Wonder"), tr("Regicide"), tr("Score")});
    expect_options_whole("team", {tr("Team {}", 8)});
    at_each_size([&] {
        expect_whole("solo");
        choose(ann, "level", tr("Your own script…"));
        expect_whole("picker");
        ann.press(tr("Cancel"));
    });
}

TEST_P(Menus, AHostsLobbyIsWhole) {
    ann.press(game::tr_in("verb", "Host"));
    ann.press(tr("Open the lobby"));
    const std::string code = invite_of(ann);
    const ScratchFolder bobs_home;
    const ScratchFolder eyes_home;
    const auto come = [&](const char* name, const ScratchFolder& home, bool spectate) {
        return game::LobbyJob::join({.name = name, .local = true, .folder = home.path()},
                                    {.target = code, .spectate = spectate})
            .value();
    };
    const auto bob = come("Bob", bobs_home, false);
    const auto eye = come("Eye", eyes_home, true);
    ann.until([&] { return ann.sees("Bob") && ann.sees(tr("Watching")); });
    ann.press(tr("Add a bot"));
    expect_options_whole("level", {tr("Easy bot"), tr("Hard bot"), tr("Idle bot")});
    ann.press(tr("Network"));
    expect_options_whole("pace", {tr("Classic"), tr("Pinned")});
    expect_options_whole("delay", {tr("Delay {}", 10)});
    expect_options_whole("shape", {tr("Star: through the host")});
    at_each_size([&] {
        expect_whole("network");
        ann.press(tr("Invitation"));
        expect_whole("lobby");
        ann.press(tr("Network"));
    });
}

TEST_P(Menus, AGuestsLobbyAndItsEndAreWhole) {
    Game host{hosting(3, {"--ai", "hard", "--turn-ms", "500", "--kick-after", "0"})};
    ann.press(tr("Join"));
    ann.fill("target", host.address());
    ann.tap(SDL_SCANCODE_RETURN);
    const char* not_ready = tr("Choose your civilisation, and say when you are ready.");
    ann.await(not_ready);
    at_each_size([&] {
        expect_whole("guest");
        ann.press(tr("Ready"));
        ann.await(tr("Not ready"));
        ann.press(tr("Network"));
        expect_whole("guest-network");
        ann.press(tr("Invitation"));
        ann.press(tr("Not ready"));
        ann.await(not_ready);
    });
    host.signal(SIGTERM);
    ann.await(tr("Out of the lobby"));
    at_each_size([&] { expect_whole("mishap"); });
}

TEST_P(Menus, ContinueAndTheBrowserAreWhole) {
    Game played{{"play", "--headless", "--seconds", "20", "--name", "Ann"}, {.home = ann.home()}};
    ASSERT_EQ(played.wait(), 0) << played.errors();
    // As if she had played it herself.
    std::filesystem::rename(played.match_file(),
                            played.match_file().replace_filename("auto-1.cohort"));
    at_each_size([&] {
        ann.open_browser();
        ann.await(tr("Unfinished"));
        expect_whole("browser");
        ann.press(tr("Back"));
        ann.await(tr("Your last match"));
        expect_whole("continue");
    });
}

std::vector<std::string> language_codes() {
    std::vector<std::string> codes;
    std::ranges::transform(game::languages(), std::back_inserter(codes), &game::Language::code);
    return codes;
}

INSTANTIATE_TEST_SUITE_P(In, Menus, testing::ValuesIn(language_codes()),
                         [](const auto& code) { return code.param; });

} // namespace
} // namespace cohort::test
