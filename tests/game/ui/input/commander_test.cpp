#include "game/ui/input/commander.hpp"

#include <set>

#include <gmock/gmock.h>

#include "game/ui/input/placement.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

using namespace engine;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Held kShift{.shift = true};
constexpr Held kCtrl{.ctrl = true};

/// Blue's hands on a match that really runs.
class Hands : public testing::Test {
protected:
    Hands() { match.stock(kBlue) = {{1000, 1000, 1000, 1000}}; }

    const View& look() {
        view_ = match.view(kBlue);
        commander.see(view_, kBlue);
        return view_;
    }
    void click(Target target, Held held = {}) {
        commander.pick(look(), Selection::of(target), held);
    }
    void box(const Selection& caught) { commander.pick(look(), boxed(look(), caught), {}); }
    void right_click(const Spot& spot, Held held = {}) { commander.order(look(), spot, {}, held); }
    void aim_at(Tile tile, Held held = {}) {
        commander.confirm_aim(look(), {centre_of(tile)}, {}, held);
    }
    void key(KeyAction action, Held held = {}, bool again = false) {
        commander.key(look(), action, held, again);
    }
    void type(std::string_view letters, Held held = {}) {
        for (const char letter : letters) {
            key(KeyAction::Grid + static_cast<int>(kSlotKeys.find(letter)), held);
        }
    }
    /// Hands the commands to the world, and runs a tick.
    PlayerRequests play() {
        const PlayerRequests requests = commander.take_requests();
        for (Command command : requests.commands) {
            command.seat = kBlue;
            match.command(*decode(encode(command), kBlue));
        }
        match.run_ticks(1);
        return requests;
    }
    OrderType order_of(UnitId id) { return look().find(id)->order.type; }

    TestMatch match{48, 48};
    BuildingId centre = match.place(kBlue, "town_centre", {10, 10});
    UnitId villager = match.spawn(kBlue, "villager", {16, 16});
    UnitId spearman = match.spawn(kBlue, "spearman", {17, 16});
    Commander commander;

private:
    View view_;
};

TEST_F(Hands, ABoxTakesSoldiersBeforeVillagersAndThoseBeforeStrangers) {
    const UnitId stranger = match.spawn(kRed, "villager", {18, 18});
    box({.units = {villager, spearman, stranger}, .buildings = {centre}});
    EXPECT_EQ(commander.selection(), Selection::of(spearman));
    box({.units = {villager, stranger}, .buildings = {centre}});
    EXPECT_EQ(commander.selection(), Selection::of(villager));
    box({.units = {stranger}});
    EXPECT_EQ(commander.selection(), Selection::of(stranger));
}

TEST_F(Hands, ShiftAddsAndTakesOutButNeverMixesOwners) {
    const UnitId stranger = match.spawn(kRed, "villager", {18, 18});
    click(villager);
    click(spearman, kShift);
    EXPECT_THAT(commander.selection().units, ElementsAre(villager, spearman));
    click(villager, kShift);
    EXPECT_THAT(commander.selection().units, ElementsAre(spearman));
    click(stranger, kShift);
    EXPECT_THAT(commander.selection().units, ElementsAre(stranger));
    right_click({centre_of(Tile{5, 5})});
    EXPECT_THAT(play().commands, IsEmpty());
}

TEST_F(Hands, EachUnitDoesWhatSuitsItWithOneRightClick) {
    match.deposit("tree", {18, 15});
    commander.select({.units = {villager, spearman}});
    right_click({.point = centre_of(Tile{17, 14}), .deposit = Tile{18, 15}});
    play();
    EXPECT_EQ(order_of(villager), OrderType::Gather);
    EXPECT_EQ(order_of(spearman), OrderType::Move);

    const UnitId boar = match.spawn(kNature, "boar", {18, 18});
    right_click({.target = boar});
    play();
    EXPECT_EQ(order_of(villager), OrderType::Gather);
    EXPECT_EQ(order_of(spearman), OrderType::Attack);
}

