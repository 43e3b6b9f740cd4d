#include "game/ui/screens/screen_stack.hpp"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

namespace cohort::game {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using CallLog = std::vector<std::string>;

/// Logs the calls that it gets, and answers as the test has set.
struct FakeScreen final : Screen {
    FakeScreen(std::string own_name, CallLog& into) : name{std::move(own_name)}, log{into} {}
    ~FakeScreen() override { note("destroyed"); }

    Transition start() override {
        note("starts");
        return std::move(on_start);
    }
    Transition frame() override { return Transition::stay(); }
    Transition resume() override {
        note("resumes");
        return Transition::stay();
    }
    bool close() override {
        note("closes");
        return delays-- <= 0;
    }
    void note(const char* call) const { log.push_back(name + " " + call); }

    std::string name;
    CallLog& log;
    Transition on_start;
    int delays = 0; ///< How often it asks for more time to close.
};

class Screens : public testing::Test {
protected:
    [[nodiscard]] std::unique_ptr<FakeScreen> make(const char* name) {
        return std::make_unique<FakeScreen>(name, log);
    }
    /// Puts a screen on top, and forgets the calls that this took.
    FakeScreen& open(const char* name) {
        stack.request(Transition::push(make(name)));
        auto& screen = dynamic_cast<FakeScreen&>(*stack.settle());
        log.clear();
        return screen;
    }

    CallLog log;
    ScreenStack stack;
};

TEST_F(Screens, GoingBackResumesTheOneBelowButOnlyBetweenFrames) {
    const Screen& menu = open("menu");
    open("settings");
    stack.request(Transition::pop());
    EXPECT_THAT(log, IsEmpty());

    EXPECT_EQ(stack.settle(), &menu);
    EXPECT_EQ(stack.settle(), &menu);
    EXPECT_THAT(log, ElementsAre("settings closes", "settings destroyed", "menu resumes"));
}

TEST_F(Screens, ARematchStartsOnlyOnceTheLastMatchHasSaidGoodbye) {
    open("menu");
    open("match").delays = 1;
    stack.request(Transition::replace(make("rematch")));
    EXPECT_EQ(stack.settle(), nullptr);
    EXPECT_FALSE(stack.empty());

    EXPECT_NE(stack.settle(), nullptr);
    EXPECT_THAT(log,
                ElementsAre("match closes", "match closes", "match destroyed", "rematch starts"));
}

TEST_F(Screens, OneUnderAMessageStartsOnceThatIsReadAndMayLeaveWithoutAFrame) {
    auto lobby = make("lobby");
    lobby->on_start = Transition::pop();
    stack.push(std::move(lobby));
    stack.push(make("message"));
    EXPECT_NE(stack.settle(), nullptr);
    stack.request(Transition::pop());

    EXPECT_EQ(stack.settle(), nullptr);
    EXPECT_TRUE(stack.empty());
    EXPECT_THAT(log, ElementsAre("message starts", "message closes", "message destroyed",
                                 "lobby starts", "lobby closes", "lobby destroyed"));
}

TEST_F(Screens, QuittingClosesAllFromTheTopAndOpensNothing) {
    open("menu");
    open("match").delays = 1;
    stack.request(Transition::replace(make("rematch")));
    stack.close_all();
    EXPECT_EQ(stack.settle(), nullptr);
    EXPECT_EQ(stack.settle(), nullptr);

    EXPECT_TRUE(stack.empty());
    EXPECT_THAT(log, ElementsAre("rematch destroyed", "match closes", "match closes",
                                 "match destroyed", "menu closes", "menu destroyed"));
}

} // namespace
} // namespace cohort::game
