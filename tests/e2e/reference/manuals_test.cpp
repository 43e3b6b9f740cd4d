#include <cctype>
#include <csignal>
#include <filesystem>
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "tests/e2e/support/players.hpp"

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
    return Ran{arguments}.output();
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

/// Whether an end-to-end test outside this file has the word in quotes.
bool is_tested(const std::string& word) {
    static const std::string sources = [] {
        std::string all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{
                 game::assets_folder().parent_path() / "tests/e2e"}) {
            const std::string name = entry.path().filename();
            if (name.ends_with("_test.cpp") && name != "manuals_test.cpp") {
                all += game::read_file(entry.path(), 1 << 20).value();
            }
        }
        return all;
    }();
    return sources.find('"' + word + '"') != std::string::npos;
}

/// What a Markdown page links to and what it can be linked by, apart from its fenced code.
struct PageLinks {
    /// The targets of its links and pictures.
    Words targets;
    /// Its headings, as GitHub spells them after a `#`.
    Words anchors;
};

std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const char letter : heading) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == ' ') {
            anchor += '-';
        } else if (byte >= 0x80 || letter == '-' || letter == '_') {
            anchor += letter;
        } else if (std::isalnum(byte) != 0) {
            anchor += static_cast<char>(std::tolower(byte));
        }
    }
    return anchor;
}

PageLinks links_of(const std::filesystem::path& page) {
    PageLinks links;
    std::istringstream lines{game::read_file(page, 1 << 20).value()};
    std::string prose;
    bool fenced = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.find("```") != std::string::npos) {
            fenced = !fenced;
        } else if (!fenced) {
            prose += line + '\n';
            if (line.starts_with('#')) {
                links.anchors.insert(anchor_of(line.substr(line.find(' ') + 1)));
            }
        }
    }
    links.targets = all_of(R"re(\]\(([^) ]+)\))re", prose);
    return links;
}

/// Whether a relative link on the page names a file that exists, and a heading that it has.
bool leads_somewhere(const std::filesystem::path& page, const std::string& target) {
    const std::size_t hash = target.find('#');
    const std::filesystem::path file =
        hash == 0 ? page : page.parent_path() / target.substr(0, hash);
    return std::filesystem::exists(file) &&
           (hash == std::string::npos || links_of(file).anchors.contains(target.substr(hash + 1)));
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
    const std::string version = printed_by({"--version"});
    EXPECT_THAT(version, testing::MatchesRegex("Cohort [0-9.]+\n"));
    for (const std::string& command : commands) {
        EXPECT_EQ(printed_by({command, "--version"}), version);
        EXPECT_THAT(printed_by({command, "-h"}), testing::HasSubstr("--local"));
    }
}

TEST_F(Manuals, TheManPageHasTheCommandsAndFlagsOfTheHelpAndNoOthers) {
    const std::string page =
        std::regex_replace(checked_out("packaging/linux/cohort.6"), std::regex{R"(\\-)"}, "-");

    EXPECT_EQ(all_of(R"(\n\\fBcohort ([a-z]+))", page), commands);
    EXPECT_EQ(all_of(kFlag, page), flags);
}

TEST_F(Manuals, TheCommandLinePageHasThemTooAndNoOthers) {
    const std::string page = checked_out("docs/player/command-line.md");

    EXPECT_EQ(all_of("\n    cohort ([a-z]+)", page), commands);
    EXPECT_EQ(all_of(kFlag, page), flags);
}

// `--help` and `--version` are tested above.
TEST_F(Manuals, EveryCommandAndFlagIsInAnEndToEndTest) {
    EXPECT_THAT(commands, testing::Each(testing::Truly(is_tested)));
    for (const std::string& flag : flags) {
        EXPECT_TRUE(flag == "--help" || flag == "--version" || is_tested(flag)) << flag;
    }
}

TEST(ManualLinks, EveryRelativeLinkAnchorAndPictureLeadsSomewhere) {
    const std::filesystem::path checkout = game::assets_folder().parent_path();
    const std::filesystem::path readme = checkout / "README.md";
    ASSERT_THAT(links_of(readme).targets, testing::Contains("docs/README.md#the-players-guide"));
    ASSERT_FALSE(leads_somewhere(readme, "docs/no-such-page.md"));
    ASSERT_FALSE(leads_somewhere(readme, "docs/README.md#no-such-heading"));

    std::vector<std::filesystem::path> pages{readme};
    for (const auto& entry : std::filesystem::recursive_directory_iterator{checkout / "docs"}) {
        if (entry.path().extension() == ".md") {
            pages.push_back(entry.path());
        }
    }
    for (const std::filesystem::path& page : pages) {
        SCOPED_TRACE(testing::PrintToString(page));
        const PageLinks links = links_of(page);
        for (const std::string& target : links.targets) {
            EXPECT_TRUE(target.starts_with("https://") || leads_somewhere(page, target)) << target;
        }
    }
}

TEST(ReportFields, AreAllOnTheCommandLinePageAndInAnEndToEndTest) {
    Game ann{hosting(2, {"--star"})};
    Seated bob{ann, "Bob", {"--seconds", "1"}};
    ann.await_line("Bob left");
    ann.signal(SIGTERM);
    Words fields;
    collect_keys(ann.report(), fields);
    collect_keys(bob.report(), fields);

    EXPECT_THAT(fields, testing::IsSupersetOf({"walked", "reason", "route", "cushion_ms"}));
    const Words named =
        all_of(R"(`(?:net\.)?([a-z_0-9]+)`)", checked_out("docs/player/command-line.md"));
    fields.erase("net");
    for (const std::string& field : fields) {
        EXPECT_TRUE(named.contains(field)) << field;
        EXPECT_TRUE(is_tested(field)) << field;
    }
}

} // namespace
} // namespace cohort::test
