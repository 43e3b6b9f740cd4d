#include <gmock/gmock.h>

#include "game/bots/bot.hpp"
#include "game/bots/sandbox/sandbox.hpp"
#include "tests/engine/support/test_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const engine::View& bare_view() {
    static const engine::View view = engine::TestMatch{16, 16}.view(engine::kBlue);
    return view;
}

/// The error that stops a script within a few calls, if one does.
std::string fault_of_file(const std::string& source, std::uint64_t seed = 1, int calls = 1) {
    Bot bot{{"mine.lua", source}, seed};
    for (int call = 0; call < calls; ++call) {
        if (const auto commands = bot.think(bare_view()); !commands) {
            return commands.error().message;
        }
    }
    return {};
}

/// The same for the body of `think`, which begins on line 2.
std::string fault_of(const std::string& body, std::uint64_t seed = 1, int calls = 1) {
    return fault_of_file("function think(view, orders)\n" + body + "\nend", seed, calls);
}

auto stopped_on_line_2(const char* cause) {
    return AllOf(StartsWith("mine.lua:2: "), HasSubstr(cause));
}

TEST(Sandbox, AnExceptionOfTheGamesOwnStopsTheScriptAndNotTheGame) {
    Sandbox sandbox{"mine.lua", 1};
    const Result<> ran = sandbox.run([](lua_State*) { throw std::out_of_range{"no such tile"}; });

    ASSERT_FALSE(ran);
    EXPECT_EQ(ran.error().message, "mine.lua: no such tile");
}

// It would not with a Lua that was built as C, whose errors are a longjmp.
TEST(Sandbox, AScriptsErrorUnwindsTheGamesOwnFrames) {
    const auto witness = std::make_shared<int>();
    const Result<> ran = Sandbox{"mine.lua", 1}.run([&](lua_State* lua) {
        const std::vector held{witness};
        Sandbox::compile(lua, "not lua", "mine.lua");
    });
    EXPECT_FALSE(ran);
    EXPECT_EQ(witness.use_count(), 1);
}

TEST(Sandbox, ALongErrorIsCutBetweenCharacters) {
    for (const std::string lead : {"", "a", "ab"}) {
        const std::string fault = fault_of("error('" + lead + "' .. string.rep('城', 500))");
        EXPECT_LT(fault.size(), 500);
        EXPECT_THAT(fault, testing::EndsWith("城"));
    }
}

