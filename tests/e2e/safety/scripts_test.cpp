// Whose Lua runs here.

#include <filesystem>

#include "game/base/files/folders.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kTalker = "print('it runs') function think() end";
constexpr const char* kStandIn = "someone else's script, talker.lua, so normal plays";

/// Ann's match against her script, as a file.
struct AnnsSave {
    explicit AnnsSave(const std::string& source = kTalker)
        : ann{{"play", "--headless", "--seconds", "1", "--ai",
               folder.write("talker.lua", source)}} {}

    [[nodiscard]] Arguments loading(const Arguments& more = {}) const {
        return Arguments{"play", "--headless", "--seconds", "10", "--load", ann.match_file()} +
               more;
    }

    ScratchFolder folder;
    Ran ann;
};

int commands_of_seat(Game& game, int seat) {
    return game.report().at("players").at(seat - 1).at("commands");
}

TEST(Scripts, ALoadedFilesRunsOnlyForItsOwnerOrWithConsent) {
    const AnnsSave save;
    const Home bob = std::make_shared<ScratchFolder>();
    const Ran trusting{save.loading({"--trust-scripts"}), {.home = bob}};
    EXPECT_EQ(trusting.errors(), "talker.lua: it runs\n");

    Ran wary{save.loading(), {.home = bob}};
    EXPECT_THAT(wary.errors(), AllOf(HasSubstr(kStandIn), Not(HasSubstr("it runs"))));
    EXPECT_GT(commands_of_seat(wary, 2), 0);

    std::filesystem::remove(save.folder / "talker.lua");
    EXPECT_EQ(Ran(save.loading(), {.home = save.ann.home()}).errors(), "talker.lua: it runs\n");
}

TEST(Scripts, OneOfTheSameNameAsOnesOwnIsNotEvenCompiled) {
    const AnnsSave own;
    const AnnsSave other{"this is not Lua"};
    EXPECT_THAT(Ran(other.loading(), {.home = own.ann.home()}).errors(),
                AllOf(HasSubstr(kStandIn), Not(HasSubstr("talker.lua:1"))));
}

TEST(Scripts, TakingOverAReplayAndHostingAFileAskTheSame) {
    const AnnsSave save;
    const std::string file = save.ann.match_file();
    for (const Arguments& command :
         {Arguments{"replay", file, "--headless", "--seat", "1", "--seconds", "3"},
          hosting(1, {"--load", file, "--seconds", "3", "--speed", "400"})}) {
        EXPECT_THAT(Ran{command}.errors(), AllOf(HasSubstr(kStandIn), Not(HasSubstr("it runs"))));
        EXPECT_EQ(Ran{command + Arguments{"--trust-scripts"}}.errors(), "talker.lua: it runs\n");
    }
}

TEST(Scripts, AShippedExampleNeedsNoConsent) {
    const Ran ann{{"play", "--headless", "--seconds", "1", "--ai",
                   game::assets_folder() / "ai/examples/spearmen.lua"}};
    EXPECT_EQ(Ran({"play", "--headless", "--seconds", "3", "--load", ann.match_file()}).errors(),
              "");
}

TEST(Scripts, AHostsRunsOnAGuestOnlyWithConsent) {
    const ScratchFolder folder;
    for (const bool trusting : {false, true}) {
        Game ann{hosting(
            2, {"--ai", folder.write("talker.lua", kTalker), "--seconds", "1", "--speed", "400"})};
        const Arguments until{"--seconds", "20"};
        Seated bob{ann, "Bob", trusting ? until + Arguments{"--trust-scripts"} : until};
        EXPECT_EQ(bob.wait(), 0);
        EXPECT_THAT(bob.errors(), HasSubstr(trusting ? "it runs" : kStandIn));
        EXPECT_THAT(bob.errors(), Not(HasSubstr(trusting ? kStandIn : "it runs")));
    }
}

} // namespace
} // namespace cohort::test
