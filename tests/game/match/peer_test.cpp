#include "game/match/peer.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "engine/view/view.hpp"
#include "game/base/locale/languages.hpp"
#include "game/match/notices.hpp"
#include "game/match/prediction.hpp"
#include "tests/game/support/virtual_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kCamps = R"(
victory = "none"
size = [48, 48]
units = [
  {seat = 1, kind = "spearman", count = 4, at = [5, 5]},
  {seat = 2, kind = "spearman", count = 4, at = [42, 5]},
  {seat = 3, kind = "villager", count = 2, at = [10, 40]},
]
buildings = [{seat = 3, kind = "town_centre", at = [4, 38]}]
deposits = [{kind = "berries", at = [12, 42]}, {kind = "tree", at = [12, 38]}]
)";

const VirtualMatch::Options kClassic{.match = {.pace = net::kClassicPace, .pinned = true},
                                     .link = {.delay = 30ms}};
const VirtualMatch::Options kQuickKicks{.match = {.kick_after = 2s}, .link = {.delay = 20ms}};

std::vector<engine::UnitId> units_of(const Frame& frame, int seat) {
    std::vector<engine::UnitId> units;
    for (const engine::UnitView& unit : frame.view->units) {
        if (unit.owner.number == seat) {
            units.push_back(unit.id);
        }
    }
    return units;
}

void march(VirtualMatch& match, int seat, engine::Tile to) {
    match.peer(seat).give({.type = engine::CommandType::Move,
                           .units = units_of(match[seat].frame, seat),
                           .point = engine::centre_of(to)});
}

/// The last second that both have simulated has one hash.
testing::AssertionResult in_step(const Peer& one, const Peer& other) {
    const Hashes ours = one.report().hashes;
    const Hashes theirs = other.report().hashes;
    if (ours.empty() || theirs.empty()) {
        return testing::AssertionFailure() << "one has no hashes";
    }
    const int second = std::min(ours.rbegin()->first, theirs.rbegin()->first);
    return testing::AssertionResult{ours.at(second) == theirs.at(second)} << "second " << second;
}

TEST(Match, OrdersOfAllPlayersGiveOneWorld) {
    VirtualMatch match{scenario_plan(kCamps, 3), kClassic};
    match.run_for(1s);
    march(match, 1, {20, 20});
    march(match, 2, {21, 20});
    match.run_for(60s);

    const Report report = match.peer(1).report();
    EXPECT_GT(report.players[0].units_lost + report.players[1].units_lost, 0);
    EXPECT_THAT(report.net.latency.mean_ms, AllOf(testing::Ge(200), testing::Le(410)));
    EXPECT_TRUE(in_step(match.peer(1), match.peer(2)));
    EXPECT_TRUE(in_step(match.peer(1), match.peer(3)));
}

TEST(Match, AnOrderForAnothersUnitsDoesNothing) {
    VirtualMatch match{scenario_plan(kCamps, 3), kClassic};
    match.run_for(1s);
    match.peer(1).give({.type = engine::CommandType::Delete,
                        .seat = engine::Seat{2},
                        .units = units_of(match[2].frame, 2)});
    match.run_for(2s);

    EXPECT_EQ(units_of(match[2].frame, 2).size(), 4U);
}

TEST(Match, StopsOnTheVeryTickAskedForThoughATurnIsLonger) {
    VirtualMatch::Options options = kClassic;
    options.peer.stop_at = 42;
    VirtualMatch match{scenario_plan(kCamps, 2), options};

    ASSERT_TRUE(
        match.run_until([&] { return match.peer(1).finish() && match.peer(2).finish(); }, 9s));
    EXPECT_FALSE(match.peer(1).finish()->failed);
    EXPECT_EQ(match.peer(1).report().tick, 42);
    EXPECT_EQ(match.peer(2).report().tick, 42);
}

TEST(Prediction, OwnUnitsMoveLongBeforeTheOrderIsConfirmed) {
    VirtualMatch match{scenario_plan(kCamps, 2), kClassic};
    match.run_for(2s);
    const PredictedUnit before = match[1].frame.predicted.at(0);
    march(match, 1, {30, 5});
    match.run_for(100ms);

    const Frame& frame = match[1].frame;
    EXPECT_GT(frame.predicted.at(0).x, before.x + 0.02F);
    EXPECT_FLOAT_EQ(frame.view->find(before.id)->position.x.as<float>(), before.x);
    EXPECT_EQ(frame.predicted.size(), 4U) << "only the player's own units";
}

