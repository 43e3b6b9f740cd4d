#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "game/base/files/file_lock.hpp"
#include "game/match/replay/fast_forward.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/recorded_status.hpp"
#include "game/match/replay/timeline_marks.hpp"
#include "game/records/catalogue.hpp"
#include "game/records/recorder.hpp"
#include "game/records/resume_point.hpp"
#include "tests/game/support/saving.hpp"
#include "tests/game/support/virtual_match.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/small_disk.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::Contains;
using testing::Field;
using testing::HasSubstr;

constexpr std::string_view kSkirmish = R"(
name = "Skirmish"
size = [40, 40]
[[units]]
seat = 1
kind = "spearman"
count = 12
at = [6, 20]
group = "west"
[[units]]
seat = 2
kind = "archer"
count = 12
at = [33, 20]
[[units]]
seat = 3
kind = "scout"
count = 1
at = [2, 2]
[[orders]]
second = 1
group = "west"
order = "attack_move"
to = [33, 20]
)";

struct Files : testing::Test {
    test::ScratchFolder data;
    PeerOptions recording{.match_folder = automatic_folder(data.path())};
};

TEST_F(Files, ALoadedMatchGoesOnExactlyAndItsRecordingHoldsAllOfIt) {
    Solo first{scenario_plan(kSkirmish, 1), recording};
    first.run_to(517);
    ASSERT_TRUE(save_now(first.peer, data / "save"));
    first.run_to(1200);
    const std::string saved = data.read("save");

    const Plan plan = load_match(open_match_file(data / "save").value()).value();
    EXPECT_EQ(plan.resumed->tick, 517);
    EXPECT_THAT(plan.resumed->warnings, testing::IsEmpty());
    {
        Solo second{plan, {.record_file = data / "again"}};
        second.run_to(1200);
        EXPECT_EQ(second.peer.report().hashes.at(60), first.peer.report().hashes.at(60));
    }
    EXPECT_EQ(data.read("save"), saved);
    EXPECT_EQ(verified(data / "again").hashes, first.peer.report().hashes);
    EXPECT_THAT(find_marks(*open_match_file(data / "again").value()),
                Contains(Field(&TimelineMark::kind, TimelineMark::Kind::Battle)));
}

