// What people's own scripts rely on. Add to these lists, and never take away.

#include <gmock/gmock.h>

#include "game/bots/bot.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

/// A match in which every optional field of the view has a value somewhere.
engine::View view_with_everything() {
    using engine::CommandType;
    using engine::kBlue;
    using engine::kGreen;
    using engine::kRed;
    engine::TestMatch match{64, 48, [](engine::MatchSetup& setup) {
                                add_seat(setup, engine::Controller::Person).team = 1;
                                setup.seats[0].team = 1;
                                setup.seats[0].civilisation = engine::CivilisationId::at(0);
                                setup.victory = engine::Victory::Wonder;
                                setup.time_limit_ticks = 9'999;
                                setup.reveal = engine::Reveal::All;
                            }};
    const engine::BuildingId centre = match.place(kBlue, "town_centre", {8, 8});
    const engine::BuildingId farm = match.place(kBlue, "farm", {13, 8});
    match.place(kBlue, "wall", {2, 2});
    match.place(kGreen, "barracks", {8, 40});
    match.place(kRed, "wonder", {50, 8});
    match.place(kRed, "wall", {48, 2});
    match.deposit("gold", {10, 16});
    match.spawn(engine::kNature, "deer", {30, 4});
    match.spawn(kGreen, "ram", {40, 40});
    match.spawn(kRed, "knight", {41, 40});
    match.command({.type = CommandType::Garrison,
                   .units = {match.spawn(kBlue, "archer", {7, 9})},
                   .target = centre});
    match.command({.type = CommandType::Gather,
                   .units = {match.spawn(kBlue, "villager", {14, 12})},
                   .target = farm});
    match.command({.type = CommandType::Delete, .units = {match.spawn(kBlue, "scout", {4, 20})}});
    match.run_seconds(3);
    return match.view(kBlue);
}

Result<std::vector<engine::Command>> think_over_everything(const std::string& body) {
    static const engine::View view = view_with_everything();
    return Bot{{"mine.lua", R"(
        -- Each name must have a value in some table of the list.
        function expect(list, ...)
            for _, name in ipairs({...}) do
                local found = false
                for _, item in pairs(list) do found = found or item[name] ~= nil end
                if not found then error('no ' .. name, 2) end
            end
        end
        function think(view, orders) )" +
                                body + " end"},
               1}
        .think(view);
}

TEST(ReleasedApi, TheViewKeepsEveryField) {
    const auto thought = think_over_everything(R"(
        expect({view}, 'seconds', 'seat', 'civilisation', 'age', 'stock', 'population', 'housing',
            'unit_limit', 'home', 'bell_rung', 'width', 'height', 'victory', 'treaty_ends',
            'time_limit', 'can', 'fog', 'walk', 'waypoint', 'frontier', 'deposits', 'find_site',
            'find_wall')
        for _, list in ipairs({'units', 'ally_units', 'enemy_units', 'animals'}) do
            expect(view[list], 'id', 'kind', 'seat', 'x', 'y', 'hp', 'max_hp', 'fighting')
        end
        for _, list in ipairs({'buildings', 'ally_buildings', 'enemy_buildings', 'walls',
                               'enemy_walls'}) do
            expect(view[list], 'id', 'kind', 'seat', 'x', 'y', 'hp', 'max_hp', 'finished')
        end
        expect(view.units, 'idle', 'order', 'target', 'goal_x', 'goal_y', 'inside', 'gathers')
        expect(view.buildings, 'queue', 'progress', 'sheltered', 'crop', 'farmer')
        expect(view.enemy_buildings, 'remembered', 'occupied')
        expect(view.deposits('gold'), 'x', 'y', 'kind', 'faces', 'amount', 'haul', 'walk')
        expect(view.events, 'x', 'y', 'type', 'id', 'kind', 'seat', 'by')
        expect(view.seats, 'seat', 'ally', 'playing', 'age', 'score', 'home', 'stock', 'population')
        expect(view.wonders, 'x', 'y', 'seat', 'wins_at')
        expect({view.stock}, 'food', 'wood', 'gold', 'stone')
        expect({view.prices}, 'food', 'wood', 'stone')
        expect(view.prices, 'buy', 'sell')

        local rules = view.rules
        expect({rules}, 'lot')
        for _, kinds in ipairs({rules.units, rules.buildings, rules.technologies}) do
            expect(kinds, 'id', 'cost', 'time', 'age', 'available')
        end
        for _, kinds in ipairs({rules.units, rules.buildings}) do
            expect(kinds, 'hp', 'sight', 'armed', 'range', 'splash', 'reload', 'shots', 'housing',
                'classes', 'attack', 'armour', 'yields')
        end
        expect(rules.units, 'made_at', 'temper', 'speed', 'worker', 'healer', 'king',
            'only_attacks')
        expect(rules.buildings, 'needs_building', 'size', 'garrison', 'drop_off', 'wall', 'gate',
            'market', 'bell', 'wonder', 'vital', 'counts_for_age')
        expect(rules.technologies, 'made_at', 'needs_technology', 'reaches_age', 'improves',
            'stats'))");
    EXPECT_TRUE(thought) << thought.error().message;
    EXPECT_FALSE(think_over_everything("expect(view.units, 'wings')"));
}