TEST(Prediction, AUnitNeverJumpsOrStepsBack) {
    VirtualMatch::Options options{.link = {.delay = 75ms, .jitter = 8ms, .loss = 0.02}};
    VirtualMatch match{scenario_plan(kCamps, 2), options};
    match.run_for(10s);
    float x = match[1].frame.predicted.at(0).x;
    march(match, 1, {30, 5});
    for (int frame = 0; frame < 300; ++frame) {
        match.run_for(VirtualMatch::kFrame);
        const float step = match[1].frame.predicted.at(0).x - x;
        ASSERT_THAT(step, AllOf(testing::Gt(-0.01F), testing::Lt(0.1F))) << "frame " << frame;
        x += step;
    }
    EXPECT_GT(x, 8);
}

TEST(Prediction, NeverChangesAConfirmedHash) {
    const auto hashes = [](bool predicting) {
        VirtualMatch match{scenario_plan(kCamps, 2), kClassic};
        match.peer(1).set_prediction(predicting);
        match.run_for(1s);
        march(match, 1, {40, 5});
        match.run_for(3s);
        match.peer(1).give(
            {.type = engine::CommandType::Delete, .units = {units_of(match[1].frame, 1).front()}});
        match.run_for(6s);
        EXPECT_EQ(match[1].frame.predicted.empty(), !predicting);
        return match.peer(1).report().hashes;
    };
    EXPECT_THAT(hashes(true), AllOf(Not(IsEmpty()), hashes(false)));
}

TEST(Prediction, StandsStillDuringAStall) {
    VirtualMatch match{scenario_plan(kCamps, 2), kClassic};
    match.run_for(1s);
    march(match, 1, {30, 5});
    match.run_for(1s);
    match.set_unplugged(2, true);
    match.run_for(2s);
    const PredictedUnit before = match[1].frame.predicted.at(0);
    march(match, 1, {5, 30});
    match.run_for(2s);

    EXPECT_EQ(match[1].frame.predicted.at(0).x, before.x);
    EXPECT_EQ(match[1].frame.predicted.at(0).y, before.y);
}

TEST(Prediction, IsOffInAVeryLargeMatch) {
    const std::string horde =
        "size = [64, 64]\nunits = [{seat = 1, kind = 'spearman', at = [32, 32], "
        "count = " +
        std::to_string(Predictor::kMostUnits + 1) + "}]";
    VirtualMatch match{scenario_plan(horde, 1), {}};
    match.run_for(300ms);

    EXPECT_GT(match[1].frame.view->tick, 0);
    EXPECT_THAT(match[1].frame.predicted, IsEmpty());
}

TEST(Desync, IsRepairedAndTheDumpNamesTickSubsystemAndField) {
    const test::ScratchFolder dumps;
    VirtualMatch::Options options = kQuickKicks;
    options.peer.dump_folder = dumps.path();
    VirtualMatch match{scenario_plan(kCamps, 3), options};
    match.run_for(3s);
    match.peer(1).corrupt();
    match.run_for(8s);

    EXPECT_EQ(match.peer(1).status().repairs, 1U);
    EXPECT_EQ(match.peer(2).status().repairs, 0U);
    EXPECT_TRUE(in_step(match.peer(1), match.peer(2)));
    const std::filesystem::directory_iterator dump{dumps.path()};
    ASSERT_NE(dump, std::filesystem::directory_iterator{});
    EXPECT_THAT(dumps.read(dump->path().filename().string()),
                testing::ContainsRegex("^tick: [0-9]+\n.*\nsubsystem: [a-z]+\nfield: [a-z]+"));
}

TEST(Desync, TheSameFaultOnBothSidesIsStillOne) {
    VirtualMatch::Options options = kQuickKicks;
    options.peer.corrupt_at = 40;
    VirtualMatch match{scenario_plan(kCamps, 2), options};
    match.run_for(10s);

    EXPECT_EQ(match.peer(1).status().desyncs, 1U);
    EXPECT_TRUE(in_step(match.peer(1), match.peer(2)));
}

TEST(Desync, ThatKeepsComingBackEndsInAMessage) {
    VirtualMatch match{scenario_plan(kCamps, 3), kQuickKicks};
    for (int round = 0; round < 12 && !match.peer(2).finish(); ++round) {
        match.peer(2).corrupt();
        match.run_for(4s);
    }

    ASSERT_TRUE(match.peer(2).finish());
    EXPECT_THAT(match.peer(2).finish()->message, HasSubstr("keeps falling out of step"));
    EXPECT_FALSE(match.peer(1).finish());
}

