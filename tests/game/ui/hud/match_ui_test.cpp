#include <map>

#include <gmock/gmock.h>

#include "game/ui/hud/common/hud.hpp"
#include "tests/game/ui/hud/staged_screen.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using engine::kBlue;
using engine::kRed;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view kVillage = R"(
victory = "conquest"
size = [40, 40]
camera = [16, 16]
seats = [{ seat = 1, resources = { food = 900, wood = 900 } }, { seat = 2 }, { seat = 3 }]
buildings = [
    { seat = 1, kind = "town_centre", at = [10, 14] },
    { seat = 2, kind = "town_centre", at = [34, 34] },
    { seat = 3, kind = "town_centre", at = [2, 34] },
]
units = [
    { seat = 1, kind = "villager", at = [16, 16], group = "villager" },
    { seat = 1, kind = "spearman", at = [19, 15], group = "guards" },
    { seat = 1, kind = "spearman", at = [20, 13], group = "guards" },
]
)";

class InMatch : public testing::Test {
protected:
    void join_others() {
        session.members = {to_net(kBlue), to_net(kRed), to_net(engine::kGreen)};
        session.votes_needed = 2;
    }
    void resign(engine::Seat seat) {
        game.command({.type = engine::CommandType::Resign, .seat = seat});
        screen.run_frames(3);
    }
    [[nodiscard]] std::vector<engine::OrderType> orders_of(std::string_view group) const {
        std::vector<engine::OrderType> orders;
        for (const engine::UnitId id : game.group(group)) {
            orders.push_back(game.world.units[id].order.type);
        }
        return orders;
    }

    StagedScreen screen{kVillage, {.width = 1024, .height = 600}};
    engine::TestMatch& game = screen.match.game;
    net::SessionStatus& session = screen.match.session;
};

TEST_F(InMatch, ABoxAndARightClickSendTheSoldiersAndLeaveTheVillager) {
    screen.drag({300, 120}, {850, 380});
    screen.click(screen.on_screen({20, 20}), SDL_BUTTON_RIGHT);
    EXPECT_THAT(orders_of("guards"), testing::Each(engine::OrderType::Move));
    EXPECT_THAT(orders_of("villager"), testing::Each(engine::OrderType::Idle));
}

TEST_F(InMatch, ADoubleClickTakesTheKindAndTheMinimapTakesOrders) {
    const Point chest = screen.on_screen({19, 15}) - Point{0, 16};
    screen.click(chest);
    screen.drag(chest, chest, SDL_BUTTON_LEFT, 2);
    screen.click(HudLayout::of(screen.window->area()).minimap.centre(), SDL_BUTTON_RIGHT);
    EXPECT_THAT(orders_of("guards"), testing::Each(engine::OrderType::Move));
}

TEST_F(InMatch, KeysLayAHouseAndTrainVillagers) {
    screen.click(screen.on_screen({16, 16}) - Point{0, 16});
    screen.tap(SDL_SCANCODE_Q);
    screen.tap(SDL_SCANCODE_Q);
    screen.click(screen.on_screen({18, 18}));
    EXPECT_THAT(orders_of("villager"), testing::Each(engine::OrderType::Build));

    screen.tap(SDL_SCANCODE_H);
    screen.tap(SDL_SCANCODE_Q, KMOD_LSHIFT);
    EXPECT_THAT(game.view(kBlue).building_at({11, 15})->production.queue, SizeIs(5));
}

TEST_F(InMatch, ChatIsSentAsTypedAndItsLettersAreNoHotkeys) {
    screen.tap(SDL_SCANCODE_RETURN);
    screen.tap(SDL_SCANCODE_P);
    screen.write("%s ##{} 100%");
    screen.tap(SDL_SCANCODE_TAB);
    screen.tap(SDL_SCANCODE_RETURN);
    ASSERT_THAT(screen.match.said, SizeIs(1));
    EXPECT_EQ(screen.match.said[0].text, "%s ##{} 100%");
    EXPECT_TRUE(screen.match.said[0].allies_only);
    EXPECT_FALSE(session.paused_by);
    EXPECT_FALSE(screen.shows("chat"));
}

TEST_F(InMatch, TheMenuPausesOnlyAMatchPlayedAlone) {
    screen.tap(SDL_SCANCODE_F10);
    EXPECT_TRUE(session.paused_by);
    screen.tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(session.paused_by);
    join_others();
    screen.tap(SDL_SCANCODE_F10);
    EXPECT_FALSE(session.paused_by);

    ASSERT_TRUE(screen.press("menu", "Settings"));
    ASSERT_TRUE(screen.press("settings", "Controls"));
    EXPECT_TRUE(screen.match.predicting);
    ASSERT_TRUE(screen.press("settings", "Predict my units' movement"));
    EXPECT_FALSE(screen.match.predicting);
    EXPECT_FALSE(screen.settings.controls.prediction);
}

TEST_F(InMatch, AMatchThatWaitsForAVoteOffersOneOnWhoeverHasNotLoaded) {
    join_others();
    session.phase = net::Phase::Loading;
    session.kick_after = 0s;
    session.peers = {{.seat = to_net(kRed), .member = true, .loaded = true},
                     {.seat = to_net(engine::kGreen), .member = true}};
    screen.run_frames();
    EXPECT_THAT(screen.clipped_panels(), IsEmpty());
    ASSERT_TRUE(screen.press("starting", "Vote to kick (0/2)"));
    EXPECT_EQ(screen.match.votes, net::SeatSet{to_net(engine::kGreen)});
}

