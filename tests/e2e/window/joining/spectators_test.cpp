#include "game/match/live_match.hpp"
#include "game/online/lobby/lobby_job.hpp"
#include "tests/e2e/player/menus.hpp"

namespace cohort::test {
namespace {

TEST(SpectatorsOnScreen, APlayerIsToldWhoWatchesAndFindsThemInTheDialogAndTheOverlay) {
    Player ann{{"host", "--local", "--port", "0", "--ai", "idle", "--window", "1024x600"}};
    const ScratchFolder home;
    const auto lobby =
        game::LobbyJob::join({.name = "Cy %s {}", .local = true, .port = 0, .folder = home.path()},
                             {.target = invite_of(ann), .spectate = true})
            .value();
    ann.until([&] { return ann.sees("has come to watch"); });
    ann.press("Start");
    ann.until([&] { return lobby->view().stage == game::LobbyView::Stage::Started; });
    game::Admission admission = *lobby->admission();
    std::optional<game::LiveMatch> cy{std::in_place, std::move(admission.entry),
                                      game::PeerOptions{}, admission.transport};

    ann.until([&] { return ann.sees("A spectator is watching: Cy %s {}"); });
    ann.until([&] { return cy->match().frame().view != nullptr; });
    cy->match().chat("hello", false);
    EXPECT_EQ(cy->match().frame().chat.at(0).spectator, "Cy %s {}");
    ann.until([&] { return ann.sees("Cy %s {} (watching):"); });
    ann.screenshot("spectator-announced");
    ann.tap(SDL_SCANCODE_F3);
    ann.hover("Cy %s {}");
    ann.screenshot("spectator-overlay");
    ann.tap(SDL_SCANCODE_F3);
    ann.press("scales");
    ann.await("Spectators, who see the whole map: Cy %s {}");
    ann.screenshot("spectator-dialog");
    ann.press("Close");

    cy.reset();
    ann.until([&] { return ann.sees("A spectator has left: Cy %s {}"); });
}

} // namespace
} // namespace cohort::test