TEST_F(Files, FifteenThousandUnitsAreSavedAndLoaded) {
    Solo solo{scenario_plan("name = 'Host'\nsize = [160, 160]\n"
                            "[[units]]\nseat = 1\nkind = 'spearman'\ncount = 15000\nat = [80, 80]",
                            1),
              recording};
    solo.run_to(20);
    ASSERT_TRUE(save_now(solo.peer, data / "save"));
    Solo loaded{load_match(open_match_file(data / "save").value()).value(), {}};
    loaded.run_to(20);
    EXPECT_EQ(loaded.peer.report().units.size(), 15'000U);
    EXPECT_EQ(loaded.peer.report().hashes.at(1), solo.peer.report().hashes.at(1));
}

TEST_F(Files, AGrowingFileThinsItsSnapshotsStepByStep) {
    const Plan plan = scenario_plan(kSkirmish, 1);
    const auto gaps_in_seconds = [&](std::size_t thinning_bytes) {
        engine::World world = engine::start_world(plan.rules, plan.setup);
        {
            Recorder recorder{world,
                              {.to = {.file = data / "thin"},
                               .segment = segment_of(plan.setup),
                               .patient = true,
                               .thinning_bytes = thinning_bytes}};
            for (engine::Events events; world.tick < 120 * engine::kTicksPerSecond;
                 events.clear()) {
                engine::step(world, {}, events);
                recorder.stepped(world, events, {});
            }
        }
        const SharedMatchFile file = open_match_file(data / "thin").value();
        std::set<int> gaps;
        for (std::size_t anchor = 1; anchor < file->anchors.size(); ++anchor) {
            gaps.insert((file->anchor(anchor).check.tick - file->anchor(anchor - 1).check.tick) /
                        engine::kTicksPerSecond);
        }
        EXPECT_EQ(verified(data / "thin").tick, world.tick);
        return gaps;
    };
    EXPECT_EQ(gaps_in_seconds(std::size_t{1} << 20), std::set{10});
    const std::size_t whole = data.read("thin").size();
    EXPECT_EQ(gaps_in_seconds(whole * 3 / 4), (std::set{10, 20}));
    EXPECT_EQ(gaps_in_seconds(1), std::set{60});
}

TEST_F(Files, TakingOverASeatBranchesOffAtThatMoment) {
    Solo{scenario_plan(kSkirmish, 1), {.record_file = data / "first"}}.run_to(900);
    const engine::Seat seat{2};
    const Plan plan = load_match(open_match_file(data / "first").value(),
                                 {.at = 251, .seat = seat, .name = "Bob"})
                          .value();
    EXPECT_EQ(plan.setup.seats[0].controller, engine::Controller::Bot);
    EXPECT_EQ(plan.setup.seats[1].name, "Bob");
    {
        Solo branch{plan, {.record_file = data / "branch"}};
        branch.run_to(260);
        EXPECT_EQ(branch.peer.frame().seat, seat);
        branch.peer.give({.type = engine::CommandType::Resign});
        branch.run_to(500);
    }
    const Report branch = verified(data / "branch");
    const Report first = verified(data / "first");
    EXPECT_EQ(branch.tick, 500);
    EXPECT_EQ(branch.hashes.at(12), first.hashes.at(12));
    EXPECT_NE(branch.hashes.at(20), first.hashes.at(20));
    EXPECT_FALSE(load_match(open_match_file(data / "first").value(), {.seat = engine::Seat{4}}));
}

TEST_F(Files, AKickAStallAndTheAbsenceAreInEachPeersFile) {
    VirtualMatch match{scenario_plan(kSkirmish, 3),
                       {.match = {.kick_after = 2s}, .peer = recording}};
    match.run_for(3s);
    match.set_unplugged(3, true);
    match.run_for(8s);
    match.set_unplugged(3, false);
    match.run_for(8s);
    for (const int number : {1, 3}) {
        ASSERT_TRUE(save_now(match.peer(number), data / std::to_string(number)));
    }

    const Report stayed = verified(data / "1");
    const SharedMatchFile file = open_match_file(data / "1").value();
    EXPECT_THAT(find_marks(*file), Contains(Field(&TimelineMark::text, HasSubstr("went silent"))));
    const net::SessionStatus live = match.peer(1).status();
    EXPECT_EQ(stayed.net.stalls, live.stalls);
    EXPECT_NEAR(net::to_ms(stayed.net.stalled), net::to_ms(live.stalled), 10);
    EXPECT_GE(stayed.net.stalled, 1s);
    EXPECT_EQ(recorded_status(*file, 20).members.size(), 3);
    EXPECT_EQ(recorded_status(*file, 120).members.size(), 2);
    EXPECT_EQ(stayed.net.members.size(), 3);

    const Report away = verified(data / "3");
    const SharedMatchFile own = open_match_file(data / "3").value();
    EXPECT_THAT(find_marks(*own),
                Contains(Field(&TimelineMark::kind, TimelineMark::Kind::Absence)));
    EXPECT_LT(away.hashes.size(), stayed.hashes.size());
    EXPECT_TRUE(std::ranges::includes(stayed.hashes, away.hashes));
    const Plan plan = load_match(own, {.hosted = true}).value();
    EXPECT_EQ(plan.resumed->seat, engine::Seat{3});
    EXPECT_NE(plan.resumed->keys[net::seat_at(2)], net::PublicKey{});
    EXPECT_EQ(plan.resumed->keys[net::seat_at(2)], file->segments.back().seats[1].key);
}

TEST_F(Files, ARepairedPeersFileHoldsTheMatchAndNotItsMistake) {
    VirtualMatch match{scenario_plan(kSkirmish, 3), {.peer = recording}};
    match.run_for(9500ms);
    match.peer(2).corrupt();
    match.run_for(8s);
    ASSERT_EQ(match.peer(2).status().repairs, 1U);
    ASSERT_TRUE(save_now(match.peer(2), data / "save"));
    const Report report = verified(data / "save");
    EXPECT_EQ(report.hashes.at(11), match.peer(1).report().hashes.at(11));
    EXPECT_EQ(report.net.desyncs, 1U);
}

TEST_F(Files, AFullDiskWarnsOnceAndTheMatchCanStillBeSavedElsewhere) {
    data.write("file", "");
    Solo solo{scenario_plan(kSkirmish, 1),
              {.match_folder = data / "file" / "matches", .record_file = "/dev/full"}};
    solo.run_to(450);
    EXPECT_FALSE(save_now(solo.peer, data / "file" / "save"));
    ASSERT_TRUE(save_now(solo.peer, data / "save"));
    EXPECT_THAT(solo.peer.frame().notices,
                testing::ElementsAre(Field(&Notice::text, HasSubstr("cannot be recorded"))));
    EXPECT_EQ(verified(data / "save").tick, 450);
}

TEST_F(Files, AMatchOnAFullDiskLeavesNoEmptyFile) {
    const Plan plan = scenario_plan(kSkirmish, 1);
    {
        const test::SmallDisk disk{0};
        Solo solo{plan, {.match_folder = data / "matches"}};
        solo.run_to(50);
    }
    EXPECT_TRUE(fs::is_empty(data / "matches"));
}

TEST_F(Files, AMatchWhoseFolderIsDeletedMeanwhileIsStillSavedWhole) {
    Solo solo{scenario_plan(kSkirmish, 1), {.match_folder = data / "matches"}};
    solo.run_to(250);
    ASSERT_TRUE(save_now(solo.peer, data / "early"));
    fs::remove_all(data / "matches");
    solo.run_to(450);

    ASSERT_TRUE(save_now(solo.peer, data / "save"));
    EXPECT_EQ(open_match_file(data / "save").value()->start(), 0);
    EXPECT_EQ(verified(data / "save").tick, 450);
}

TEST_F(Files, ContinueOffersTheLastMatchUnlessItIsRunningOrLost) {
    EXPECT_FALSE(find_unfinished(data.path()));
    {
        Solo solo{scenario_plan(kSkirmish, 1), recording};
        solo.run_to(70);
        ASSERT_TRUE(save_now(solo.peer, data / "save"));
        EXPECT_FALSE(find_unfinished(data.path()));
    }
    const CatalogueEntry listing = find_unfinished(data.path()).value();
    EXPECT_EQ(listing.length, 70);
    EXPECT_EQ(listing.scenario, "Skirmish");
    EXPECT_EQ(listing.players.size(), 3U);
    fs::last_write_time(listing.path, fs::last_write_time(listing.path) - 1h);
    {
        Solo solo{scenario_plan(kSkirmish, 1), recording};
        solo.run_to(10);
        solo.peer.give({.type = engine::CommandType::Resign});
        solo.run_to(30);
    }
    EXPECT_FALSE(find_unfinished(data.path()));
}

TEST_F(Files, ContinueLooksPastMatchesThatNoPersonPlayed) {
    Solo{scenario_plan(kSkirmish, 1), recording}.run_to(70);
    const fs::path own = find_unfinished(data.path()).value().path;
    fs::last_write_time(own, fs::last_write_time(own) - 1h);
    Solo{scenario_plan(kSkirmish, 1), {.watched = false, .match_folder = recording.match_folder}}
        .run_to(20);
    Solo{scenario_plan(kSkirmish, 1),
         {.bot = BotScript{"idle"}, .match_folder = recording.match_folder}}
        .run_to(20);

    EXPECT_EQ(find_match_files(data.path()).size(), 3U);
    EXPECT_EQ(find_unfinished(data.path()).value().path, own);
}

TEST_F(Files, OnlyOldAutomaticFilesArePruned) {
    const fs::path folder = automatic_folder(data.path());
    fs::create_directories(folder);
    fs::create_directories(data / "saves");
    const auto make = [&](const std::string& name, int hours_old) {
        fs::path path = data.write(name + ".cohort", "x");
        fs::last_write_time(path, fs::file_time_type::clock::now() - hours_old * 1h);
        return path;
    };
    std::vector<fs::path> automatic;
    while (automatic.size() < 55) {
        const auto age = static_cast<int>(automatic.size());
        automatic.push_back(make(fmt::format("matches/auto-{}", age), age));
    }
    const std::array kept{make("saves/auto-old", 900), make("matches/renamed", 900), automatic[53],
                          automatic[54], automatic[48]};
    const FileLock running{automatic[53], FileLock::Patience::None};
    prune_automatic_files(folder, Pool::Person, automatic[54]);
    EXPECT_EQ(find_match_files(data.path()).size(), 49U + 4);
    EXPECT_TRUE(std::ranges::all_of(kept, [](const fs::path& path) { return fs::exists(path); }));

    const auto written = fs::last_write_time(automatic[3]);
    fs::resize_file(automatic[3], kMostAutomaticBytes);
    fs::last_write_time(automatic[3], written);
    prune_automatic_files(folder, Pool::Person, automatic[54]);
    EXPECT_EQ(find_match_files(data.path()).size(), 3U + 4);
}

TEST_F(Files, AnyNameMakesASaveInTheSavesFolderAndComesBack) {
    fs::create_directories(data / "saves");
    for (const std::string name : {"../../up", "a/b\\c:d", "100%41", "nul", "..", "決戦 #2?"}) {
        const fs::path file = save_file(data.path(), name);
        EXPECT_EQ(file.parent_path(), data / "saves");
        data.write((fs::path{"saves"} / file.filename()).string(), "");
        EXPECT_THAT(find_save_names(data.path()), Contains(name));
    }
    EXPECT_EQ(save_file("", "nul").filename(), "%6Eul.cohort");
}

} // namespace
} // namespace cohort::game
