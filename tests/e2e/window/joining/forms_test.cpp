#include "tests/e2e/player/menus.hpp"
#include "tests/e2e/player/player.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::IsEmpty;

TEST(JoinForm, ListsAServersPublicGamesAndAsksForAPasswordBeforeJoiningOne) {
    Game server{{"serve", "--local", "--port", "0"}};
    Game hidden{hosting(2, {"--server", server.address(), "--unlisted", "--map", "arena"})};
    hidden.await_line("invite: ");
    Game ann{hosting(3, {"--server", server.address(), "--map", "river", "--password", "sesame"})};
    Player bob{{"--local", "--name", "Bob"}};
    bob.press("Join");
    bob.fill("server", server.address());
    bob.tap(SDL_SCANCODE_RETURN);
    bob.await("River");
    EXPECT_TRUE(bob.sees("1/3"));
    EXPECT_FALSE(bob.sees("Arena"));
    EXPECT_THAT(bob.clipped(), IsEmpty());

    bob.press("River");
    bob.press("Join");
    bob.await("The match needs a password.");
    bob.screenshot("join");
    bob.frames();
    bob.write("sesame");
    bob.tap(SDL_SCANCODE_RETURN);
    bob.await("Ann's lobby");
    ann.await_line("* Bob has joined");
}

TEST(JoinForm, AfterAMissingOrWrongPasswordTheKeyboardIsInThatField) {
    Game ann{hosting(3, {"--password", "sesame"})};
    Player bob{{"--local", "--name", "Bob"}};
    bob.press("Join");
    bob.fill("target", ann.await_line("invite: "));
    for (const auto& [answer, next] :
         {std::pair{"needs a password", "barley"}, std::pair{"password is wrong", "sesame"}}) {
        bob.tap(SDL_SCANCODE_RETURN);
        bob.await(answer);
        bob.press("OK");
        bob.frames(3);
        bob.write(next);
    }
    bob.tap(SDL_SCANCODE_RETURN);
    bob.await("Ann's lobby");
}

TEST(JoinForm, ARefusedPasswordIsKnownByItsKindInAnyLanguage) {
    using game::tr;
    Game ann{hosting(3, {"--password", "sesame"})};
    Player bob{{"--local", "--name", "Bob", "--lang", "ja"}};
    bob.press(tr("Join"));
    bob.fill("target", ann.await_line("invite: "));
    bob.fill("password", "barley");
    bob.tap(SDL_SCANCODE_RETURN);
    bob.await(tr("Could not join"));
    ASSERT_FALSE(bob.sees("password"));
    bob.press(tr("OK"));
    bob.frames(3);
    bob.write("sesame");
    bob.tap(SDL_SCANCODE_RETURN);
    bob.until([&] { return bob.sees(tr("{}'s lobby", "Ann")); });
}

TEST(JoinForm, ReportsATypo) {
    Game ann{hosting(2)};
    std::string code = ann.await_line("invite: ");
    code[6] = code[6] == 'A' ? 'B' : 'A';
    Player bob{{"--local"}};
    bob.press("Join");
    bob.fill("target", code);
    bob.press("Join");
    bob.frames();
    EXPECT_TRUE(bob.sees("has a typo"));
}

TEST(HostForm, PutsTheLobbyInAServersList) {
    Game server{{"serve", "--local", "--port", "0"}};
    Player ann{{"--local", "--name", "Ann"}};
    ann.press("Host");
    ann.fill("server", "not a server");
    ann.press("Open the lobby");
    ann.frames();
    EXPECT_TRUE(ann.sees("is not a server's address"));
    ann.fill("server", server.address());
    ann.press("List the match on the server, for anyone to join");
    EXPECT_THAT(ann.clipped(), IsEmpty());
    ann.screenshot("host");
    ann.press("Open the lobby");
    ann.await("Ann's lobby");

    Game bob{{"join", "--local", "--headless", "--name", "Bob", "--server", server.address()}};
    ann.await("Bob has joined.");
}

TEST(HostForm, ListsNothingUnaskedEvenWithTheSettingsOfTheFirstRelease) {
    Game server{{"serve", "--local", "--port", "0"}};
    const Launch home = with_settings("format = 1\nserver = 'localhost:9'\nlisted = true\n");
    for (const bool first_evening : {true, false}) {
        Player ann{{"--local", "--name", "Ann"}, home};
        ann.press("Host");
        if (first_evening) {
            ann.fill("server", server.address());
        }
        ann.press("Open the lobby");
        const std::string opened = first_evening ? "lobby 1 opened" : "lobby 2 opened";
        ann.until([&] { return server.output().find(opened) != std::string::npos; });
    }
    Game bob{{"host", "--local", "--port", "0", "--headless", "--name", "Bob", "--server",
              server.address()}};
    server.await_words("as: Bob");
    EXPECT_THAT(server.output(), testing::Not(testing::HasSubstr("as: Ann")));
}

} // namespace
} // namespace cohort::test