TEST(Sandbox, ErrorsNameTheFileAndLine) {
    EXPECT_THAT(fault_of("local x = = 1"), StartsWith("mine.lua:2: "));
    EXPECT_THAT(fault_of("local x = view.nothing.x"), stopped_on_line_2("nothing"));
    EXPECT_EQ(fault_of("error('oh dear')"), "mine.lua:2: oh dear");
    EXPECT_EQ(fault_of("error('oh dear', 0)"), "mine.lua:2: oh dear");
    EXPECT_THAT(fault_of("error({})"), stopped_on_line_2("table"));
    EXPECT_EQ(fault_of("assert(false, '{} %s')"), "mine.lua:2: {} %s");
    EXPECT_EQ(fault_of_file("x = 1"), "mine.lua: a bot must define think(view, orders)");
    EXPECT_LT(fault_of("error(('x'):rep(100000))").size(), 1'000U);
}

TEST(Sandbox, AScriptSavedOnWindowsRunsAndCountsItsLines) {
    EXPECT_EQ(fault_of_file("\xEF\xBB\xBF-- mine\r\nfunction think()\r\nerror('here')\r\nend\r\n"),
              "mine.lua:3: here");
    const test::ScratchFolder folder;
    Bot bot{find_bot(folder.write("MINE.LUA", "error('here')").string()).value(), 1};
    EXPECT_EQ(bot.think(bare_view()).error().message, "MINE.LUA:1: here");
}

TEST(Sandbox, NothingReachesTheMachine) {
    for (const std::string name :
         {"io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile", "xpcall",
          "collectgarbage", "warn", "string.dump", "string.find", "string.match", "string.gmatch",
          "string.gsub", "string.pack", "('').find"}) {
        EXPECT_EQ(fault_of("assert(" + name + " == nil)"), "") << name;
    }
    EXPECT_THAT(fault_of_file("\x1bLua"), HasSubstr("binary"));
}

TEST(Sandbox, RequireLoadsOnlyTheGamesModulesAndEachOnce) {
    EXPECT_EQ(fault_of("local lists = require('brain.lists')\n"
                       "assert(lists == require('brain.lists'))\n"
                       "assert(lists.distance({x = 0, y = 0}, {x = 3, y = 4}) == 5)"),
              "");
    for (const std::string name : {"os", "../ai/idle", "..ai.idle", "brain/lists", ".idle", ""}) {
        EXPECT_THAT(fault_of("require('" + name + "')"), stopped_on_line_2("no module")) << name;
    }
}

TEST(Sandbox, AnEndlessLoopIsStoppedHoweverItIsWrapped) {
    for (const char* body : {
             "while true do end",
             "while true do pcall(function() while true do end end) end",
             "return pcall(function() while true do end end)",
             "local function f() return f() end f()",
             "table.sort({2, 1}, function() while true do end end)",
             "function f() local x <close> = setmetatable({}, {__close = f}) ::a:: goto a end f()",
         }) {
        EXPECT_THAT(fault_of(body), stopped_on_line_2("runs too long")) << body;
    }
    EXPECT_THAT(fault_of_file("\nwhile true do end"), stopped_on_line_2("runs too long"));
    EXPECT_THAT(fault_of("local function f() return f() + 1 end f()"), StartsWith("mine.lua:2: "));
}

TEST(Sandbox, LibraryFunctionsCannotOutrunTheBudget) {
    for (const char* body : {
             "table.move({}, 1, math.maxinteger - 1, 2)",
             "local s = (''):rep(math.maxinteger)",
             "table.concat(setmetatable({}, {__index = table.concat}), '', 1, math.maxinteger)",
             "local t = {} while true do table.insert(t, 1, 0) end",
             "while true do view.find_site('house', view.home, 60) end",
             "while true do view.find_wall(view.home, 2, 40) end",
         }) {
        EXPECT_THAT(fault_of(body), stopped_on_line_2("steps")) << body;
    }
    EXPECT_THAT(fault_of("table.insert(setmetatable({}, {__len = math.random}), 1, 0)"),
                stopped_on_line_2("__len"));
    EXPECT_THAT(fault_of("setmetatable({}, {__gc = print})"), stopped_on_line_2("__gc"));
}

TEST(Sandbox, ComparingHugeStringsForEverIsStopped) {
    EXPECT_THAT(fault_of("local a = ('x'):rep(1000):rep(8000) local b = a .. 'y' "
                         "while a < b do end"),
                stopped_on_line_2("runs too long"));
}

TEST(Sandbox, OneLibraryCallOverManyHugeStringsIsStopped) {
    const std::string list = "local s, t = (' '):rep(1000):rep(4000) .. 1, {} "
                             "for i = 1, 50000 do t[i] = s end ";
    for (const char* call :
         {"table.sort(t)", "math.max(table.unpack(t))", "math.min(table.unpack(t))",
          "string.char(table.unpack(t))", "('%d'):rep(#t):format(table.unpack(t))"}) {
        EXPECT_THAT(fault_of(list + call), stopped_on_line_2("runs too long")) << call;
    }
}

TEST(Sandbox, OneLibraryCallThroughAChainOfMetatablesIsStopped) {
    EXPECT_THAT(fault_of("local t = {} for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end "
                         "table.move(t, 1, 4000000, 1, {})"),
                stopped_on_line_2("steps"));
}

TEST(Sandbox, AnEndlessChainOfCallsIsStoppedHoweverItIsMade) {
    for (const char* body : {
             "local t = {} setmetatable(t, {__call = t}) t()",
             "local m = {} local t = setmetatable({}, m) m.__call = t t()",
             "local m = {__call = print} local t = setmetatable({}, m) m.__call = t pcall(t)",
             "getmetatable('').__call = '' local s = '' s()",
         }) {
        EXPECT_THAT(fault_of(body), stopped_on_line_2("runs too long")) << body;
    }
}

TEST(Sandbox, AModeThatIsAddedLaterMakesNoTableWeak) {
    EXPECT_EQ(fault_of(R"(
        local meta = {}
        local kept = setmetatable({}, meta)
        meta.__mode = 'v'
        for i = 1, 100 do kept[i] = {} end
        for _ = 1, 60 do local garbage = ('x'):rep(1000):rep(1000) end
        for i = 1, 100 do assert(kept[i], 'collected') end)"),
              "");
}

TEST(Sandbox, MetatablesWorkAsInLuaAndMayBeChangedLater) {
    EXPECT_EQ(fault_of(R"(
        local meta = {}
        local a, b = setmetatable({7}, meta), setmetatable({}, meta)
        assert(getmetatable(a) == meta and getmetatable({}) == nil and getmetatable(view) == false)
        a.x = 1
        assert(a.x == 1 and a.y == nil and #a == 1 and a ~= b and tostring(a) == 'table')
        for _, wrong in ipairs{function() return a + 1 end, function() return a < b end,
                               function() return 'x' .. a end, function() a() end} do
            assert(not pcall(wrong))
        end

        meta.__index = {y = 2}
        assert(a.y == 2)
        meta.__index = function(_, key) return key end
        function meta.__newindex(t, key, value) rawset(t, key, 2 * value) end
        b.z = 2
        assert(a.y == 'y' and b.z == 4)
        function meta.__call(self, n, m) if n == 0 then return m, self end return self(n - 1, m) end
        assert(select(2, a(1000, 1)) == a)
        function meta.__add(left) return type(left) end
        assert(a + 1 == 'table' and 1 + a == 'number' and '1' + a == 'string')
        function meta.__unm() return 'minus' end
        function meta.__concat() return 'joined' end
        function meta.__len() return 5 end
        function meta.__eq() return true end
        function meta.__lt(left) return rawequal(left, a) end
        function meta.__tostring() return 'named' end
        function meta.__pairs() return ipairs{'only'} end
        assert(-a == 'minus' and 'x' .. a == 'joined' and #a == 5 and a == b and a < b and a <= b)
        assert(('%s'):format(a) == 'named')
        for _, value in pairs(a) do assert(value == 'only') end
        local closed
        function meta.__close(self) closed = self end
        do local _ <close> = b end
        assert(rawequal(closed, b))

        setmetatable(b, nil)
        meta.__metatable = 'private'
        assert(b.y == nil and getmetatable(a) == 'private' and not pcall(setmetatable, a, {}))
        getmetatable('').__mod = string.format
        assert('%d' % 3 == '3' and ('a'):upper() == 'A' and '1' + 1 == 2 and tostring('s') == 's'))"),
              "");
    EXPECT_THAT(fault_of("local t = setmetatable({}, {}) + 1"),
                stopped_on_line_2("arithmetic on a table value"));
}

TEST(Sandbox, PassingOnHugeListsOfArgumentsForEverIsStopped) {
    EXPECT_THAT(fault_of("local function f(...) while true do math.max(...) end end "
                         "local t = {} for i = 1, 300000 do t[i] = i end f(table.unpack(t))"),
                stopped_on_line_2("runs too long"));
}

TEST(Sandbox, EatingMemoryIsStoppedAtOnceOrOverManyCalls) {
    for (const char* body : {
             "local s = 'x' while true do s = s .. s end",
             "while true do pcall(function() local s = 'x' while true do s = s .. s end end) end",
             "local s = ('x'):rep(1000):rep(1000000)",
             "kept = {kept, ('x'):rep(1000):rep(2000)}",
         }) {
        EXPECT_THAT(fault_of(body, 1, 30), stopped_on_line_2("memory")) << body;
    }
}

TEST(Sandbox, GarbageAndEarlierCallsDoNotCount) {
    EXPECT_EQ(fault_of("local s = ('x'):rep(1000):rep(4000) for _ = 1, 400000 do end", 1, 20), "");
}

TEST(Sandbox, PcallCatchesOrdinaryErrors) {
    EXPECT_EQ(fault_of("local ok, what = pcall(error, 7) assert(not ok and what == 7)\n"
                       "assert(select(3, pcall(math.modf, 1.5)) == 0.5)"),
              "");
}

TEST(Sandbox, KeysComeInOrder) {
    const auto keys_by = [](const std::string& walk) {
        return fault_of(
            "local t, seen = {'x', b = 0, a = 0, [-2] = 0, [1.5] = 0, [true] = 0}, {} for k in " +
            walk +
            " do seen[#seen + 1] = tostring(k) t[k], t.a = nil, nil end "
            "error(table.concat(seen, ' '))");
    };
    EXPECT_EQ(keys_by("pairs(t)"), "mine.lua:2: true -2 1 1.5 b");
    EXPECT_EQ(keys_by("next, t"), "mine.lua:2: true -2 1 1.5 b");
    EXPECT_THAT(fault_of("pairs({[{}] = 1})"), stopped_on_line_2("no order"));
}

TEST(Sandbox, SortIsStableAndSurvivesNonsense) {
    EXPECT_EQ(fault_of(R"(
        local t = {}
        for i = 1, 333 do t[i] = {key = math.random(5), place = i} end
        table.sort(t, function(a, b) return a.key < b.key end)
        for i = 2, 333 do
            assert(t[i - 1].key * 1000 + t[i - 1].place < t[i].key * 1000 + t[i].place)
        end
        table.sort(t, function() return math.random(2) == 1 end)
        assert(#t == 333)
        local words = {'c', 'a', 'b'}
        table.sort(words)
        assert(table.concat(words) == 'abc'))"),
              "");
}

TEST(Sandbox, RandomNumbersFollowTheSeed) {
    const std::string draw = "error(math.random() .. math.random(1000) .. math.random(-5, 5))";
    EXPECT_EQ(fault_of(draw, 7), fault_of(draw, 7));
    EXPECT_NE(fault_of(draw, 7), fault_of(draw, 8));
    EXPECT_EQ(fault_of("local seen = {} for _ = 1, 200 do seen[math.random(3, 5)] = 0 end "
                       "local all = '' for k in pairs(seen) do all = all .. k end error(all)"),
              "mine.lua:2: 345");
}

TEST(Sandbox, RandomTakesEveryFormThatTheManualGives) {
    const std::string draw = "math.randomseed() error(math.type(math.random(0)) .. math.random(0))";
    EXPECT_THAT(fault_of(draw, 7), StartsWith("mine.lua:2: integer"));
    EXPECT_EQ(fault_of(draw, 7), fault_of(draw, 7));
    EXPECT_NE(fault_of(draw, 7), fault_of(draw, 8));
    const std::string fixed = "math.randomseed(5) error(math.random(0))";
    EXPECT_EQ(fault_of(fixed, 7), fault_of(fixed, 8));
}

TEST(Sandbox, NoAddressShows) {
    EXPECT_EQ(fault_of("error(tostring({}) .. ('%s %5s %d%%p'):format(print, view, 3))"),
              "mine.lua:2: tablefunction table 3%p");
    EXPECT_THAT(fault_of("local s = ('%-9p'):format('a')"), stopped_on_line_2("'%p'"));
}

} // namespace
} // namespace cohort::game