TEST(Absence, ACaretakerGathersUntilThePlayerIsBack) {
    VirtualMatch match{scenario_plan(kCamps, 3), kQuickKicks};
    match.run_for(1s);
    match.crash(3);
    match.run_for(60s);
    EXPECT_THAT(match[1].notices, Contains(HasSubstr("Player 3 went silent")));
    EXPECT_GT(match.peer(1).report().players[2].gathered, 0);

    match.rejoin(3, 2);
    match.run_for(5s);
    const int commands = match.peer(1).report().players[2].commands;
    march(match, 3, {20, 40});
    match.run_for(10s);

    EXPECT_THAT(match[1].notices, Contains("Player 3 is back."));
    EXPECT_EQ(match.peer(1).report().players[2].commands, commands + 1);
    EXPECT_TRUE(in_step(match.peer(3), match.peer(1)));
}

TEST(Absence, ABotMovesToAnotherPeerWhenItsOwnLeaves) {
    Plan plan = scenario_plan(kCamps, 2);
    plan.setup.seats[2].controller = engine::Controller::Bot;
    plan.setup.seats[2].bot = "normal";
    VirtualMatch match{plan, kQuickKicks};
    match.run_for(2s);
    const int driver = net::number_of(match.peer(1).status().drivers[net::seat_at(3)]);
    const int other = 3 - driver;
    match.peer(driver).leave();
    match.run_for(3s);
    const int commands = match.peer(other).report().players[2].commands;
    match.run_for(90s);

    EXPECT_GT(match.peer(other).report().players[2].commands, commands);
}

TEST(Absence, APeerThatWasCutOffKeepsOnlyHashesThatCounted) {
    VirtualMatch match{scenario_plan(kCamps, 3), kQuickKicks};
    match.run_for(2s);
    match.set_unplugged(2, true);
    march(match, 2, {20, 20});
    match.run_for(6s);
    match.set_unplugged(2, false);
    match.run_for(8s);

    EXPECT_THAT(match[2].notices, Contains("You are back in the match."));
    match.peer(2).leave();
    match.run_for(2s);
    EXPECT_THAT(match.peer(2).report().hashes, testing::IsSubsetOf(match.peer(1).report().hashes));
}

TEST(Spectator, SeesEverythingOrOneSeatsFogAndGivesNoOrders) {
    VirtualMatch match{scenario_plan(kCamps, 2), kQuickKicks};
    match.run_for(3s);
    const int spectator = match.add_spectator(2);
    match.run_for(3s);
    match.peer(spectator).give(
        {.type = engine::CommandType::Delete, .units = units_of(match[spectator].frame, 1)});
    match.run_for(2s);
    EXPECT_EQ(match[spectator].frame.view->units.size(), 10U);
    EXPECT_TRUE(in_step(match.peer(spectator), match.peer(1)));

    match.peer(spectator).watch(engine::Seat{1});
    match.run_for(100ms);
    EXPECT_EQ(match[spectator].frame.view->units.size(), 4U);
}

TEST(Fog, APlayerCannotWatchAnotherOrReadTheGraphs) {
    VirtualMatch match{scenario_plan(kCamps, 2), kQuickKicks};
    match.run_for(11s);
    match.peer(1).watch(engine::Seat{2});
    match.run_for(100ms);

    EXPECT_THAT(units_of(match[1].frame, 2), IsEmpty());
    EXPECT_TRUE(match.peer(1).graph_samples().empty());
}

TEST(End, TheWorldOnScreenStaysAsItWasWhenTheMatchWasDecided) {
    Plan plan = scenario_plan(kCamps, 3);
    plan.setup.victory = engine::Victory::Score;
    plan.setup.time_limit_ticks = 3 * engine::kTicksPerSecond;
    VirtualMatch match{plan, kQuickKicks};
    match.run_for(1s);
    const engine::Seat farmer{3};
    march(match, 3, {40, 40}); // They go on exploring after the end.
    ASSERT_TRUE(match.run_until([&] { return match[3].frame.view->outcome.over(); }, 10s));
    const std::vector<engine::UnitView> units = match[3].frame.view->units;
    match.peer(1).chat("gg", false);
    match.run_for(20s);

    EXPECT_EQ(match[3].frame.view->tick, plan.setup.time_limit_ticks);
    EXPECT_TRUE(match[3].frame.view->units == units);
    EXPECT_EQ(match[3].chat.size(), 1U);
    EXPECT_EQ(match[3].frame.view->seats[farmer].score.value().total(),
              match.peer(3).graph_samples().back().seats[farmer].score);
}

