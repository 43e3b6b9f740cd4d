#pragma once

#include <memory>

#include <nlohmann/json.hpp>

#include "tests/e2e/support/process.hpp"

namespace cohort::test {

/// The `cohort` that was built with these tests.
[[nodiscard]] std::string cohort_program();

/// One player's home folder, which outlives the games that they start.
using Home = std::shared_ptr<ScratchFolder>;

/// How a `Game` is started.
struct Launch {
    Home home = std::make_shared<ScratchFolder>();
    Environment environment;
    /// Goes before the program's name, to run it on a host of a test network.
    Arguments prefix;
    std::string program = cohort_program();
};

/// A real `cohort` process with no display, which writes a report if it plays a match.
class Game : public Process {
public:
    explicit Game(const Arguments& arguments, const Launch& launch = {});

    [[nodiscard]] const Home& home() const { return home_; }
    /// Waits for the game to end, and reads its report.
    [[nodiscard]] nlohmann::json report();
    /// The file in which it records its match of its own accord. Empty until the match has begun.
    [[nodiscard]] std::filesystem::path match_file() const;
    /// Where a host listens, as `join` takes it.
    [[nodiscard]] std::string address() { return "127.0.0.1:" + await_line("port: "); }

private:
    Home home_;
};

/// A game that has ended by the time that it is made. Fails the test unless its status is 0.
struct Ran : Game {
    explicit Ran(const Arguments& arguments, const Launch& launch = {});
};

/// The game ends with this status, and says why in one line that holds `cause`.
void expect_refusal(Game& game, int status, const std::string& cause);

/// How many whole seconds both reports have a hash for. Fails the test if any of them differ.
int expect_same_hashes(const nlohmann::json& one, const nlohmann::json& other);

[[nodiscard]] Arguments operator+(Arguments first, const Arguments& second);

} // namespace cohort::test
