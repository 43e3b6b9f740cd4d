#include "net/lobby/invite.hpp"
#include "tests/e2e/player/menus.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::IsEmpty;

/// Whoever comes by a server's relay is from outside, even on this machine.
struct Admitting : testing::Test {
    Admitting() {
        ann.await("Ann's lobby");
        ann.until([&] { return server.output().find("lobby 1 opened") != std::string::npos; });
    }

    std::string by_relay(bool with_secret) {
        auto invite = std::get<net::Invite>(net::read_invite(invite_of(ann)));
        invite.own.clear();
        invite.secret = with_secret ? invite.secret : std::nullopt;
        return net::write_invite(invite);
    }

    /// The card's buttons wake a moment after it appears.
    void answer(std::string_view question, std::string_view button) {
        ann.until([&] { return ann.sees(question); });
        EXPECT_THAT(ann.clipped(), IsEmpty());
        ann.screenshot("caller");
        ann.wait(Player::Seconds{1});
        ann.press(button);
    }

    Game server{{"serve", "--local", "--port", "0"}};
    Player ann{{"host", "--local", "--port", "0", "--name", "Ann", "--server", server.address(),
                "--unlisted"}};
};

TEST_F(Admitting, AClickLetsAStrangerIntoTheLobbyAndAnotherKeepsOneOutOfTheMatch) {
    const std::string no_code = by_relay(false);
    Game bob{joining(no_code, "Bob")};
    answer("\"Bob\" asks to play", "Admit");
    ann.await("Bob has joined.");
    ann.until([&] { return !ann.sees("is not ready"); });
    ann.press("Start");
    ann.await_match();

    Game eye{joining(no_code, "Eye", {"--spectate", "--seconds", "1"})};
    answer("\"Eye\" asks to watch", "Admit");
    ann.until([&] { return !eye.running(); });
    EXPECT_EQ(eye.wait(), 0) << eye.errors();

    Game eve{joining(no_code, "Eve", {"--spectate"})};
    answer("\"Eve\" asks to watch", "Turn away");
    expect_refusal(eve, 1, "turned you away");
}

TEST_F(Admitting, AfterANewCodeTheOldOneIsNoBetterThanNone) {
    const std::string old_code = by_relay(true);
    ann.press("New code");
    Game bob{joining(by_relay(true), "Bob")};
    ann.await("Bob has joined.");
    Game eve{joining(old_code, "Eve")};
    answer("\"Eve\" asks to play", "Turn away");
    expect_refusal(eve, 1, "turned you away");
}

TEST(KeyWarning, GivesASeatCodeToCopyAndKeepsNobodyWaiting) {
    Game ann{hosting(2)};
    Launch launch;
    const std::string nowhere = launch.home->write("a file", "").string();
    launch.environment = {
        {"XDG_DATA_HOME", nowhere}, {"XDG_RUNTIME_DIR", nowhere}, {"TMPDIR", nowhere}};
    Player bob{{"join", ann.address(), "--local"}, launch};
    bob.await_match();
    EXPECT_TRUE(bob.sees("Your seat cannot be saved"));
    bob.screenshot("key-warning");
    bob.press("Copy the seat code");
    char* copied = SDL_GetClipboardText();
    EXPECT_THAT(copied, testing::MatchesRegex("seat=([0-9a-f]{4}-){7}[0-9a-f]{4}"));
    SDL_free(copied);
    bob.press("OK");
    bob.frames();
    EXPECT_FALSE(bob.sees("Your seat cannot be saved"));
}

} // namespace
} // namespace cohort::test
