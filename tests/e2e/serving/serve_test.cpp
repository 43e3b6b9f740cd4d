#include <csignal>
#include <filesystem>
#include <random>

#include "tests/e2e/support/datagram.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct Server : Game {
    explicit Server(const Arguments& more = {}, const std::string& port = "0")
        : Game{Arguments{"serve", "--local", "--port", port} + more} {}

    /// Returns its whole log.
    std::string stop() {
        signal(SIGTERM);
        EXPECT_EQ(wait(), 0);
        EXPECT_EQ(errors(), "");
        return output();
    }
};

/// Sends noise to a port of this machine, each datagram with another first byte.
void send_junk(const std::string& port) {
    std::mt19937 noise{1};
    for (int first = 0; first < 256; ++first) {
        std::vector<std::uint8_t> bytes(1 + noise() % 2000, noise());
        bytes[0] = first;
        send_to_port(port, bytes);
    }
}

TEST(Serve, NeedsNoSetUpLeavesNoFilesAndStopsCleanly) {
    Server server;
    server.await_words("is serving on UDP " + server.address());

    EXPECT_THAT(server.stop(), HasSubstr(" stopped: clients=0 lobbies=0 matches=0 "));
    EXPECT_FALSE(std::filesystem::exists(*server.home() / "config"));
    EXPECT_FALSE(std::filesystem::exists(*server.home() / "data"));
}

TEST(Serve, ATakenPortAndABadFlagAreEachSaidPlainly) {
    Server server;
    const std::string port = server.await_line("port: ");
    Server second{{}, port};
    Server greedy{{"--max-memory", "lots"}};

    expect_refusal(second, 1, "port " + port + " is in use");
    expect_refusal(greedy, 2, "--max-memory");
}

TEST(Serve, AMatchFoundInTheListRunsOnTheServerThroughJunkAndItsHostsExit) {
    Server server;
    const Arguments through{"--server", server.address(), "--bot", "easy", "--speed", "400"};
    const Arguments guest{"join",      "--local", "--headless", "--server", server.address(),
                          "--seconds", "12",      "--bot",      "easy"};
    Game ann{hosting(3, through + Arguments{"--on-server", "--seconds", "4"})};
    Game bob{guest + Arguments{"--name", "Bob"}};
    Game cat{guest + Arguments{"--name", "Cat"}};
    server.await_words("lobby 1 started a match on the server; players: 3");
    send_junk(server.await_line("port: "));

    EXPECT_EQ(ann.wait(), 0) << ann.errors();
    EXPECT_EQ(bob.wait(), 0) << bob.errors();
    EXPECT_EQ(expect_same_hashes(bob.report(), cat.report()), 12);
    EXPECT_THAT(seats_in(bob.report(), "kicked"), testing::Contains("1 left"));
    EXPECT_EQ(bob.report().at("net").at("star").at("hub"), 0);
    server.await_words("lobby 1 closed");
    const std::string log = server.stop();
    EXPECT_THAT(log, HasSubstr("lobby 1 is listed as: Ann"));
    EXPECT_THAT(log, ContainsRegex("to_matches=[1-9][0-9]* junk=[1-9]"));
}

TEST(Serve, ItsPlayersPlayOnWhenItIsStoppedUnderThem) {
    Server server;
    const Arguments run{"--bot", "easy", "--seconds", "16"};
    Game ann{
        hosting(2, run + Arguments{"--server", server.address(), "--on-server", "--speed", "400"})};
    Game bob{joining(ann.await_line("invite: "), "Bob", run)};
    server.await_words("started a match on the server");
    watch_until(ann.await_line("invite: "), 1);
    server.stop();

    EXPECT_EQ(ann.wait(), 0) << ann.errors();
    EXPECT_EQ(bob.wait(), 0) << bob.errors();
    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 16);
}

TEST(Serve, ALobbyIsListedAgainAfterARestart) {
    Server first;
    Game ann{hosting(2, {"--server", first.address(), "--seconds", "1"})};
    first.await_words("is listed as: Ann");
    first.signal(SIGKILL);
    first.wait();

    Server second{{}, first.await_line("port: ")};
    Game bob{{"join", "--local", "--headless", "--server", second.address(), "--seconds", "1"}};
    EXPECT_EQ(bob.wait(), 0) << bob.errors();
    EXPECT_THAT(second.stop(), HasSubstr("opened by " + ann.address()));
}

TEST(Serve, ALobbyBeyondTheLimitIsRefused) {
    Server server{{"--max-lobbies", "1"}};
    Game ann{hosting(2, {"--server", server.address()})};
    server.await_words("is listed as: Ann");
    Game bob{hosting(2, {"--server", server.address()})};

    server.await_words("a lobby: the server is full");
    EXPECT_THAT(server.stop(), HasSubstr(" lobbies=1 "));
}

} // namespace
} // namespace cohort::test