TEST(ReleasedApi, EveryOrderGivesItsCommand) {
    using enum engine::CommandType;
    const std::pair<std::string, engine::CommandType> orders[]{
        {"move(unit, hall)", Move},
        {"attack_move(unit, hall)", AttackMove},
        {"patrol(unit, hall)", Patrol},
        {"attack(unit, hall)", Attack},
        {"heal(unit, unit)", Heal},
        {"gather(unit, hall)", Gather},
        {"deliver(unit, hall)", Deliver},
        {"build(unit, 'wall', hall, unit)", Build},
        {"repair(unit, hall)", Repair},
        {"garrison(unit, hall)", Garrison},
        {"ungarrison(hall)", Ungarrison},
        {"stop(unit)", Stop},
        {"stance(unit, 'aggressive')", SetStance},
        {"stance(unit, 'defensive')", SetStance},
        {"stance(unit, 'stand_ground')", SetStance},
        {"stance(unit, 'passive')", SetStance},
        {"delete(unit)", Delete},
        {"train(hall, 'villager', 2)", Train},
        {"research(hall, 'age_2')", Research},
        {"cancel(hall, 2)", Cancel},
        {"rally(hall, unit)", SetRally},
        {"ring_bell(hall)", RingBell},
        {"all_clear()", AllClear},
        {"buy('wood', 2)", Buy},
        {"sell('wood', 2)", Sell},
        {"tribute(3, 'gold', 50)", Tribute},
        {"flare(hall)", Flare},
        {"resign()", Resign},
    };
    for (const auto& [call, type] : orders) {
        const auto given = think_over_everything(
            "local unit, hall = view.units[1], view.buildings[1] orders." + call);
        ASSERT_TRUE(given) << given.error().message;
        EXPECT_THAT(*given, testing::ElementsAre(testing::Field(&engine::Command::type, type)))
            << call;
    }
}

TEST(ReleasedApi, TheLibraryKeepsEveryFunction) {
    const auto thought = think_over_everything(R"(
        expect({_G}, '_VERSION', 'assert', 'error', 'getmetatable', 'ipairs', 'next', 'pairs',
            'pcall', 'print', 'rawequal', 'rawget', 'rawlen', 'rawset', 'require', 'select',
            'setmetatable', 'tonumber', 'tostring', 'type')
        expect({table}, 'concat', 'insert', 'move', 'pack', 'remove', 'sort', 'unpack')
        expect({string}, 'byte', 'char', 'format', 'len', 'lower', 'rep', 'reverse', 'sub', 'upper')
        expect({math}, 'abs', 'acos', 'asin', 'atan', 'ceil', 'cos', 'deg', 'exp', 'floor', 'fmod',
            'huge', 'log', 'max', 'maxinteger', 'min', 'mininteger', 'modf', 'pi', 'rad', 'random',
            'randomseed', 'sin', 'sqrt', 'tan', 'tointeger', 'type', 'ult')
        expect({require('brain.brain')}, 'new'))");
    EXPECT_TRUE(thought) << thought.error().message;
}

} // namespace
} // namespace cohort::game
