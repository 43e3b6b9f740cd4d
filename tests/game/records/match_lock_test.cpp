#include <future>

#include <gmock/gmock.h>

#include "game/records/catalogue.hpp"
#include "game/records/match_lock.hpp"
#include "tests/game/support/virtual_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kTwoScouts = R"(
size = [40, 40]
victory = "conquest"
units = [{ seat = 1, kind = "scout", count = 1, at = [2, 2] },
         { seat = 2, kind = "scout", count = 1, at = [37, 37] }]
)";

TEST(MatchLock, ASaveIsShutAndTellsNothingUntilTheMatchIsDecided) {
    const test::ScratchFolder data;
    VirtualMatch match{
        scenario_plan(kTwoScouts, 2),
        {.peer = {.match_folder = automatic_folder(data.path()), .data_folder = data.path()}}};
    match.run_for(2s);
    const std::filesystem::path save = quick_save_file(data.path());
    std::promise<void> saved;
    match.peer(2).save(save, [&](const Result<>&) { saved.set_value(); });
    match.run_for(100ms);
    saved.get_future().wait();

    const CatalogueEntry shut = list_match_file(save, data.path());
    EXPECT_TRUE(shut.in_play);
    EXPECT_THAT(shut.players, testing::IsEmpty());
    EXPECT_FALSE(open_unless_in_play(save, data.path()));

    match.peer(1).give({.type = engine::CommandType::Resign});
    match.run_for(3s);
    EXPECT_FALSE(match.peer(2).finish());
    EXPECT_TRUE(open_unless_in_play(save, data.path()));
}

} // namespace
} // namespace cohort::game
