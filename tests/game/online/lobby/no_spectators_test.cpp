#include "tests/game/online/anns_lobby.hpp"

namespace cohort::game {
namespace {

using ClosedToSpectators = AnnsLobby;

TEST_F(ClosedToSpectators, SoIsTheLobbyOfTheRematch) {
    ASSERT_TRUE(ann->edit([](Plan& plan, net::MatchOptions& options) {
        add_idle_bot(plan, options);
        options.allow_spectators = false;
    }));
    ASSERT_TRUE(may_start());
    ann->start();
    ASSERT_TRUE(soon([&] { return ann->view().stage == Stage::Started; }));
    ASSERT_TRUE(ann->admission());
    ann->rematch();

    const auto cy =
        LobbyJob::join(online("Cy"), {.target = ann->view().invite, .spectate = true}).value();
    ASSERT_TRUE(soon([&] { return cy->view().stage != Stage::Connecting; }));
    EXPECT_THAT(cy->view().failure, testing::HasSubstr("closed to spectators"));
}

} // namespace
} // namespace cohort::game
