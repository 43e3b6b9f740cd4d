#include "tests/net/support/story.hpp"

namespace cohort::net {
namespace {

enum class Shape : std::uint8_t { Mesh, HubInAGame, HubOnAServer };

class Spectators : public testing::TestWithParam<Shape> {
protected:
    [[nodiscard]] static MatchPlan shaped(MatchPlan plan) {
        plan.options.star = GetParam() != Shape::Mesh;
        plan.options.on_server = GetParam() == Shape::HubOnAServer;
        return plan;
    }
};

std::string shape_name(const testing::TestParamInfo<Shape>& shape) {
    return std::array{"InAMesh", "WithAHubInAGame", "WithAHubOnAServer"}.at(shape.index);
}

INSTANTIATE_TEST_SUITE_P(, Spectators,
                         testing::Values(Shape::Mesh, Shape::HubInAGame, Shape::HubOnAServer),
                         shape_name);

/// What a peer has announced: "+Cy" for one who came, and "-Cy" for one who left.
std::vector<std::string> announcements(const SimulatedPeer& peer) {
    std::vector<std::string> lines;
    for (const Event& event : peer.events) {
        if (const auto* came = std::get_if<SpectatorCame>(&event)) {
            lines.push_back("+" + came->name);
        } else if (const auto* left = std::get_if<SpectatorLeft>(&event)) {
            lines.push_back("-" + left->name);
        }
    }
    return lines;
}

TEST_P(Spectators, EveryPlayerIsToldWhoComesAndWhoGoes) {
    SimulatedMatch match{shaped({.peers = 3})};
    match.run_for(1s);
    SimulatedPeer& cy = match.spectate({kTwo}, {}, "Cy");
    match.run_for(2s);
    SimulatedPeer& di = match.spectate({kThree}, {}, "Di");
    match.run_for(2s);
    EXPECT_THAT(match.status(kOne).spectators, ElementsAre("Cy", "Di"));
    EXPECT_THAT(match.status(cy).spectators, ElementsAre("Cy", "Di"));
    cy.session().leave();
    match.run_for(4s);
    EXPECT_THAT(match.status(di).spectators, ElementsAre("Di"));
    di.crashed = true;
    match.run_for(8s);

    for (const Seat seat : match.players()) {
        EXPECT_THAT(announcements(match.peer(seat)), ElementsAre("+Cy", "+Di", "-Cy", "-Di"));
        EXPECT_THAT(match.status(seat).spectators, IsEmpty());
        EXPECT_THAT(match.status(seat).past_spectators, ElementsAre("Cy", "Di"));
    }
}

TEST_P(Spectators, OneWhoLeavesTheMomentThatItHasTheWorldIsAnnouncedOnABadNetworkToo) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        SimulatedMatch match{
            shaped({.peers = 3, .seed = seed, .faults = {.delay = 40ms, .loss = 0.3}})};
        match.run_for(3s);
        SimulatedPeer& cy = match.spectate({kTwo}, {}, "Cy");
        ASSERT_TRUE(match.run_until([&] { return !cy.heard<LoadSnapshot>().empty(); }, 15s));
        cy.session().leave();
        match.run_for(12s);
        for (const Seat seat : match.players()) {
            EXPECT_THAT(announcements(match.peer(seat)), ElementsAre("+Cy", "-Cy")) << seed;
        }
    }
}

TEST(SpectatorOfAMesh, GetsNoWorldWhileAPlayerCannotBeTold) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(1s);
    match.partition({kThree});
    const SimulatedPeer& cy = match.spectate({kOne}, {}, "Cy");
    match.run_for(4s);
    EXPECT_THAT(cy.heard<LoadSnapshot>(), IsEmpty());
    match.heal();
    match.run_for(2s);

    EXPECT_THAT(announcements(match.peer(kThree)), ElementsAre("+Cy"));
    EXPECT_THAT(cy.heard<LoadSnapshot>(), SizeIs(1));
}

