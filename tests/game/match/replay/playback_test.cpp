#include <gmock/gmock.h>

#include "engine/save/snapshot.hpp"
#include "engine/save/version.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "game/match/replay/fast_forward.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/replay.hpp"
#include "game/records/catalogue.hpp"
#include "game/records/resume_point.hpp"
#include "tests/game/support/recorded_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Optional;

/// Long enough for a second key snapshot.
const RecordedMatch& long_match() {
    static const RecordedMatch match{{.seconds = 263}};
    return match;
}

/// A release in which seat 2's wounds heal, and its stores fill, by themselves.
void kindness(engine::World& world) {
    const engine::Seat favoured{2};
    for (engine::Unit& unit : world.units) {
        if (unit.owner == favoured && unit.hp < world.stats(unit).hit_points) {
            ++unit.hp;
        }
    }
    if (world.tick >= 30) {
        world.players[favoured].stock[engine::Resource::Food] += 50;
        world.players[favoured].tally.gathered[engine::Resource::Food] += 50;
    }
}

/// All of a world that a snapshot's durable part holds.
engine::serial::Table durable_part(const engine::World& world) {
    return engine::tabulate(world).durable;
}

TEST(Playback, EverySeekEitherWayIsExact) {
    Playback playback = Playback::open(long_match().open(), 0).value();
    for (const engine::Tick tick :
         {5260, 0, 4799, 4800, 4801, 599, 600, 601, 3333, 3340, 1, 5259}) {
        ASSERT_TRUE(playback.seek(tick));
        EXPECT_EQ(engine::hash_world(playback.world()), long_match().hashes.at(tick)) << tick;
    }
    EXPECT_EQ(playback.findings().first_difference, std::nullopt);
}

TEST(Playback, VerifyingChecksEveryHashAndEverySnapshot) {
    const RecordedMatch match{{.seconds = 45}};
    Playback playback = Playback::open(match.open(), 0).value();
    playback.be_thorough();
    EXPECT_EQ(fast_forward(playback, {})->hashes.size(), 45U);
    EXPECT_EQ(verification_failure(playback), std::nullopt);
    // One a second, six snapshots, and the worlds in the two later ones that are whole.
    EXPECT_EQ(playback.findings().hashes_checked, 45U + 6 + 2);
}

TEST(Playback, VerifyingNamesTheFirstTickThatDiffers) {
    const RecordedMatch match{{.seconds = 25, .quirk = [](engine::World& world) {
                                   if (world.tick == 247) {
                                       engine::corrupt_world(world);
                                   }
                               }}};
    Playback playback = Playback::open(match.open(), 0).value();
    ASSERT_TRUE(fast_forward(playback, 300));
    EXPECT_THAT(verification_failure(playback), Optional(testing::EndsWith("at tick 260 (0:13)")));
    ASSERT_TRUE(fast_forward(playback, {}));
    EXPECT_THAT(verification_failure(playback),
                Optional(HasSubstr("260 (0:13), and had to re-anchor")));
}

TEST(NeverExpires, AFileOfAnotherSimulationPlaysToTheSameEnding) {
    constexpr engine::Tick kLimit = 95 * engine::kTicksPerSecond;
    const RecordedMatch ours{{.seconds = 97, .time_limit_ticks = kLimit}};
    const RecordedMatch theirs{{.seconds = 97,
                                .time_limit_ticks = kLimit,
                                .quirk = kindness,
                                .simulation = engine::simulation_version() + 1}};
    ASSERT_TRUE(theirs.last.course.outcome.over());
    ASSERT_NE(ours.last.course.outcome.winners, theirs.last.course.outcome.winners);

    const SharedMatchFile file = theirs.open();
    Playback playback = Playback::open(file, 0).value();
    ASSERT_TRUE(fast_forward(playback, {}));
    EXPECT_EQ(playback.world().course.outcome, theirs.last.course.outcome);
    EXPECT_EQ(file->winners(), theirs.last.course.outcome.winners);
    EXPECT_EQ(playback.world().units.size(), theirs.last.units.size());
    for (const engine::Seat seat : engine::kPlayerSeats) {
        EXPECT_EQ(playback.world().players[seat].tally, theirs.last.players[seat].tally);
    }
    EXPECT_GE(playback.findings().re_anchorings, 10U);
    EXPECT_THAT(verification_failure(playback), Optional(HasSubstr("simulates differently")));

    const Plan plan = load_match(file, {.at = 1000}).value();
    EXPECT_EQ(plan.resumed->tick, 1000);
    EXPECT_THAT(plan.resumed->warnings, testing::ElementsAre(HasSubstr("re-anchored")));
}

