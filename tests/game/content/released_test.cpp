// What people's own files rely on, as listed in released/.

#include <gmock/gmock.h>

#include "engine/serial/hasher.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/content/rules/readers.hpp"
#include "game/content/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

std::string released(std::string_view file) {
    return read_file(assets_folder() / "../tests/game/content/released" / file, kMaxDataFileBytes)
        .value();
}

/// The file loads, and without any one of its keys it is refused or means something else.
void expect_every_key_to_count(const std::string& text, const auto& load) {
    const auto whole = load(text);
    ASSERT_TRUE(whole) << whole.error().message;
    int keys = 0;
    for (std::size_t at = text.find(" = "); at != std::string::npos; ++keys) {
        const std::size_t begin = text.rfind('\n', at) + 1;
        const std::size_t end = text.find('\n', at);
        const auto without = load(text.substr(0, begin) + text.substr(end));
        EXPECT_TRUE(!without ||
                    engine::serial::hash_of(*without) != engine::serial::hash_of(*whole))
            << "ignored: " << text.substr(begin, end - begin);
        at = text.find(" = ", end);
    }
    EXPECT_GT(keys, 25);
}

TEST(Released, EveryKeyOfTheRulesIsStillRead) {
    expect_every_key_to_count(released("rules.toml"), [](const std::string& text) {
        return parse_toml(text, "rules.toml").and_then([](const TomlValue& file) {
            return catch_content_error([&] { return read_rules(file); });
        });
    });
}

TEST(Released, EveryKeyOfAScenarioIsStillRead) {
    expect_every_key_to_count(released("scenario.toml"), [](const std::string& text) {
        return parse_scenario(text, *engine::shipped_rules());
    });
}

TEST(Released, EveryWordOfAScenarioKeepsItsMeaning) {
    const auto with = [](const std::string& line) {
        return parse_scenario("size = [4, 4]\ntime_limit = 9\n"
                              "units = { seat = 1, kind = 'ram', at = [0, 0], group = 'a' }\n" +
                                  line,
                              *engine::shipped_rules())
            .value();
    };
    using engine::Reveal;
    using engine::Victory;
    using Verb = engine::ScenarioOrder::Verb;
    for (const auto& [word, victory] : {std::pair{std::string{"none"}, Victory::None},
                                        {"conquest", Victory::Conquest},
                                        {"wonder", Victory::Wonder},
                                        {"regicide", Victory::Regicide},
                                        {"score", Victory::Score}}) {
        EXPECT_EQ(with("victory = '" + word + "'").victory, victory);
    }
    for (const auto& [word, reveal] : {std::pair{std::string{"normal"}, Reveal::Normal},
                                       {"explored", Reveal::Explored},
                                       {"all", Reveal::All}}) {
        EXPECT_EQ(with("reveal = '" + word + "'").reveal, reveal);
    }
    for (const auto& [word, verb] : {std::pair{std::string{"move"}, Verb::Move},
                                     {"attack_move", Verb::AttackMove},
                                     {"gather", Verb::Gather},
                                     {"stop", Verb::Stop},
                                     {"patrol", Verb::Patrol}}) {
        EXPECT_EQ(
            with("orders = { group = 'a', to = [1, 1], order = '" + word + "' }").orders.at(0).verb,
            verb);
    }
}

TEST(Released, TheShippedRulesKeepTheirIds) {
    TomlValue shipped;
    for (const auto& file : std::filesystem::directory_iterator{assets_folder() / "rules"}) {
        lay_over(shipped, load_toml(file.path()).value());
    }
    const TomlValue promised = parse_toml(released("ids.toml"), "ids.toml").value();
    ASSERT_EQ(promised.items.size(), 9U);
    for (const TomlValue& section : promised.items) {
        ASSERT_NE(shipped.find(section.key), nullptr) << section.key;
        for (const TomlValue& id : section.items) {
            EXPECT_NE(shipped.find(section.key)->find(id.text), nullptr) << id.text;
        }
    }
}

} // namespace
} // namespace cohort::game
