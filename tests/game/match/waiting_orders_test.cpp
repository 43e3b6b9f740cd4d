#include <gmock/gmock.h>

#include "engine/serial/writer.hpp"
#include "engine/view/view.hpp"
#include "game/base/files/folders.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/records/catalogue.hpp"
#include "game/records/resume_point.hpp"
#include "game/records/writer_job.hpp"
#include "tests/game/support/recorded_match.hpp"
#include "tests/game/support/saving.hpp"
#include "tests/game/support/virtual_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using engine::CommandType;
using engine::Resource;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view kTwoTowns = R"(
victory = "conquest"
size = [64, 64]
seats = [{seat = 1, resources = {food = 1000, wood = 100, gold = 500}},
         {seat = 2, resources = {food = 1000}}]
buildings = [{seat = 1, kind = "town_centre", at = [8, 8]},
             {seat = 2, kind = "town_centre", at = [52, 52]}]
units = [{seat = 1, kind = "villager", at = [14, 10]}]
)";
constexpr std::int32_t kVillagerFood = 50;

const engine::BuildingView& own_centre(const engine::View& view) {
    return *std::ranges::find(view.buildings, view.seat, &engine::BuildingView::owner);
}

void order_villagers(Peer& peer, std::int32_t count) {
    const auto view = peer.frame().view;
    peer.give({.type = CommandType::Train,
               .buildings = {own_centre(*view).id},
               .unit_kind = view->rules->units.find("villager"),
               .amount = count});
}

std::size_t queued_by(Peer& peer) {
    return own_centre(*peer.frame().view).production.queue.size();
}

void let_time_pass(Solo& solo, net::Duration duration) {
    for (const net::Time end = solo.now + duration; solo.now < end;) {
        std::ignore = solo.peer.update();
        solo.now = std::max(solo.peer.next_deadline(), solo.now + 1ms);
    }
}

struct WaitingOrder : testing::Test {
    /// A solo match, paused after a second, with three villagers ordered in the pause.
    [[nodiscard]] std::unique_ptr<Solo> paused_with_orders() const {
        auto solo = std::make_unique<Solo>(scenario_plan(kTwoTowns, 1), recording);
        solo->run_to(20);
        solo->peer.set_paused(true);
        let_time_pass(*solo, 500ms);
        order_villagers(solo->peer, 3);
        return solo;
    }
    [[nodiscard]] Plan loaded(const char* name, const LoadOptions& loading = {}) const {
        return load_match(open_match_file(data / name).value(), loading).value();
    }

    test::ScratchFolder data;
    PeerOptions recording{.record_file = data / "running"};
    PeerOptions recording_on{.record_file = data / "on"};
};

TEST_F(WaitingOrder, ShowsInAPauseAndNothingUnderTheFogDoes) {
    const auto solo = paused_with_orders();
    const auto before = solo->peer.frame().view;
    const engine::BuildingKindId house = before->rules->buildings.find("house");
    solo->peer.give({.type = CommandType::Build,
                     .units = {before->units.front().id},
                     .point = engine::centre_of(engine::Tile{14, 12}),
                     .building_kind = house});
    solo->peer.give({.type = CommandType::Resign});
    let_time_pass(*solo, 500ms);

    const auto view = solo->peer.frame().view;
    EXPECT_EQ(view->tick, before->tick);
    EXPECT_EQ(view->me.stock[Resource::Food], 1000 - 3 * kVillagerFood);
    EXPECT_EQ(view->me.stock[Resource::Wood],
              100 - view->stats(view->seat)[house].cost[Resource::Wood]);
    EXPECT_THAT(own_centre(*view).production.queue, SizeIs(3));
    EXPECT_THAT(view->ordered_sites, SizeIs(1));
    EXPECT_EQ(view->check_site(house, {15, 12}), engine::Refusal::BuildingInTheWay);
    EXPECT_EQ(view->check_site(house, {14, 12}), engine::Refusal::None);
    EXPECT_FALSE(view->units.front().idle);
    EXPECT_FALSE(view->all_seeing);
    EXPECT_THAT(view->buildings, SizeIs(1));
}