TEST(NeverExpires, AWorldRebuiltFromItsDurablePartKeepsItAndGoesOnWorking) {
    Playback playback = Playback::open(long_match().open(), 0).value();
    int walkers = 0;
    for (const engine::Tick tick : {400, 1234, 2500, 5000}) {
        ASSERT_TRUE(playback.seek(tick));
        engine::World exact = playback.world();
        engine::World rebuilt{.rules = exact.rules, .setup = exact.setup};
        ASSERT_EQ(engine::restore(rebuilt, {durable_part(exact), {}}), std::nullopt);
        EXPECT_EQ(engine::load_world(rebuilt, engine::save_world(rebuilt)), std::nullopt);
        const engine::serial::Table kept = durable_part(rebuilt);
        for (const auto& [column, cells] : durable_part(exact)) {
            // Blows that were about to fall are called off, and the fog is drawn afresh.
            if (!column.starts_with("combat.fighters") && !column.ends_with("facing") &&
                !column.starts_with("sight.teams")) {
                EXPECT_EQ(kept.at(column), cells) << column;
            }
        }
        engine::Events events;
        for (int step = 0; step < 5; ++step) {
            engine::step(exact, {}, events);
            engine::step(rebuilt, {}, events);
        }
        for (const engine::Unit& unit : exact.units) {
            if (unit.order.type != engine::OrderType::Idle && exact.motion[unit.id].under_way() &&
                !exact.combat[unit.id].weapon.target && exact.motion[unit.id].moving()) {
                EXPECT_TRUE(rebuilt.motion[unit.id].under_way()) << tick << " " << unit.id.slot;
                ++walkers;
            }
        }
    }
    EXPECT_GT(walkers, 5);
}

/// A replay on a virtual clock.
struct Watching {
    explicit Watching(std::optional<engine::Tick> stop_at = {})
        : replay{Playback::open(long_match().open(), 0).value(), stop_at, [this] { return now; }} {}

    engine::Tick run_for(net::Duration duration) {
        const net::Time end = now + duration;
        while (now < end) {
            now = std::min(replay.work(), end);
        }
        replay.work();
        return replay.frame().view->tick;
    }

    net::Time now{};
    Replay replay;
};

TEST(Replay, PlaysAtItsSpeedPausesAndSeeks) {
    Watching watching;
    Replay& replay = watching.replay;
    EXPECT_EQ(watching.run_for(2s), 40);
    replay.set_speed(Replay::kFastestPercent);
    EXPECT_NEAR(watching.run_for(1s), 40 + 32 * 20, 2);

    replay.pause(true);
    replay.seek(100);
    EXPECT_EQ(watching.run_for(5s), 100);
    replay.set_paused(true);
    replay.set_paused(false);
    EXPECT_EQ(watching.run_for(1s), 100) << "closing a menu must not end a pause";
    replay.set_speed(100);
    replay.pause(false);
    EXPECT_NEAR(watching.run_for(1s), 120, 1);

    replay.seek(INT32_MAX);
    EXPECT_EQ(watching.run_for(1s), long_match().last.tick);
    EXPECT_FALSE(replay.finish());
    EXPECT_EQ(replay.graph_samples().size(), 28U);
}

TEST(Replay, EndsAtTheDecidingTickThoughItsFileRunsOn) {
    constexpr engine::Tick kLimit = 12 * engine::kTicksPerSecond;
    const RecordedMatch match{{.seconds = 31, .time_limit_ticks = kLimit}};
    const test::ScratchFolder folder;
    const std::string bytes(match.bytes.begin(), match.bytes.end());
    EXPECT_EQ(list_match_file(folder.write("decided.cohort", bytes), folder.path()).length, kLimit);

    const SharedMatchFile file = match.open();
    net::Time now{};
    Replay replay{Playback::open(file, file->end).value(), {}, [&] { return now; }};
    EXPECT_EQ(replay.frame().view->tick, kLimit);
    for (const engine::Tick sought : {kLimit - 5, file->end}) {
        replay.seek(sought);
        for (int round = 0; round < 20; ++round, now += 50ms) {
            replay.work();
        }
        EXPECT_EQ(replay.state().tick, kLimit);
        EXPECT_EQ(replay.frame().view->tick, kLimit);
    }
    EXPECT_EQ(replay.graph_samples().back().tick, kLimit);
    EXPECT_EQ(replay.stop().hashes.at(12), match.hashes.at(kLimit));
}

TEST(Replay, ShowsOneSeatsFogOrNoneAndStopsWhereAsked) {
    Watching watching{30};
    EXPECT_TRUE(watching.replay.frame().view->all_seeing);
    watching.replay.watch(engine::Seat{2});
    watching.run_for(100ms);
    const auto view = watching.replay.frame().view;
    EXPECT_FALSE(view->all_seeing);
    EXPECT_EQ(view->seat, engine::Seat{2});
    EXPECT_EQ(watching.run_for(5s), 30);
    EXPECT_TRUE(watching.replay.finish());
}

} // namespace
} // namespace cohort::game
