#include <filesystem>
#include <functional>
#include <optional>

#include <gmock/gmock.h>

#include "engine/view/view.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/match/live_match.hpp"
#include "game/match/replay/replay.hpp"
#include "game/online/lobby/rejoin_probe.hpp"
#include "tests/game/online/anns_lobby.hpp"
#include "tests/game/support/recorded_match.hpp"
#include "tests/game/support/saving.hpp"

namespace cohort::game {
namespace {

/// Zero where the system does not list them.
std::ptrdiff_t count_threads() {
    std::error_code error;
    return std::ranges::distance(std::filesystem::directory_iterator{"/proc/self/task", error});
}

/// A program with one thread, whose loop steps every job.
struct NoThreads : testing::Test {
    /// Runs the loop until `condition` holds.
    bool loop_until(const std::function<bool()>& condition) {
        for (const net::Time end = real_time() + std::chrono::minutes{2}; real_time() < end;) {
            jobs.run_for(std::chrono::milliseconds{5});
            EXPECT_LE(count_threads(), threads_before);
            if (condition()) {
                return true;
            }
        }
        return false;
    }

    bool loop_until_tick(Match& match, engine::Tick tick) {
        return loop_until([&] {
            const auto view = match.frame().view;
            return view && view->tick >= tick;
        });
    }

    OnlineOptions online(const std::string& name) {
        return {.name = name, .local = true, .port = 0, .folder = homes / name, .jobs = &jobs};
    }

    std::unique_ptr<LiveMatch> play(LobbyJob& lobby, const std::filesystem::path& recording) {
        Admission admission = lobby.admission().value();
        return std::make_unique<LiveMatch>(std::move(admission.entry),
                                           PeerOptions{.record_file = recording, .jobs = &jobs},
                                           std::move(admission.transport));
    }

    JobRunner jobs{JobRunner::Mode::Stepped};
    test::ScratchFolder homes;
    std::ptrdiff_t threads_before = count_threads();
};

TEST_F(NoThreads, ASoloMatchIsPlayedRecordedAndSaved) {
    Plan plan = plan_for(1);
    add_bot(plan.setup, {"idle", {}});
    plan.setup.speed_percent = 400;
    settle(plan);
    LiveMatch live{solo_entry(real_time(), std::move(plan)),
                   {.record_file = homes / "recorded.cohort", .jobs = &jobs},
                   nullptr};
    ASSERT_TRUE(loop_until_tick(live.match(), 40));

    std::optional<Result<>> saved;
    live.match().save(homes / "saved.cohort", [&](const Result<>& result) { saved = result; });
    ASSERT_TRUE(loop_until([&] { return saved.has_value(); }));
    ASSERT_TRUE(*saved);
    const Report at_save = verified(homes / "saved.cohort");
    ASSERT_TRUE(loop_until_tick(live.match(), at_save.tick + 20));
    const Report played = live.stop();

    EXPECT_TRUE(live.match().finish());
    EXPECT_EQ(at_save.hashes.at(2), played.hashes.at(2));
    const Report recorded = verified(homes / "recorded.cohort");
    EXPECT_EQ(recorded.tick, played.tick);
    EXPECT_EQ(recorded.hashes, played.hashes);
}

TEST_F(NoThreads, AReplayPlaysAndSeeks) {
    const RecordedMatch match{{.seconds = 25}};
    Replay replay{Playback::open(match.open(), 0).value(), {}, real_time};
    replay.start(jobs);
    ASSERT_TRUE(loop_until_tick(replay, 3));

    replay.pause(true);
    for (const engine::Tick sought : {450, 120}) {
        replay.seek(sought);
        EXPECT_NE(replay.frame().view->tick, sought);
        jobs.step();
        EXPECT_EQ(replay.frame().view->tick, sought);
    }
    replay.pause(false);
    ASSERT_TRUE(loop_until_tick(replay, 140));
    EXPECT_EQ(replay.stop().hashes.at(7), match.hashes.at(140));
}

TEST_F(NoThreads, AHostAndAGuestGetThroughALobbyIntoAMatch) {
    const auto ann = LobbyJob::host(online("Ann"), {plan_for(1)}).value();
    auto bob = LobbyJob::join(online("Bob"), {ann->view().invite}).value();
    ASSERT_TRUE(loop_until([&] { return bob->view().stage == Stage::Lobby; }));
    bob->set_ready(true);
    ASSERT_TRUE(loop_until([&] { return ann->view().obstacle.empty(); }));
    ann->start();
    ASSERT_TRUE(loop_until([&] { return bob->view().stage == Stage::Started; }));

    const auto anns = play(*ann, homes / "ann.cohort");
    auto bobs = play(*bob, {});
    ASSERT_TRUE(loop_until_tick(anns->match(), 40));
    ASSERT_TRUE(loop_until_tick(bobs->match(), 40));
    const Report bobs_report = bobs->stop();
    EXPECT_FALSE(bobs->match().finish().value().failed);
    bobs.reset();
    bob.reset();

    const RejoinProbe rejoin_probe{online("Bob")};
    EXPECT_TRUE(loop_until([&] { return rejoin_probe.can_rejoin(); }));
    EXPECT_EQ(anns->stop().hashes.at(2), bobs_report.hashes.at(2));
    EXPECT_EQ(verified(homes / "ann.cohort").hashes.at(2), bobs_report.hashes.at(2));
}

} // namespace
} // namespace cohort::game
