#pragma once

#include <list>

#include <gtest/gtest.h>

#include "tests/e2e/support/game.hpp"

namespace cohort::test {

/// Two homes behind routers and a public server, as internet.sh describes them. Each is private to
/// its test, and goes with it even if the test is killed. Declare it before the games on it.
class Internet {
public:
    enum class Router : std::uint8_t { Cone, Symmetric };

    /// The address of the host "server".
    static constexpr const char* kServer = "11.0.0.1";

    /// Why this machine cannot build one. Empty if it can.
    [[nodiscard]] static std::string obstacle();
    [[nodiscard]] static bool has_miniupnpd();

    explicit Internet(Router a = Router::Cone, Router b = Router::Cone);

    /// Starts a game on "a1", "a2", "b1", "b2" or "server".
    [[nodiscard]] Launch on(const std::string& host,
                            Home home = std::make_shared<ScratchFolder>()) const;
    /// Runs a command of the script, such as {"loss", "b", "30"}, and returns its output.
    std::string order(const Arguments& words) const;
    /// Starts a real miniupnpd in the router of home "a" or "b".
    void start_upnp(const std::string& home);

private:
    Process holder_;
    Arguments script_; ///< The command that runs it in this network.
    std::list<Process> gateways_;
};

/// A fixture for tests that build an `Internet`. It skips them where that cannot be done.
struct NeedsInternet : testing::Test {
    void SetUp() override;
};

} // namespace cohort::test