TEST_F(InMatch, WhileWaitingOneCanStillSelectOrderAndVote) {
    join_others();
    session.waiting = {.awaited = {to_net(kRed)}, .length = 5s};
    screen.drag({300, 380}, {850, 120});
    screen.click(screen.on_screen({20, 20}), SDL_BUTTON_RIGHT);
    ASSERT_TRUE(screen.press("waiting", "Vote to kick (0/2)"));
    EXPECT_EQ(screen.match.votes, net::SeatSet{to_net(kRed)});

    session.waiting.reset();
    screen.run_frames();
    EXPECT_FALSE(screen.shows("waiting"));
    EXPECT_THAT(orders_of("guards"), testing::Each(engine::OrderType::Move));
}

TEST_F(InMatch, ASideWithoutAMajorityMayWaitGoOnOrQuit) {
    join_others();
    session.without_majority_for = 12s;
    screen.run_frames();
    ASSERT_TRUE(screen.press("no majority", "Keep waiting"));
    EXPECT_FALSE(screen.press("no majority", "Save and quit"));
    ASSERT_TRUE(screen.press("no majority", "Other choices"));
    ASSERT_TRUE(screen.press("no majority", "Continue without them"));
    EXPECT_TRUE(session.split);
    ASSERT_TRUE(screen.press("no majority", "Save and quit"));
    EXPECT_EQ(screen.choice, MatchChoice::Stay);
    ASSERT_TRUE(screen.press("save", "Just quit"));
    EXPECT_EQ(screen.choice, MatchChoice::Leave);
}

TEST_F(InMatch, AJoinerSeesProgressAndALatePlayerAWarning) {
    join_others();
    session.phase = net::Phase::Downloading;
    screen.run_frames();
    EXPECT_TRUE(screen.shows("joining"));
    session.phase = net::Phase::Playing;
    session.warned = true;
    screen.run_frames();
    EXPECT_FALSE(screen.shows("joining"));
    EXPECT_TRUE(screen.shows("late"));
}

TEST_F(InMatch, TwoQuickPressesRaiseTheSpeedTwice) {
    screen.tap(SDL_SCANCODE_EQUALS);
    // The turn that carries the first has not run yet.
    session.speed_percent = 100;
    screen.tap(SDL_SCANCODE_EQUALS);
    EXPECT_EQ(session.speed_percent, 150);
}

TEST_F(InMatch, AKickedPlayerReadsWhyBeforeLeaving) {
    screen.match.ending = {.failed = true, .message = "you were kicked by the other players' vote"};
    screen.run_frames();
    EXPECT_EQ(screen.choice, MatchChoice::Stay);
    ASSERT_TRUE(screen.press("failure", "Leave"));
    EXPECT_EQ(screen.choice, MatchChoice::Leave);
}

TEST_F(InMatch, AKickedPlayerIsOfferedNoChatAndHasNoHotkeys) {
    screen.tap(SDL_SCANCODE_RETURN);
    ASSERT_TRUE(screen.shows("chat"));
    screen.match.ending = {.failed = true, .message = "you were kicked as late"};
    screen.run_frames();
    EXPECT_FALSE(screen.shows("chat"));
    screen.tap(SDL_SCANCODE_P);
    EXPECT_FALSE(session.paused_by);
    screen.tap(SDL_SCANCODE_RETURN);
    EXPECT_FALSE(screen.shows("chat"));
}

TEST_F(InMatch, OneWhoResignsMayWatchToTheEndAndAskForARematch) {
    screen.tap(SDL_SCANCODE_F10);
    ASSERT_TRUE(screen.press("menu", "Resign"));
    ASSERT_TRUE(screen.press("question", "Resign"));
    screen.run_frames();
    EXPECT_EQ(game.world.players[kBlue].standing, engine::Standing::Resigned);
    ASSERT_TRUE(screen.press("question", "Stay and watch"));
    EXPECT_EQ(screen.choice, MatchChoice::Stay);

    resign(kRed);
    game.run_seconds(2);
    screen.run_frames();
    for (const char* tab : {"Economy", "Military", "Graphs"}) {
        ASSERT_TRUE(screen.press("end", tab));
        EXPECT_THAT(screen.clipped_panels(), IsEmpty()) << tab;
    }
    ASSERT_TRUE(screen.press("end", "Look at the map"));
    ASSERT_TRUE(screen.press("results", "Scores and graphs"));
    ASSERT_TRUE(screen.press("end", "Rematch"));
    EXPECT_EQ(screen.choice, MatchChoice::Rematch);
}

TEST_F(InMatch, TheTechnologyTreeKeepsItsAgesInSightWhileItScrolls) {
    const auto top_of = [&](std::string_view text) {
        return screen.captions.find("tech tree", text).value().y;
    };
    screen.tap(SDL_SCANCODE_F2);
    screen.move_to(screen.window->area().centre());
    screen.run_frames(4);
    const float building_before = top_of("Barracks");
    const float age_before = top_of("Banner Age");
    SDL_Event wheel{.wheel = {.type = SDL_MOUSEWHEEL, .y = -5, .preciseY = -5}};
    SDL_PushEvent(&wheel);
    screen.run_frames(4);

    EXPECT_LT(top_of("Barracks"), building_before);
    EXPECT_EQ(top_of("Banner Age"), age_before);
}

TEST_F(InMatch, EveryDialogFitsTheSmallestWindow) {
    join_others();
    for (const auto& [entry, dialog] : {std::pair{"Players and tribute", "players"},
                                        {"Technology tree", "tech tree"},
                                        {"Settings", "settings"}}) {
        screen.tap(SDL_SCANCODE_ESCAPE);
        ASSERT_TRUE(screen.press("menu", entry));
        ASSERT_TRUE(screen.shows(dialog));
        EXPECT_THAT(screen.clipped_panels(), IsEmpty()) << dialog;
        screen.tap(SDL_SCANCODE_ESCAPE);
    }
}

} // namespace
} // namespace cohort::game