TEST_F(WaitingOrder, OnASlowLinkEachClickCancelsWhatItWasOn) {
    VirtualMatch match{scenario_plan(kTwoTowns, 2),
                       {.match = {.pace = {300ms, 6}, .pinned = true}, .link = {.delay = 400ms}}};
    match.run_for(5s);
    const auto production = [&] { return own_centre(*match[1].frame.view).production; };
    const engine::BuildingId centre = own_centre(*match[1].frame.view).id;
    const engine::TechnologyId coats =
        match[1].frame.view->rules->technologies.find("quilted_coats");
    order_villagers(match.peer(1), 5);
    match.peer(1).give({.type = CommandType::Research, .buildings = {centre}, .technology = coats});
    match.run_for(100ms);
    ASSERT_THAT(production().queue, SizeIs(6));
    ASSERT_TRUE(
        match.run_until([&] { return engine::percent_of(production().progress) >= 96; }, 60s));

    for (std::size_t last_villager = 4; last_villager > 1; --last_villager) {
        match.peer(1).give(engine::cancel_command(centre, production().queue, last_villager));
        match.run_for(100ms);
    }
    ASSERT_TRUE(match.run_until([&] { return match[1].frame.view->units.size() == 2; }, 5s));
    ASSERT_THAT(match[1].frame.view->waiting, SizeIs(3))
        << "the first villager came out before them";
    match.run_for(4s);
    EXPECT_THAT(match[1].frame.view->waiting, IsEmpty());
    ASSERT_THAT(production().queue, SizeIs(2));
    EXPECT_EQ(production().queue.back().technology, coats);
}

TEST_F(WaitingOrder, IsCarriedOutOnceHoweverOftenThePauseIsSavedAndLoaded) {
    ASSERT_TRUE(save_now(paused_with_orders()->peer, data / "first"));
    {
        Solo second{loaded("first"), recording_on};
        second.peer.set_paused(true);
        let_time_pass(second, 3s);
        EXPECT_EQ(queued_by(second.peer), 3U);
        order_villagers(second.peer, 1);
        ASSERT_TRUE(save_now(second.peer, data / "second"));
    }
    {
        Solo third{loaded("second"), recording_on};
        third.run_to(60);
        EXPECT_EQ(queued_by(third.peer), 4U);
        ASSERT_TRUE(save_now(third.peer, data / "third"));
    }
    EXPECT_THAT(loaded("third").resumed->waiting, IsEmpty());
    EXPECT_EQ(verified(data / "third").tick, 60);
    Solo fourth{loaded("third"), {}};
    fourth.run_to(80);
    EXPECT_EQ(fourth.peer.frame().view->me.stock[Resource::Food], 1000 - 4 * kVillagerFood);
}

TEST_F(WaitingOrder, IsInASaveMadeAtAnyMomentAfterIt) {
    for (net::Duration later = 0ms; later <= 250ms; later += 25ms) {
        Solo first{scenario_plan(kTwoTowns, 1), recording};
        first.run_to(20);
        order_villagers(first.peer, 1);
        let_time_pass(first, later);
        std::ignore = first.peer.exchange();
        ASSERT_TRUE(save_now(first.peer, data / "save"));
        Solo second{loaded("save"), {}};
        second.run_to(40);
        EXPECT_EQ(queued_by(second.peer), 1U) << net::to_ms(later) << " ms later";
    }
}

TEST_F(WaitingOrder, OutlastsQuittingInThePauseButNotATakeOverOfAnEarlierMoment) {
    {
        const auto solo = paused_with_orders();
        solo->peer.leave();
        let_time_pass(*solo, 100ms);
    }
    EXPECT_THAT(loaded("running").resumed->waiting, SizeIs(1));
    EXPECT_THAT(loaded("running", {.at = 10}).resumed->waiting, IsEmpty());
}

TEST_F(WaitingOrder, OutlastsACrashInThePause) {
    const auto solo = paused_with_orders();
    let_time_pass(*solo, 2s);
    // The save only waits for the writing thread: what it adds to the file is cut off again.
    order_villagers(solo->peer, 1);
    ASSERT_TRUE(save_now(solo->peer, data / "unused"));
    std::vector<LooseChunk> chunks = take_apart(open_match_file(data / "running").value()->bytes);
    const auto last = std::ranges::find(chunks.rbegin(), chunks.rend(), format::ChunkKind::Waiting,
                                        &LooseChunk::kind);
    chunks.erase(std::prev(last.base()), chunks.end());
    EXPECT_THAT(parse_match_file(put_together(chunks)).value()->waiting, SizeIs(1));
}

