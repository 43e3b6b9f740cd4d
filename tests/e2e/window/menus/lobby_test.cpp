#include "engine/rules/rules.hpp"
#include "game/content/rules_loader.hpp"
#include "game/match/live_match.hpp"
#include "game/online/lobby/lobby_job.hpp"
#include "tests/e2e/player/menus.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using Stage = game::LobbyView::Stage;

/// A second player with no window, whom the test works by hand.
struct Friend {
    [[nodiscard]] game::OnlineOptions online() const {
        return {.name = "Bob", .local = true, .port = 0, .folder = home.path()};
    }

    void enter_match(Player& ann) {
        ann.until([&] { return lobby->view().stage == Stage::Started; });
        game::Admission admission = *lobby->admission();
        live.emplace(std::move(admission.entry), game::PeerOptions{}, admission.transport);
        ann.await_match();
        ann.until([&] { return live->match().frame().view != nullptr && ann.view().tick > 0; });
    }

    ScratchFolder home;
    std::unique_ptr<game::LobbyJob> lobby;
    std::optional<game::LiveMatch> live;
};

TEST(LobbyScreen, AHostChatsPlaysAndOpensARematchUnderTheSameCode) {
    Player ann{{"--local", "--name", "Ann", "--window", "1024x600"}};
    ann.press("Host");
    ann.press("Open the lobby");
    const std::string code = invite_of(ann);
    ann.press("Network");
    choose(ann, "pace", "Classic");
    choose(ann, "Plains", "Arena");

    Friend bob;
    bob.lobby = game::LobbyJob::join(bob.online(), {code}).value();
    ann.await("Bob is not ready.");
    bob.lobby->choose({.team = 7});
    ann.await("Team 7");
    ann.fill("say", "%s {} hello");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.until([&] { return bob.lobby->view().chat.size() == 1; });
    EXPECT_EQ(bob.lobby->view().chat.back().text, "%s {} hello");
    // The next line begins in the very frame after Enter.
    ann.write("one");
    ann.set_key(SDL_SCANCODE_RETURN, true);
    ann.write("two");
    ann.set_key(SDL_SCANCODE_RETURN, false);
    ann.tap(SDL_SCANCODE_RETURN);
    ann.until([&] { return bob.lobby->view().chat.size() == 3; });
    EXPECT_EQ(bob.lobby->view().chat.at(1).text, "one");
    EXPECT_EQ(bob.lobby->view().chat.at(2).text, "two");
    bob.lobby->set_ready(true);
    ann.until([&] { return !ann.sees("is not ready"); });
    ann.press("Start");
    bob.enter_match(ann);

    bob.live->match().give({.type = engine::CommandType::Resign});
    ann.await("Rematch");
    bob.live->match().chat("well played", false);
    ann.await("well played");
    ann.screenshot("end-with-chat");
    const game::Rect said = ann.find("Bob: well played");
    EXPECT_GT(said.y, ann.find("Total").y);
    EXPECT_LT(said.y, ann.find("Rematch").y);
    EXPECT_THAT(ann.clipped(), testing::IsEmpty());
    bob.live.reset();
    bob.lobby->rematch();
    EXPECT_EQ(bob.lobby->view().awaited_host, "Ann");
    ann.press("Rematch");
    ann.await("Bob is not ready.");
    EXPECT_EQ(invite_of(ann), code);
    EXPECT_TRUE(ann.sees("Team 7") && ann.sees("Arena"));
    ann.quit();

    const game::Settings settings = settings_in(ann.home());
    EXPECT_EQ(settings.last_lobby.turn_ms, 200);
    EXPECT_EQ(settings.last_hosted.value().map, engine::MapType::Arena);
    EXPECT_EQ(settings.last_hosted.value().seats.at(0).civilisation, "");
}

TEST(LobbyScreen, AGuestWhoAsksFirstWaitsForTheHostsRematch) {
    Friend bob;
    game::Plan plan{.rules = std::make_shared<const engine::Rules>(game::load_rules({}).value())};
    engine::add_seat(plan.setup, engine::Controller::Person);
    bob.lobby = game::LobbyJob::host(bob.online(), {plan}).value();
    Player ann{{"join", bob.lobby->view().address, "--local", "--name", "Ann"}};
    ann.await("Bob's lobby");
    choose(ann, "team", "Team 3", 1);
    ann.await("Team 3");
    ann.press("Ready");
    ann.until([&] { return bob.lobby->view().obstacle.empty(); });
    bob.lobby->start();
    bob.enter_match(ann);

    bob.live->match().give({.type = engine::CommandType::Resign});
    ann.await("Rematch");
    ann.press("Rematch");
    ann.await("Bob has not opened the lobby again yet");
    EXPECT_THAT(ann.clipped(), testing::IsEmpty());
    bob.live.reset();
    bob.lobby->rematch();
    ann.await("Bob's lobby");
    EXPECT_TRUE(ann.sees("Team 3"));
}

TEST(LobbyScreen, AMatchThatTheGuestKeptIsHostedAgainFromTheBrowser) {
    Game host{hosting(2, {"--seconds", "2"})};
    Seated guest{host, "Bob", {"--seconds", "2"}};
    ASSERT_EQ(host.wait(), 0);
    ASSERT_EQ(guest.wait(), 0);

    Player bob{{"--local", "--name", "Bob"}, {.home = guest.home()}};
    bob.open_browser();
    bob.await("Unfinished");
    bob.press("Host");
    bob.press("Open the lobby");
    Game ann{joining(invite_of(bob), "Annie", {"--seconds", "4"}), {.home = host.home()}};
    bob.until([&] { return bob.sees("Annie") && !bob.sees("is not ready"); });
    bob.screenshot("saved-lobby");
    EXPECT_FALSE(bob.sees("Add a bot"));
    bob.press("Start");
    bob.await_match();
    EXPECT_EQ(bob.hud().own_seat.number, 2);
    EXPECT_GT(bob.view().tick, 20);
    bob.until([&] { return !ann.running(); });
    EXPECT_EQ(ann.report().at("seat"), 1);
    EXPECT_EQ(ann.report().at("net").at("desyncs"), 0);
}

TEST(LobbyScreen, ALateSpectatorWithTheWrongPasswordIsToldAndBackAtTheForm) {
    const Arguments password{"--password", "sesame"};
    Game host{hosting(2, password)};
    Seated bob{host, "Bob", password};
    bob.await_line("Entering the match");

    Player eye{{"--local"}};
    eye.press("Join");
    eye.fill("target", host.address());
    eye.press("Only watch");
    for (const auto& [typed, answer] :
         {std::pair{"", "needs a password"}, std::pair{"barley", "password is wrong"}}) {
        eye.fill("password", typed);
        eye.tap(SDL_SCANCODE_RETURN);
        eye.until([&] { return eye.sees("Could not join"); });
        EXPECT_TRUE(eye.sees(answer)) << answer;
        eye.press("OK");
    }
    eye.fill("password", "sesame");
    eye.tap(SDL_SCANCODE_RETURN);
    eye.await_match();
}

} // namespace
} // namespace cohort::test
