#include "tests/e2e/support/game.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"

namespace cohort::test {
namespace {

constexpr std::string_view kReportName = "report.json";

Arguments command_for(const Arguments& arguments, const Launch& launch) {
    Arguments command = launch.prefix + Arguments{launch.program} + arguments;
    const bool plays = !arguments.empty() && (arguments[0] == "play" || arguments[0] == "host" ||
                                              arguments[0] == "join" || arguments[0] == "replay");
    if (plays && std::ranges::find(arguments, "--report") == arguments.end()) {
        command = command + Arguments{"--report", *launch.home / kReportName};
    }
    return command;
}

Environment environment_for(const Launch& launch) {
    Environment environment = launch.environment;
    environment.insert({{"XDG_CONFIG_HOME", *launch.home / "config"},
                        {"XDG_DATA_HOME", *launch.home / "data"},
                        {"LANGUAGE", "en"},
                        {"SDL_AUDIODRIVER", "dummy"},
                        {"DISPLAY", ""},
                        {"WAYLAND_DISPLAY", ""},
                        {"SDL_VIDEODRIVER", ""}});
    return environment;
}

} // namespace

std::string cohort_program() {
    return game::program_folder().parent_path() / "cohort";
}

Game::Game(const Arguments& arguments, const Launch& launch)
    : Process{command_for(arguments, launch), environment_for(launch)}, home_{launch.home} {}

nlohmann::json Game::report() {
    wait();
    const std::string text = home_->read(kReportName);
    if (text.empty()) {
        throw std::runtime_error{"the game left no report; it said:\n" + output() + errors()};
    }
    return nlohmann::json::parse(text);
}

std::filesystem::path Game::match_file() const {
    std::error_code no_folder;
    const std::filesystem::directory_iterator first{*home_ / "data/cohort/matches", no_folder};
    return first == std::filesystem::directory_iterator{} ? std::filesystem::path{} : first->path();
}

Ran::Ran(const Arguments& arguments, const Launch& launch) : Game{arguments, launch} {
    EXPECT_EQ(wait(), 0) << errors();
}

void expect_refusal(Game& game, int status, const std::string& cause) {
    EXPECT_EQ(game.wait(), status) << cause;
    EXPECT_THAT(game.errors(), testing::MatchesRegex("cohort: [^\n]*\n"));
    EXPECT_THAT(game.errors(), testing::HasSubstr(cause));
}

int expect_same_hashes(const nlohmann::json& one, const nlohmann::json& other) {
    int shared = 0;
    for (const auto& [second, hash] : one.at("hashes").items()) {
        if (other.at("hashes").contains(second)) {
            EXPECT_EQ(hash, other.at("hashes").at(second)) << "at second " << second;
            ++shared;
        }
    }
    return shared;
}

Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace cohort::test
