#include <csignal>
#include <thread>

#include "tests/e2e/support/datagram.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;

/// So many bytes, of which only the first means anything.
std::vector<std::uint8_t> led_by(std::uint8_t first, std::size_t bytes) {
    std::vector<std::uint8_t> datagram(bytes);
    datagram.at(0) = first;
    return datagram;
}

TEST(NetReport, CountsEachKindOfDatagramThatWasDropped) {
    constexpr std::uint8_t kNobodys = 0xff;
    constexpr std::uint8_t kReply = 0x11;
    constexpr std::uint8_t kSealed = 0x12;
    Game ann{hosting(2, {"--speed", "400"})};
    Seated bob{ann, "Bob"};
    watch_until(ann.address(), 1);
    // More of each than a match's own stragglers could be taken for.
    constexpr int kEach = 20;
    for (int count = 0; count < kEach; ++count) {
        for (const auto& datagram : {led_by(kNobodys, 40), led_by(kReply, 40), led_by(kSealed, 40),
                                     led_by(kSealed, 1500)}) {
            send_to_port(ann.await_line("port: "), datagram);
        }
    }
    watch_until(ann.address(), 1);
    ann.signal(SIGTERM);

    const json dropped = ann.report().at("net").at("dropped");
    EXPECT_EQ(dropped.at("oversized"), kEach);
    for (const char* kind : {"malformed", "replayed", "unauthenticated"}) {
        EXPECT_GE(dropped.at(kind), kEach) << kind;
    }
}

TEST(NetReport, TellsOfTheLinkToEachPeer) {
    const Arguments each{"--bot", "hard", "--seconds", "2"};
    Game ann{hosting(2, each + Arguments{"--fault", "delay=40,jitter=20"})};
    Seated bob{ann, "Bob", each};

    const json net = bob.report().at("net");
    const json& link = net.at("peers").at(0);
    EXPECT_EQ(link.at("seat"), 1);
    EXPECT_EQ(link.at("route"), "direct");
    EXPECT_GT(link.at("jitter_ms"), 1);
    // A datagram a turn at least, and none is shorter than its headers.
    EXPECT_GT(link.at("bytes_sent"), 500);
    EXPECT_GT(link.at("bytes_received"), 500);
    EXPECT_GT(net.at("latency_ms").at("p95"), 20);
    EXPECT_TRUE(net.at("star").is_null());
}

TEST(NetReport, ALossyLinkShowsAndEveryCommandGivenStillRuns) {
    Game ann{hosting(2, {"--seed", "1", "--fault", "loss=30"})};
    Seated bob{ann, "Bob", {"--bot", "hard", "--seconds", "3"}};
    ann.await_line("Bob left");
    ann.signal(SIGTERM);

    const json net = bob.report().at("net");
    EXPECT_GT(net.at("peers").at(0).at("loss"), 0);
    EXPECT_LT(net.at("peers").at(0).at("loss"), 1);
    EXPECT_GT(net.at("commands_given"), 0);
    EXPECT_EQ(ann.report().at("net").at("commands_given"), 0);
    EXPECT_EQ(ann.report().at("net").at("peers").at(0).at("commands"), net.at("commands_given"));
}

TEST(NetReport, AHubThatWasKeptFromRunningSaysForHowLong) {
    Game ann{hosting(2, {"--star", "--kick-after", "0", "--speed", "400"})};
    Seated bob{ann, "Bob"};
    watch_until(ann.address(), 1);
    ann.signal(SIGSTOP);
    // This is the fault itself, not a wait for something. A slow machine only makes it longer.
    std::this_thread::sleep_for(std::chrono::milliseconds{600});
    ann.signal(SIGCONT);
    watch_until(ann.address(), 1);
    ann.signal(SIGTERM);

    EXPECT_GT(ann.report().at("net").at("star").at("hub_late_ms"), 300);
}

TEST(NetReport, InAStarTellsOfTheWayToTheHub) {
    Game ann{hosting(2, {"--star"})};
    Seated bob{ann, "Bob", {"--fault", "delay=60,jitter=30", "--seconds", "2"}};

    const json star = bob.report().at("net").at("star");
    EXPECT_EQ(star.at("hub"), 1);
    EXPECT_GT(star.at("rtt_ms"), 30);
    EXPECT_GT(star.at("cushion_ms"), 0);
}

} // namespace
} // namespace cohort::test