TEST_F(Hands, VillagersEnterATownCentreOnlyWhenToldTo) {
    commander.select({.units = {villager, spearman}});
    right_click({centre_of(Tile{11, 11}), centre});
    play();
    EXPECT_EQ(order_of(villager), OrderType::Move);
    EXPECT_EQ(order_of(spearman), OrderType::Garrison);
    right_click({centre_of(Tile{11, 11}), centre}, {.alt = true});
    play();
    EXPECT_EQ(order_of(villager), OrderType::Garrison);
    match.run_seconds(10);
    look();
    EXPECT_TRUE(commander.selection().empty());

    click(centre);
    type("G");
    play();
    EXPECT_THAT(look().find(centre)->garrison, IsEmpty());
}

TEST_F(Hands, ShiftQueuesWaypointsAndCtrlAttackMoves) {
    click(spearman);
    right_click({centre_of(Tile{30, 16})}, kCtrl);
    right_click({centre_of(Tile{30, 30})}, kShift);
    play();
    EXPECT_EQ(order_of(spearman), OrderType::AttackMove);
    EXPECT_THAT(look().find(spearman)->queued, ElementsAre(Field(&Order::type, OrderType::Move)));
}

TEST_F(Hands, TwoKeysAndAClickLayAHouse) {
    click(villager);
    type("QQ");
    aim_at({18, 18});
    play();
    ASSERT_NE(look().building_at({18, 18}), nullptr);
    EXPECT_EQ(look().building_at({18, 18})->kind, match.building_kind("house"));
    EXPECT_FALSE(commander.aim());
}

TEST_F(Hands, ARefusedSpotSaysWhyAndKeepsTheGhost) {
    click(villager);
    type("QQ");
    aim_at({11, 11});
    const PlayerRequests requests = play();
    EXPECT_THAT(requests.commands, IsEmpty());
    ASSERT_TRUE(requests.refused);
    EXPECT_EQ(requests.refused->refusal, Refusal::BuildingInTheWay);
    EXPECT_TRUE(commander.aim());
}

TEST_F(Hands, ARowOfHousesDoesNotWaitForAWoodcutterToFinish) {
    match.deposit("tree", {16, 15});
    click(villager);
    right_click({.deposit = Tile{16, 15}});
    play();
    type("QQ");
    aim_at({18, 18}, kShift);
    aim_at({15, 18});
    play();
    EXPECT_EQ(order_of(villager), OrderType::Build);
    EXPECT_THAT(look().find(villager)->queued, SizeIs(1));
}

TEST_F(Hands, ADraggedWallGoesAsFarAsTheWoodDoes) {
    const BuildingKindId palisade = match.building_kind("palisade");
    match.stock(kBlue)[Resource::Wood] = 4 * look().stats(kBlue)[palisade].cost[Resource::Wood];
    const Vec from = centre_of(Tile{14, 18});
    const Vec to = centre_of(Tile{19, 18});
    const std::vector<Plot> plots = plan_plots(look(), palisade, from, to);
    EXPECT_EQ(std::ranges::count(plots, Refusal::None, &Plot::refusal), 4);
    EXPECT_EQ(std::ranges::count(plots, Refusal::NeedsResources, &Plot::refusal), 2);

    click(villager);
    type("WA");
    commander.confirm_aim(look(), {from}, to, {});
    play();
    EXPECT_EQ(std::ranges::count(look().buildings, palisade, &BuildingView::kind), 4);
}

TEST_F(Hands, ShiftTrainsFiveAndARightClickRepeats) {
    key(KeyAction::Home);
    type("Q", kShift);
    commander.toggle_repeat(look(), 0);
    EXPECT_EQ(play().look_at, centre_of(look().find(centre)->area));
    EXPECT_THAT(look().find(centre)->production.queue, SizeIs(5));
    EXPECT_TRUE(commander.grid(look())[0]->active);
    commander.toggle_repeat(look(), 0);
    play();
    EXPECT_FALSE(look().find(centre)->production.repeat);
}

TEST_F(Hands, AGroupIsRecalledOnceAndVisitedTwice) {
    click(spearman);
    key(KeyAction::Group, kCtrl);
    click(villager);
    key(KeyAction::Group);
    EXPECT_EQ(commander.selection(), Selection::of(spearman));
    EXPECT_FALSE(commander.take_requests().look_at);
    key(KeyAction::Group, {}, true);
    EXPECT_EQ(commander.take_requests().look_at, look().find(spearman)->position);

    key(KeyAction::Delete);
    play();
    look();
    EXPECT_TRUE(commander.group(0).empty());
}

