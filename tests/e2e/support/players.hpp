#pragma once

#include <gmock/gmock.h>

#include "tests/e2e/support/game.hpp"

// Real games that talk over loopback, each with no window.

namespace cohort::test {

inline Arguments hosting(int players, const Arguments& more = {}) {
    return Arguments{"host", "--local",   "--headless",           "--port", "0", "--name",
                     "Ann",  "--players", std::to_string(players)} +
           more;
}

inline Arguments joining(const std::string& target, const std::string& name,
                         const Arguments& more = {}) {
    return Arguments{"join", target, "--local", "--headless", "--name", name} + more;
}

/// A guest that has its seat by the time that it is made, so that seats go in the test's order.
struct Seated : Game {
    Seated(Game& host, const std::string& name, const Arguments& more = {},
           const Launch& launch = {})
        : Game{joining(host.address(), name, more), launch} {
        host.await_line("* " + name + " has joined");
    }
};

/// Waits until the clock of the match at `address` reads `second` or more, by watching it, and
/// returns the spectator's report.
inline nlohmann::json watch_until(const std::string& address, int second) {
    Ran spectator{joining(address, "Eye", {"--spectate", "--seconds", std::to_string(second)})};
    return spectator.report();
}

/// Waits for the match to go on for two more seconds of game time. Returns the second reached.
inline int watch_play_on(const std::string& address) {
    const int second = watch_until(address, 1).at("seconds").get<int>() + 2;
    EXPECT_GE(watch_until(address, second).at("seconds"), second);
    return second;
}

/// The seats in one of a report's lists, each with its reason if it has one: "3 silent".
inline std::vector<std::string> seats_in(const nlohmann::json& report, const char* list) {
    std::vector<std::string> seats;
    for (const nlohmann::json& entry : report.at("net").at(list)) {
        const std::string reason = entry.value("reason", "");
        seats.push_back(entry.at("seat").dump() + (reason.empty() ? "" : " " + reason));
    }
    return seats;
}

} // namespace cohort::test
