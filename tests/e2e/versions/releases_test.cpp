// Games of two releases that speak the same protocol.

#include <algorithm>

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/version.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

constexpr const char* kWeAreBehind = "the others run a newer version of Cohort: you must update";
constexpr const char* kTheyAreBehind =
    "the others run an older version of Cohort: they must update";

/// Has a real program of a later release: a copy of ours, with a 9 for each digit of its version.
struct Releases : testing::Test {
    void SetUp() override {
        const std::string ours{game::version()};
        std::string later = ours;
        std::ranges::replace_if(later, [](char c) { return c != '.'; }, '9');
        std::string bytes = game::read_file(cohort_program(), std::size_t{1} << 31U).value();
        const std::string stored = ours + '\0';
        for (auto at = bytes.find(stored); at != std::string::npos;
             at = bytes.find(stored, at + 1)) {
            std::ranges::copy(later, &bytes[at]);
        }
        std::filesystem::permissions(folder.write("cohort", bytes),
                                     std::filesystem::perms::owner_all);
        std::filesystem::create_directory_symlink(game::assets_folder(), folder / "data");
        ASSERT_EQ(Ran({"--version"}, newer()).output(), "Cohort " + later + "\n");
    }

    [[nodiscard]] Launch newer() const { return {.program = folder / "cohort"}; }

    ScratchFolder folder;
};

TEST_F(Releases, AJoinerIsToldWhichSideMustUpdateAndTheSeatStaysFree) {
    Game ann{hosting(2), newer()};
    Game behind{joining(ann.address(), "Bob")};
    expect_refusal(behind, 1, kWeAreBehind);

    Game amy{hosting(2, {"--seconds", "0"})};
    Game ahead{joining(amy.await_line("invite: "), "Bob"), newer()};
    expect_refusal(ahead, 1, kTheyAreBehind);
    EXPECT_EQ(Seated(amy, "Cy", {"--seconds", "0"}).report().at("seat"), 2);
}

TEST_F(Releases, ThroughAServerAJoinerIsToldTooAndPrefersAGameOfTheirOwnRelease) {
    Game server{{"serve", "--local", "--port", "0"}};
    const Arguments through{"--server", server.address()};
    const Arguments from_list = Arguments{"join", "--local", "--headless"} + through;
    Game ann{hosting(2, through), newer()};
    server.await_words("lobby 1 is listed");
    Game by_code{joining(ann.await_line("invite: "), "Bob")};
    Game by_list{from_list};
    expect_refusal(by_code, 1, kWeAreBehind);
    expect_refusal(by_list, 1, kWeAreBehind);

    Game amy{hosting(2, through)};
    server.await_words("lobby 2 is listed");
    const Game bob{from_list + Arguments{"--name", "Bob"}};
    const Game cy{from_list + Arguments{"--name", "Cy"}, newer()};
    amy.await_line("* Bob has joined");
    ann.await_line("* Cy has joined");
}

} // namespace
} // namespace cohort::test