TEST_F(Hands, TheIdleKeyGoesRoundThoseWithNothingToDo) {
    const UnitId second = match.spawn(kBlue, "villager", {20, 20});
    const UnitId busy = match.spawn(kBlue, "villager", {21, 20});
    match.command({.type = CommandType::Move, .units = {busy}, .point = centre_of(Tile{40, 40})});
    play();
    for (const UnitId expected : {villager, second, villager}) {
        key(KeyAction::IdleVillager);
        EXPECT_EQ(commander.selection(), Selection::of(expected));
    }
    key(KeyAction::IdleVillager, kShift);
    EXPECT_THAT(commander.selection().units, ElementsAre(villager, second));
}

TEST_F(Hands, EveryKindOfBuildingHasAKeyThatGoesToIt) {
    const Rules& rules = *match.world.rules;
    for (const BuildingKind& kind : rules.buildings) {
        const int place = rules.buildings.id_of(kind).index;
        match.place(kBlue, kind.id, {6 * (place % 7), 22 + 6 * (place / 7)});
    }
    std::set<std::string> found;
    for (int number = 0; number <= kGoToKeys; ++number) {
        key(number < kGoToKeys ? KeyAction::GoTo + number : KeyAction::Home);
        found.insert(rules[look().find(commander.selection().buildings.at(0))->kind].id);
    }
    EXPECT_THAT(found, SizeIs(rules.buildings.size()));
}

TEST_F(Hands, DeletingATownCentreAsksFirst) {
    click(centre);
    key(KeyAction::Delete);
    const PlayerRequests requests = play();
    EXPECT_THAT(requests.commands, IsEmpty());
    EXPECT_TRUE(requests.to_confirm);
}

TEST_F(Hands, AWatcherCommandsNobody) {
    const View through_blue = match.view(kBlue);
    commander.see(through_blue, kNature);
    commander.select(Selection::of(villager));
    commander.order(through_blue, {centre_of(Tile{5, 5})}, {}, {});
    commander.key(through_blue, KeyAction::Delete, {}, false);
    EXPECT_THAT(commander.take_requests().commands, IsEmpty());
    EXPECT_FALSE(commander.grid(through_blue).front());
}

/// Notes the id of all that a civilisation's command panels offer, researching as it goes.
void note_offers(std::size_t civilisation, std::set<std::string>& offered) {
    TestMatch match{128, 16, [&](MatchSetup& setup) {
                        setup.seats[0].civilisation = CivilisationId::at(civilisation);
                    }};
    const Rules& rules = *match.world.rules;
    const Selection builder = Selection::of(match.spawn(kBlue, "villager", {1, 12}));
    for (const BuildPage page : {BuildPage::Economy, BuildPage::Military}) {
        for (const auto& button : command_grid(match.view(kBlue), builder, page)) {
            if (button && button->command.building_kind) {
                offered.insert(rules[button->command.building_kind].id);
            }
        }
    }
    for (const BuildingKind& kind : rules.buildings) {
        const Selection building =
            Selection::of(match.place(kBlue, kind.id, {6 * rules.buildings.id_of(kind).index, 2}));
        for (bool learned = true; std::exchange(learned, false);) {
            for (const auto& button : command_grid(match.view(kBlue), building, BuildPage::None)) {
                if (button && button->command.unit_kind) {
                    offered.insert(rules[button->command.unit_kind].id);
                } else if (button && button->command.technology) {
                    offered.insert(rules[button->command.technology].id);
                    match.learn(kBlue, rules[button->command.technology].id);
                    learned = true;
                }
            }
        }
    }
}

TEST_F(Hands, EverythingInTheRulesIsOnSomePanel) {
    const Rules& rules = *match.world.rules;
    std::set<std::string> offered;
    for (std::size_t civilisation = 0; civilisation < rules.civilisations.size(); ++civilisation) {
        note_offers(civilisation, offered);
    }
    for (const BuildingKind& kind : rules.buildings) {
        EXPECT_TRUE(offered.contains(kind.id)) << kind.id;
    }
    for (const UnitKind& kind : rules.units) {
        EXPECT_EQ(offered.contains(kind.id), bool{kind.trained_at}) << kind.id;
    }
    for (const Technology& technology : rules.technologies) {
        EXPECT_TRUE(offered.contains(technology.id)) << technology.id;
    }
}

} // namespace
} // namespace cohort::game
