// samples/format-1.cohort was written by the first release, and is never replaced. Three people
// began it over the network, one was kicked, and the host then loaded it and played it out alone.
//
// format-1-cancels.cohort is a quick save of that release. Its player queued five villagers and the
// next age, and cancelled the fifth place in the queue four times.
//
// format-2.cohort goes on from that save. In a pause its player ordered a house and two villagers,
// cancelled one, made the town centre group 1 and set the first bookmark.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/commands/command.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/match/replay/fast_forward.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/recorded_status.hpp"
#include "game/match/replay/timeline_marks.hpp"
#include "game/records/annotations.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;

std::filesystem::path samples_folder() {
    return assets_folder().parent_path() / "tests/game/records/samples";
}

SharedMatchFile format_1() {
    return open_match_file(samples_folder() / "format-1.cohort").value();
}

TEST(Sample, TheSchemaIsAsPinned) {
    const auto path =
        samples_folder() / fmt::format("schema-{}.txt", format::schema_after(format::migrations()));
    if (!std::filesystem::exists(path)) {
        ASSERT_TRUE(write_file(path, engine::describe_schema()));
        FAIL() << "a new schema: commit " << path;
    }
    EXPECT_EQ(read_file(path, 1 << 20).value(), engine::describe_schema())
        << "what match files hold has changed: see \"Adding a migration\" in "
           "docs/internals/match-files.md";
}

TEST(Sample, Format1OpensWhole) {
    const SharedMatchFile file = format_1();
    EXPECT_EQ(file->warning, "");
    EXPECT_EQ(file->start(), 0);
    EXPECT_EQ(file->end, 10'800);
    EXPECT_EQ(file->segments.size(), 2U);
    EXPECT_EQ(file->checks.size(), 540U);
    EXPECT_EQ(graph_samples_in(file->annotations).size(), 55U);
    EXPECT_EQ(file->plan.setup.map, engine::MapType::River);
    EXPECT_EQ(file->plan.setup.seats.at(2).name, "Cy");
    EXPECT_TRUE(file->plan.rules->units.find("spearman"));
    for (const auto kind :
         {TimelineMark::Kind::Battle, TimelineMark::Kind::Age, TimelineMark::Kind::Kick}) {
        EXPECT_THAT(find_marks(*file), Contains(Field(&TimelineMark::kind, kind)));
    }
    EXPECT_GE(recorded_status(*file, file->end).stalled, std::chrono::seconds{1});

    SnapshotReader snapshots{file};
    engine::World world{.rules = file->plan.rules,
                        .setup = std::make_shared<const engine::MatchSetup>(file->plan.setup)};
    for (std::size_t anchor = 0; anchor < file->anchors.size(); ++anchor) {
        const Result<> read = snapshots.read(anchor, world);
        ASSERT_TRUE(read) << read.error().message;
    }
    EXPECT_TRUE(load_match(file, {.at = 5000}));
}

TEST(Sample, Format1sCommandsStillMeanWhatTheyDid) {
    const SharedMatchFile file = format_1();
    std::map<engine::CommandType, int> counts;
    std::int64_t units = 0;
    std::int64_t tiles = 0;
    for (const format::RecordedCommand& recorded : file->commands) {
        const auto command = engine::decode(recorded.command, engine::Seat{recorded.seat});
        ASSERT_TRUE(command) << "at tick " << recorded.tick;
        ++counts[command->type];
        units += std::ssize(command->units);
        tiles += engine::tile_of(command->point).x + 2 * engine::tile_of(command->point).y;
    }
    using enum engine::CommandType;
    EXPECT_THAT((std::array<std::int64_t, 7>{counts[Move], counts[Gather], counts[Build],
                                             counts[Train], counts[Research], units, tiles}),
                ElementsAre(282, 112, 95, 216, 52, 1711, 113'747));
}

TEST(Sample, Format1PlaysToItsEndingWhateverTheSimulationHasBecome) {
    Playback playback = Playback::open(format_1(), 0).value();
    const Report report = fast_forward(playback, {}).value();
    EXPECT_EQ(report.winners, engine::SeatSet::of(engine::Seat{2}));
    EXPECT_EQ(report.units.size(), 119U);
    EXPECT_EQ(report.players.at(0).gathered, 2321);
    // While the simulation is the one that recorded it, it is exact on every platform.
    EXPECT_TRUE(playback.findings().other_simulation || !playback.findings().first_difference);
}

/// The world at the end of a sample, which has been simulated to there and has met every hash.
engine::World exactly_replayed(const SharedMatchFile& file) {
    Playback playback = Playback::open(file, 0).value();
    playback.be_thorough();
    EXPECT_TRUE(fast_forward(playback, {}));
    EXPECT_EQ(verification_failure(playback), std::nullopt);
    EXPECT_GT(playback.findings().hashes_checked, 5U);
    return playback.world();
}

TEST(Sample, TheFirstReleasesCancelsTakeWhatTheyTookThen) {
    const SharedMatchFile file =
        open_match_file(samples_folder() / "format-1-cancels.cohort").value();
    EXPECT_EQ(file->segments.back().origin.schema, 1U);
    const engine::World world = exactly_replayed(file);
    EXPECT_THAT((*world.buildings.begin()).production.queue, testing::SizeIs(4));
    EXPECT_EQ(world.players[engine::Seat{1}].stock[engine::Resource::Food], 1800);

    const Plan plan = load_match(file).value();
    EXPECT_THAT(plan.resumed->warnings, testing::IsEmpty());
    EXPECT_THAT(plan.resumed->waiting, testing::IsEmpty());
    EXPECT_EQ(plan.resumed->shortcuts, format::Shortcuts{});
}

TEST(Sample, Format2HoldsBothSchemasWaitingOrdersAndShortcuts) {
    const SharedMatchFile file = open_match_file(samples_folder() / "format-2.cohort").value();
    EXPECT_EQ(file->warning, "");
    EXPECT_EQ(file->segments.front().origin.schema, 1U);
    EXPECT_EQ(file->segments.back().origin.schema, 2U);
    const engine::World world = exactly_replayed(file);

    const Plan plan = load_match(file).value();
    std::vector<engine::CommandType> waiting;
    for (const format::RecordedCommand& recorded : plan.resumed->waiting) {
        waiting.push_back(
            engine::decode(recorded.command, engine::Seat{recorded.seat}).value().type);
    }
    using enum engine::CommandType;
    EXPECT_THAT(waiting, ElementsAre(Build, Train, Train, CancelJob));
    EXPECT_THAT(plan.resumed->shortcuts.groups.front().buildings,
                ElementsAre((*world.buildings.begin()).id.bits()));
    EXPECT_TRUE(plan.resumed->shortcuts.bookmarks.front());
}

} // namespace
} // namespace cohort::game
