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
};

/// A real `cohort` process with no display, which writes a report if it plays a match.
class Game : public Process {
public:
    explicit Game(const Arguments& arguments, const Launch& launch = {});

    [[nodiscard]] const Home& home() const { return home_; }
    /// Waits for the game to end, and reads its report.
    [[nodiscard]] nlohmann::json report();
    /// Where a host listens, as `join` takes it.
    [[nodiscard]] std::string address() { return "127.0.0.1:" + await_line("port: "); }

private:
    Home home_;
};

/// How many whole seconds both reports have a hash for. Fails the test if any of them differ.
int expect_same_hashes(const nlohmann::json& one, const nlohmann::json& other);

[[nodiscard]] Arguments operator+(Arguments first, const Arguments& second);

} // namespace cohort::test