TEST_P(Spectators, OneWhoseSourceOrHubLeavesOrCrashesIsAnnouncedOnce) {
    for (const bool crash : {false, true}) {
        SimulatedMatch match{shaped({.peers = 3, .options = {.kick_after = 3s}})};
        const SimulatedPeer& cy = match.spectate({kOne}, {}, "Cy");
        match.run_for(3s);
        if (crash) {
            match.crash(kOne);
            match.crash(Seat::None);
        } else if (match.on_server()) {
            match.server()->close(match.now());
        } else {
            match.session(kOne).leave();
        }
        match.run_for(15s);

        EXPECT_NEAR(cy.world.tick, match.peer(kTwo).world.tick, 8);
        EXPECT_THAT(announcements(match.peer(kTwo)), ElementsAre("+Cy")) << crash;
        EXPECT_THAT(announcements(match.peer(kThree)), ElementsAre("+Cy")) << crash;
    }
}

TEST_P(Spectators, APlayerWhoComesBackLearnsWhoWatchesAndWhoHas) {
    SimulatedMatch match{shaped({.peers = 4})};
    SimulatedPeer& cy = match.spectate({kTwo}, {}, "Cy");
    match.run_for(2s);
    cy.session().leave();
    match.spectate({kThree}, {}, "Di");
    match.run_for(4s);
    match.session(kOne).leave();
    match.run_for(4s);
    const SimulatedPeer& back = match.restart(kFour, {kTwo});
    ASSERT_TRUE(plays_within(match, kFour, 5s));
    match.run_for(5s);

    EXPECT_THAT(announcements(back), ElementsAre("+Di"));
    EXPECT_THAT(match.status(kFour).past_spectators, ElementsAre("Cy", "Di"));
}

TEST_P(Spectators, ANameIsTidiedAndCutAndGoesWithItsChat) {
    SimulatedMatch match{shaped({})};
    const SimulatedPeer& nameless = match.spectate({kOne}, {}, " \n");
    match.run_for(2s);
    const SimulatedPeer& cy = match.spectate({kTwo}, {}, "%s\n{}\x1b\xff" + std::string(99, 'y'));
    match.run_for(2s);
    cy.session().chat(SeatSet::all(), "hello");
    match.run_for(1s);

    const std::string shown = "%s {} ?" + std::string(kMaxNameBytes - 7, 'y');
    EXPECT_THAT(match.status(kOne).spectators, ElementsAre("Spectator", shown));
    for (const SimulatedPeer* hearer :
         {&std::as_const(match.peer(kOne)), &std::as_const(match.peer(kTwo)), &nameless}) {
        ASSERT_THAT(hearer->heard<ChatHeard>(), SizeIs(1));
        EXPECT_EQ(hearer->heard<ChatHeard>()[0].spectator, shown);
    }
}

TEST_P(Spectators, AMatchThatIsClosedToThemStaysSoAfterARejoinAndUnderANewHub) {
    SimulatedMatch match{shaped({.peers = 3, .options = {.allow_spectators = false}})};
    const auto expect_refusal_by = [&](Seat seat) {
        const SimulatedPeer& cy = match.spectate({seat}, {}, "Cy");
        match.run_for(2s);
        EXPECT_EQ(cy.ending, Ending::NoSpectators);
        EXPECT_THAT(cy.heard<Welcomed>(), IsEmpty());
    };
    match.run_for(1s);
    expect_refusal_by(kTwo);
    match.restart(kThree, {kTwo});
    ASSERT_TRUE(plays_within(match, kThree, 5s));
    match.session(kTwo).leave();
    match.run_for(2s);
    match.session(kOne).leave();
    match.run_for(3s);
    expect_refusal_by(kThree);
    EXPECT_THAT(match.status(kThree).past_spectators, IsEmpty());
}

} // namespace
} // namespace cohort::net
