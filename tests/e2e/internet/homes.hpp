#pragma once

#include "tests/e2e/support/internet.hpp"
#include "tests/e2e/support/players.hpp"

// Real games on the hosts of a test network, each with no window.

namespace cohort::test {

inline const Arguments kOnServer{"--server", Internet::kServer};

inline Arguments host_for(int players, const Arguments& more = {}) {
    return Arguments{"host",   "--headless", "--size",    "small",
                     "--name", "Ann",        "--players", std::to_string(players)} +
           more;
}

inline Arguments join_as(const std::string& name, const Arguments& more = {}) {
    return Arguments{"join", "--headless", "--name", name} + more;
}

inline Arguments until_second(int second) {
    return {"--seconds", std::to_string(second)};
}

/// A report's routes, by seat: "2 direct".
inline std::vector<std::string> routes_in(const nlohmann::json& report) {
    std::vector<std::string> routes;
    for (const nlohmann::json& peer : report.at("net").at("peers")) {
        routes.push_back(peer.at("seat").dump() + " " + peer.at("route").get<std::string>());
    }
    return routes;
}

/// A `cohort serve` that listens by the time that it is made.
struct Server : Game {
    explicit Server(const Internet& internet) : Game{{"serve"}, internet.on("server")} {
        await_line("port: ");
    }
};

} // namespace cohort::test