TEST_F(WaitingOrder, OfAnotherTickThanTheFilesEndIsDamage) {
    ASSERT_TRUE(save_now(paused_with_orders()->peer, data / "save"));
    const SharedMatchFile file = open_match_file(data / "save").value();
    std::vector<LooseChunk> chunks = take_apart(file->bytes);
    format::Waiting early{file->waiting};
    --early.commands.at(0).tick;
    chunks.back() = {format::ChunkKind::Waiting, engine::serial::to_bytes(early)};
    EXPECT_THAT(parse_match_file(put_together(chunks)).error().message,
                testing::HasSubstr("is damaged"));
}

struct SharedPause : WaitingOrder, testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(MeshAndStar, SharedPause, testing::Bool());

TEST_P(SharedPause, AnyonesSaveHoldsEveryonesOrdersAndHostingItCarriesThemOut) {
    const net::MatchOptions shape{.star = GetParam()};
    VirtualMatch first{scenario_plan(kTwoTowns, 2),
                       {.match = shape,
                        .link = {.delay = 40ms},
                        .peer = {.match_folder = automatic_folder(data.path())}}};
    first.run_for(2s);
    first.peer(1).set_paused(true);
    first.run_for(1s);
    order_villagers(first.peer(1), 1);
    order_villagers(first.peer(2), 2);
    first.run_for(1s);
    EXPECT_THAT(first[1].frame.view->waiting, SizeIs(1));
    EXPECT_EQ(queued_by(first.peer(2)), 2U);
    ASSERT_TRUE(save_now(first.peer(1), data / "save"));
    first.peer(2).set_paused(false);
    first.run_for(2s);
    EXPECT_EQ(queued_by(first.peer(2)), 2U);

    // A guest has only what the lobby sends.
    const Plan plan = decode_plan(encode(loaded("save", {.hosted = true}))).value();
    VirtualMatch second{plan, {.match = shape, .link = {.delay = 40ms}}};
    second.run_for(4s);
    EXPECT_EQ(queued_by(second.peer(1)), 1U);
    EXPECT_EQ(queued_by(second.peer(2)), 2U);
    EXPECT_THAT(second[2].frame.view->waiting, IsEmpty());
    EXPECT_EQ(second.peer(1).report().hashes.at(4), second.peer(2).report().hashes.at(4));
}

TEST_F(WaitingOrder, ShortcutsComeBackOnlyForTheSeatThatMadeThem) {
    format::Shortcuts shortcuts;
    shortcuts.groups.at(3).units = {7, 5};
    shortcuts.bookmarks.at(1) = format::Bookmark{300, 400};
    const auto solo = paused_with_orders();
    solo->peer.keep_shortcuts(shortcuts);
    ASSERT_TRUE(save_now(solo->peer, data / "save"));

    Solo again{loaded("save"), {}};
    again.run_to(40);
    EXPECT_EQ(again.peer.frame().loaded, shortcuts);
    EXPECT_EQ(again.peer.frame().loaded, std::nullopt);
    EXPECT_EQ(loaded("save", {.seat = engine::Seat{2}}).resumed->shortcuts, format::Shortcuts{});
}

TEST_F(WaitingOrder, AFirstReleasesSaveGoesOnAsAFileOfThisFormat) {
    const auto old =
        assets_folder().parent_path() / "tests/game/records/samples/format-1-cancels.cohort";
    const Plan plan = load_match(open_match_file(old).value()).value();
    {
        Solo solo{plan, recording_on};
        solo.run_to(plan.resumed->tick + 10);
        const auto view = solo.peer.frame().view;
        solo.peer.give(
            engine::cancel_command(own_centre(*view).id, own_centre(*view).production.queue, 1));
        solo.run_to(plan.resumed->tick + 50);
        EXPECT_EQ(queued_by(solo.peer), 3U);
    }
    EXPECT_EQ(verified(data / "on").tick, plan.resumed->tick + 50);
    EXPECT_THAT(data.read("on"), testing::StartsWith(std::string{as_text(format::header())}));
}

} // namespace
} // namespace cohort::game