TEST(Chat, ToAlliesReachesOnlyThem) {
    Plan plan = scenario_plan(kCamps, 3);
    plan.setup.seats[0].team = plan.setup.seats[2].team = 1;
    VirtualMatch match{plan, kQuickKicks};
    match.run_for(1s);
    match.peer(1).chat("{} %n", true);
    match.run_for(1s);

    ASSERT_EQ(match[3].chat.size(), 1U);
    EXPECT_EQ(match[3].chat[0].text, "{} %n");
    EXPECT_EQ(match[1].chat.size(), 1U);
    EXPECT_TRUE(match[2].chat.empty());
}

TEST(Chat, TheCallToARematchIsReadInOnesOwnLanguageAndTypedWordsAsTheyAre) {
    VirtualMatch match{scenario_plan(kCamps, 2), kQuickKicks};
    match.run_for(1s);
    ASSERT_TRUE(set_language("ja"));
    match.peer(1).chat(kRematchCall, false);
    match.peer(1).chat("Rematch", false);
    match.run_for(1s);
    ASSERT_TRUE(set_language("en"));

    ASSERT_EQ(match[2].chat.size(), 2U);
    EXPECT_THAT(match[2].chat[0].text, HasSubstr("再戦"));
    EXPECT_EQ(match[2].chat[1].text, "Rematch");
}

TEST(Chat, GoesOnDuringAStall) {
    Plan plan = scenario_plan(kCamps, 4);
    plan.setup.seats[0].team = plan.setup.seats[2].team = 1;
    VirtualMatch match{plan, {.match = {.kick_after = {}}}};
    match.run_for(1s);
    match.crash(4);
    match.run_for(2s);
    const engine::Tick stalled_at = match[1].frame.view->tick;
    match.peer(1).chat("to allies", true);
    match.peer(1).chat(std::string(10 * net::kMaxChatBytes, 'a'), false);
    match.run_for(1s);

    EXPECT_EQ(match[1].frame.view->tick, stalled_at);
    ASSERT_EQ(match[2].chat.size(), 1U);
    EXPECT_EQ(match[2].chat[0].text.size(), net::kMaxChatBytes);
    ASSERT_EQ(match[3].chat.size(), 2U);
    EXPECT_TRUE(match[3].chat[0].allies_only);
}

TEST(Start, EveryoneIsToldWhoFailedToLoad) {
    for (const bool star : {false, true}) {
        VirtualMatch::Options options = kQuickKicks;
        options.match.star = star;
        VirtualMatch match{scenario_plan(kCamps, 4), options};
        match.crash(3);
        match.run_for(2s);
        for (const int number : {1, 2}) {
            EXPECT_EQ(still_loading(match.peer(number).status()), net::SeatSet{net::seat_at(3)})
                << "star: " << star;
        }
        match.run_for(18s);
        EXPECT_TRUE(still_loading(match.peer(1).status()).empty());
        match.crash(4);
        match.run_for(20s);
        for (const int number : {1, 2}) {
            EXPECT_THAT(match[number].notices,
                        testing::ElementsAre(testing::HasSubstr("Player 3 failed to load"),
                                             testing::HasSubstr("Player 4 went silent")))
                << "star: " << star;
        }
    }
}

TEST(Start, WithKicksOffAVoteStartsTheMatchWithoutWhoeverIsMissing) {
    for (const bool star : {false, true}) {
        VirtualMatch::Options options;
        options.match.kick_after = 0s;
        options.match.star = star;
        VirtualMatch match{scenario_plan(kCamps, 3), options};
        match.crash(3);
        match.run_for(5s);
        ASSERT_EQ(still_loading(match.peer(1).status()), net::SeatSet{net::seat_at(3)});
        for (const int number : {1, 2}) {
            match.peer(number).vote_kick(engine::Seat{3}, true);
        }
        match.run_for(3s);
        EXPECT_EQ(match.peer(2).status().phase, net::Phase::Playing) << "star: " << star;
    }
}

TEST(Plan, CutShortAnywhereIsRefused) {
    const net::Bytes bytes = encode(scenario_plan(kCamps, 2));
    ASSERT_TRUE(decode_plan(bytes));
    for (std::size_t size = 0; size < bytes.size(); size += bytes.size() / 50) {
        EXPECT_FALSE(decode_plan(std::span{bytes}.first(size))) << size;
    }
}

} // namespace
} // namespace cohort::game
