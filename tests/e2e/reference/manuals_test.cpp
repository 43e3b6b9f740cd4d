#include <csignal>
#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "game/support/files.hpp"
#include "game/support/places.hpp"
#include "tests/e2e/network/players.hpp"

namespace cohort::test {
namespace {

using Words = std::set<std::string>;

const char* const kFlag = "(--[a-z][a-z-]*)";

/// What the pattern's first group matches, anywhere in the text.
Words all_of(const char* pattern, const std::string& text) {
    const std::regex regex{pattern};
    Words words;
    for (std::sregex_iterator at{text.begin(), text.end(), regex}, end; at != end; ++at) {
        words.insert(at->str(1));
    }
    return words;
}

std::string printed_by(const Arguments& arguments) {
    Game game{arguments};
    EXPECT_EQ(game.wait(), 0) << game.errors();
    return game.output();
}

std::string checked_out(const char* path) {
    return game::read_file(game::assets_folder().parent_path() / path, 1 << 20).value();
}

void collect_keys(const nlohmann::json& value, Words& keys) {
    for (const auto& [key, inner] : value.items()) {
        if (value.is_object()) {
            keys.insert(key);
        }
        if (inner.is_structured() && key != "hashes") {
            collect_keys(inner, keys);
        }
    }
}

struct Manuals : testing::Test {
    Manuals() {
        const std::string help = printed_by({"--help"});
        commands = all_of("\n  ([a-z]+)  ", help);
        flags = all_of(kFlag, help);
        for (const std::string& command : commands) {
            flags.merge(all_of(kFlag, printed_by({command, "--help"})));
        }
    }

    Words commands;
    Words flags;
};

TEST_F(Manuals, EveryCommandTellsItsFlagsAndTheVersion) {
    EXPECT_EQ(commands, (Words{"play", "host", "join", "serve", "replay"}));
    EXPECT_THAT(flags, testing::IsSupersetOf({"--seed", "--star", "--spectate", "--verify"}));
    for (const std::string& command : commands) {
        EXPECT_EQ(printed_by({command, "--version"}), printed_by({"--version"}));
    }
}

TEST_F(Manuals, TheManPageHasTheCommandsAndFlagsOfTheHelpAndNoOthers) {
    const std::string page =
        std::regex_replace(checked_out("packaging/linux/cohort.6"), std::regex{R"(\\-)"}, "-");

    EXPECT_EQ(all_of(R"(\n\\fBcohort ([a-z]+))", page), commands);
    EXPECT_EQ(all_of(kFlag, page), flags);
}

TEST_F(Manuals, TheCommandLinePageHasThemTooAndNoOthers) {
    const std::string page = checked_out("docs/command-line.md");

    EXPECT_EQ(all_of("\n    cohort ([a-z]+)", page), commands);
    EXPECT_EQ(all_of(kFlag, page), flags);
}

TEST(ReportFields, AreAllOnTheCommandLinePage) {
    Game ann{hosting(2, {"--star"})};
    Seated bob{ann, "Bob", {"--seconds", "1"}};
    ann.await_line("Bob left");
    ann.signal(SIGTERM);
    Words fields;
    collect_keys(ann.report(), fields);
    collect_keys(bob.report(), fields);

    EXPECT_THAT(fields, testing::IsSupersetOf({"walked", "reason", "route", "cushion_ms"}));
    const Words named = all_of(R"(`(?:net\.)?([a-z_0-9]+)`)", checked_out("docs/command-line.md"));
    fields.erase("net");
    for (const std::string& field : fields) {
        EXPECT_TRUE(named.contains(field)) << field;
    }
}

} // namespace
} // namespace cohort::test
