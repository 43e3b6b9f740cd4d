#include <csignal>

#include "tests/e2e/internet/homes.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;

/// Both homes' routers would open a port, and count the searches for them that they hear.
class AskingTheRouter : public NeedsInternet {
protected:
    void SetUp() override {
        NeedsInternet::SetUp();
        if (IsSkipped() || !Internet::has_miniupnpd()) {
            GTEST_SKIP() << "Skipped: it needs network namespaces and miniupnpd";
        }
        internet.emplace();
        for (const char* home : {"a", "b"}) {
            internet->start_upnp(home);
            internet->order({"run", std::string{"r"} + home, "nft",
                             "add set inet router askers { type ipv4_addr; flags dynamic; }; "
                             "add rule inet router input udp dport 1900 add @askers { ip saddr }"});
        }
    }

    /// Whether the host at this address has searched for its router at all.
    [[nodiscard]] bool has_asked(const std::string& home, const std::string& address) const {
        return internet->order({"run", "r" + home, "nft", "list set inet router askers"})
                   .find(address) != std::string::npos;
    }

    [[nodiscard]] bool opens_for(const std::string& home, const std::string& address) const {
        return eventually(
            [&] { return internet->order({"mappings", home}).find(address) != std::string::npos; });
    }

    /// Crashes the game once it is in the match, and starts it again from the same folder.
    [[nodiscard]] Launch after_crash(Game& game, const std::string& host) const {
        game.await_line("Entering the match");
        game.signal(SIGKILL);
        game.wait();
        return internet->on(host, game.home());
    }

    std::optional<Internet> internet;
};

TEST_F(AskingTheRouter, OnlyTheGuestWhoseHostIsOffItsLanAsksAndSoAgainAfterACrash) {
    Game ann{host_for(3), internet->on("a1")};
    const std::string code = ann.await_line("invite: ");
    Game amy{join_as("Amy", {code}), internet->on("a2")};
    ann.await_line("* Amy has joined");
    Game bob{join_as("Bob", {code}), internet->on("b1")};
    EXPECT_TRUE(opens_for("b", "192.168.2.11"));

    Game amy_again{join_as("Amy"), after_crash(amy, "a2")};
    amy_again.await_line("You are back");
    Game bob_again{join_as("Bob", {"--port", "40000"}), after_crash(bob, "b1")};
    EXPECT_TRUE(opens_for("b", "192.168.2.11:40000"));
    EXPECT_TRUE(has_asked("a", "192.168.1.11"));
    EXPECT_FALSE(has_asked("a", "192.168.1.12"));
}

TEST_F(AskingTheRouter, AHostThatComesBackAsksAgain) {
    Game ann{host_for(2), internet->on("a1")};
    Game amy{join_as("Amy", {ann.await_line("invite: ")}), internet->on("a2")};
    amy.await_line("Entering the match");
    Game again{join_as("Ann", {"--port", "40000"}), after_crash(ann, "a1")};
    EXPECT_TRUE(opens_for("a", "192.168.1.11:40000"));
}

TEST_F(AskingTheRouter, NeitherAHostWithNoUpnpNorAGuestOnItsMachineAsks) {
    Game ann{host_for(2, Arguments{"--no-upnp"} + until_second(2)), internet->on("a1")};
    EXPECT_THAT(ann.await_line("* Only friends on your network"), HasSubstr("UPnP is off"));
    Game amy{join_as("Amy", Arguments{"192.168.1.11"} + until_second(2)), internet->on("a1")};

    EXPECT_EQ(expect_same_hashes(ann.report(), amy.report()), 2);
    EXPECT_FALSE(has_asked("a", "192.168.1.11"));
}

TEST_F(AskingTheRouter, NeitherADistantGuestWithNoUpnpNorOneWhoFindsNobodyAsks) {
    Game seeker{join_as("Bea", {std::string{Internet::kServer} + ":9"}), internet->on("b2")};
    Game ann{host_for(2, until_second(2)), internet->on("a1")};
    Game bob{join_as("Bob", Arguments{ann.await_line("invite: "), "--no-upnp"} + until_second(2)),
             internet->on("b1")};

    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 2);
    EXPECT_FALSE(has_asked("b", "192.168.2.11"));
    EXPECT_FALSE(has_asked("b", "192.168.2.12"));
}

} // namespace
} // namespace cohort::test
