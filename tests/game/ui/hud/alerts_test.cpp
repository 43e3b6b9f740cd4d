#include <gmock/gmock.h>

#include "game/ui/hud/common/alerts.hpp"
#include "game/ui/hud/common/income.hpp"
#include "game/ui/hud/common/tooltips.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/controls.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

using engine::CommandType;
using engine::Refusal;
using engine::Resource;
using testing::ElementsAre;
using testing::HasSubstr;

class News : public testing::Test {
protected:
    /// Runs the match, and returns what is then on screen.
    std::vector<std::string> after(int seconds) {
        for (int second = 0; second < seconds; ++second) {
            match.run_seconds(1);
            const auto view = std::make_shared<const engine::View>(match.view(engine::kBlue));
            match.events.clear();
            alerts.hear({.view = view, .events = view->events}, now_s += 1);
            income.see(*view);
        }
        std::vector<std::string> lines;
        for (const Message& message : alerts.messages()) {
            lines.push_back(message.text);
        }
        return lines;
    }

    engine::TestMatch match{40, 40};
    engine::BuildingId centre = match.place(engine::kBlue, "town_centre", {4, 4});
    Alerts alerts;
    Income income;
    float now_s = 0;
};

TEST_F(News, ABattleIsAnnouncedOnceAndCanBeJumpedTo) {
    match.spawn(engine::kBlue, "knight", {30, 30}, 3);
    match.spawn(engine::kRed, "knight", {32, 30}, 3);
    EXPECT_THAT(after(6), ElementsAre(HasSubstr("Knight under attack")));
    EXPECT_EQ(alerts.messages().front().times, 1);
    const std::optional<engine::Vec> alert = alerts.visit_alert();
    ASSERT_TRUE(alert);
    EXPECT_TRUE(within(*alert, centre_of(engine::Tile{30, 30}), engine::Fixed::from_int(4)));
}

TEST_F(News, ProductionThatWaitsForAHouseIsReported) {
    match.spawn(engine::kBlue, "villager", {20, 20}, 10);
    match.stock(engine::kBlue)[Resource::Food] = 50;
    match.command({.type = CommandType::Train,
                   .buildings = {centre},
                   .unit_kind = match.unit_kind("villager"),
                   .amount = 1});
    EXPECT_THAT(after(2), ElementsAre("You need more houses."));
}

TEST_F(News, ARepeatedLineMovesToTheEnd) {
    alerts.hear({.view = std::make_shared<const engine::View>(match.view(engine::kBlue)),
                 .notices = {{.text = "Paused."}, {.text = "Resumed."}, {.text = "Paused."}}},
                now_s);
    EXPECT_THAT(after(0), ElementsAre("Resumed.", "Paused."));
}

TEST_F(News, IncomeIsWhatCameInDuringTheLastMinute) {
    match.deposit("gold", {9, 5});
    const engine::UnitId miner = match.spawn(engine::kBlue, "villager", {8, 5});
    match.command(
        {.type = CommandType::Gather, .units = {miner}, .point = centre_of(engine::Tile{9, 5})});
    after(60);
    const std::int32_t before = match.tally(engine::kBlue).gathered[Resource::Gold];
    after(60);
    ASSERT_GT(before, 0);
    EXPECT_EQ(income.income()[Resource::Gold],
              match.tally(engine::kBlue).gathered[Resource::Gold] - before);
    EXPECT_EQ(count_gatherers(match.view(engine::kBlue))[Resource::Gold], 1);
}

TEST_F(News, ARefusalSaysExactlyWhatIsMissing) {
    const engine::UnitKindId spearman = match.unit_kind("spearman");
    match.stock(engine::kBlue) = (*match.world.rules)[spearman].stats.cost;
    match.stock(engine::kBlue) -= {{5, 2, 0, 0}};
    const engine::View view = match.view(engine::kBlue);
    EXPECT_EQ(refusal_text(view, {{.unit_kind = spearman}, Refusal::NeedsResources}),
              "You need 5 more food and 2 more wood.");
    EXPECT_EQ(refusal_text(
                  view, {{.building_kind = match.building_kind("farm")}, Refusal::NeedsBuilding}),
              "Build this first: Mill.");
}

TEST_F(News, CountersAreReadFromTheRules) {
    const engine::Rules& rules = *match.world.rules;
    EXPECT_THAT(bonuses_text(rules, rules[match.unit_kind("spearman")].stats),
                HasSubstr("cavalry +"));
    EXPECT_THAT(threats_text(rules, rules[match.unit_kind("knight")]), HasSubstr("Spearman"));
    EXPECT_THAT(threats_text(rules, rules[match.unit_kind("archer")]), HasSubstr("Skirmisher"));
}

TEST(UsersText, StaysOnOneLineAndKeepsEveryGoodCharacter) {
    EXPECT_EQ(ui::one_line("a\nb\tc"), "a b c");
    EXPECT_EQ(ui::one_line(std::string_view{"a\0b", 3}), "a b");
    EXPECT_EQ(ui::one_line("%s ##é 騎士"), "%s ##é 騎士");
    EXPECT_EQ(ui::one_line("cut \xE9\xA8"), "cut ?");
    EXPECT_EQ(ui::one_line("\xED\xA0\x80 \xE0\x80\x8A \xF4\x90\x80\x80"), "? ? ?");
}

} // namespace
} // namespace cohort::game
