#include "net/link/handshake.hpp"
#include "net/virtual/network.hpp"
#include "net/wire/serial.hpp"

#include <gmock/gmock.h>

namespace cohort::net {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct Sample {
    std::uint32_t count = 0;
    std::string name;
    std::vector<Address> places;
    std::optional<Address> home;

    bool operator==(const Sample&) const = default;

    void fields(auto& wire) {
        wire(at_most(count, 1000), at_most(name, 8), at_most(places, 2), home);
    }
};

TEST(Wire, OneFieldListWritesAndReads) {
    const Sample sample{300, "Ada", {Address::loopback(1), {7, 8, 9}}, Address::loopback(2)};
    EXPECT_EQ(decode<Sample>(encode(sample)), sample);
}

TEST(Wire, RefusesWhatIsShortLongOrOutOfRange) {
    Bytes bytes = encode(Sample{1000, "Ada"});
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_FALSE(decode<Sample>(ByteView{bytes}.first(length)));
    }
    ++bytes[0];
    EXPECT_FALSE(decode<Sample>(bytes));
    --bytes[0];
    bytes.push_back(0);
    EXPECT_FALSE(decode<Sample>(bytes));
    EXPECT_FALSE(decode<std::uint64_t>(Bytes(11, 0xff)));
}

TEST(Wire, ReadsAddresses) {
    EXPECT_EQ(parse_address("127.0.0.1", 5), Address::loopback(5));
    EXPECT_EQ(to_string(*parse_address("127.1.2.3:28800", 5)), "127.1.2.3:28800");
    for (const char* bad :
         {"", "127.0.0", "127.0.0.256", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1x"}) {
        EXPECT_FALSE(parse_address(bad, 5)) << bad;
    }
}

TEST(AckWindow, TellsDuplicatesReorderingAndLoss) {
    using enum AckWindow::Arrival;
    AckWindow window;
    EXPECT_EQ(window.record(kFirstSequence), InOrder);
    EXPECT_EQ(window.record(kFirstSequence + 3), InOrder);
    EXPECT_EQ(window.record(kFirstSequence + 1), Reordered);
    EXPECT_EQ(window.record(kFirstSequence + 1), Duplicate);
    EXPECT_EQ(window.ack().mask, 0b110);
    EXPECT_EQ(window.record(kFirstSequence + 100), InOrder);
    EXPECT_EQ(window.record(kFirstSequence + 2), TooOld);
}

TEST(AckWindow, WidensAcrossTheWrapAndAfterAnOutage) {
    AckWindow window;
    for (Sequence sequence = kFirstSequence; sequence < 500'000; sequence += 50'000) {
        ASSERT_EQ(window.widen(static_cast<std::uint16_t>(sequence)), sequence);
        std::ignore = window.record(sequence);
        EXPECT_EQ(window.widen(static_cast<std::uint16_t>(sequence - 5)), sequence - 5);
    }
}

/// Two ends that have shaken hands.
class LinkTest : public testing::Test {
protected:
    LinkTest() {
        reply = *listener.reply(now, *read_hello(Service::Lobby, dial.hello()), Bytes{9});
        auto answered = dial.take_reply(now, reply);
        answer = answered->answer;
        ours.emplace(std::move(answered->link));
        first = ours->seal(now);
        auto accepted = listener.accept(now, first);
        body = accepted->body;
        theirs.emplace(std::move(accepted->link));
    }

    bool arrives(Link& link, ByteView datagram) {
        return link.open(now, datagram, scratch, drops).has_value();
    }

    /// Each end sends what is due, and a keep-alive every 50 ms.
    void run(VirtualNetwork& network, Duration length) {
        const std::array links{&*ours, &*theirs};
        for (const Time end = now + length; now < end; now += 1ms) {
            while (const auto flight = network.poll(now)) {
                std::ignore = arrives(*links.at(flight->to.port), flight->bytes);
            }
            for (const std::uint16_t side : {0, 1}) {
                while (links[side]->next_deadline() <= now ||
                       now - links[side]->last_sent() >= 50ms) {
                    Bytes datagram = links[side]->seal(now);
                    ASSERT_LE(datagram.size(), kMaxDatagramBytes - kRelayOverheadBytes);
                    network.send(now, Address::loopback(side),
                                 {Address::loopback(1 - side), std::move(datagram)});
                }
            }
        }
    }

    Time now{};
    Entropy entropy = Entropy::from_seed(1);
    Identity dialler = Identity::generate(entropy);
    Identity host = Identity::generate(entropy);
    Dial dial{Service::Lobby, dialler, entropy, {7}};
    Listener listener{Service::Lobby, host, entropy.fork()};
    Bytes reply, answer, body, first, scratch;
    std::optional<Link> ours, theirs;
    DropCounts drops;
};

TEST_F(LinkTest, TheHandshakeProvesBothKeysAndAmplifiesNothing) {
    EXPECT_EQ(ours->remote_key(), host.key);
    EXPECT_EQ(theirs->remote_key(), dialler.key);
    EXPECT_THAT(answer, ElementsAre(9));
    EXPECT_THAT(body, ElementsAre(7));
    const auto longest = Listener{Service::Lobby, host, entropy.fork()}.reply(
        now, *read_hello(Service::Lobby, dial.hello()), Bytes(kMaxAnswerBytes));
    EXPECT_LE(longest->size(), dial.hello().size());
}

TEST_F(LinkTest, NobodyGetsALinkUnderAnothersKey) {
    Dial impostor{Service::Lobby, {entropy.key(), dialler.key}, entropy, {}};
    EXPECT_FALSE(impostor.take_reply(
        now, *listener.reply(now, *read_hello(Service::Lobby, impostor.hello()), {})));
    Listener false_host{Service::Lobby, {entropy.key(), host.key}, entropy.fork()};
    EXPECT_FALSE(dial.take_reply(
        now, *false_host.reply(now, *read_hello(Service::Lobby, dial.hello()), {})));
}

TEST_F(LinkTest, AReplayedHandshakeMakesNoSecondLink) {
    EXPECT_FALSE(listener.accept(now, first));
    Listener restarted{Service::Lobby, host, entropy.fork()};
    ASSERT_TRUE(restarted.reply(now, *read_hello(Service::Lobby, dial.hello()), {}));
    EXPECT_FALSE(restarted.accept(now, first));
}

TEST_F(LinkTest, AnotherVersionIsToldWhichIsOurs) {
    Bytes hello = dial.hello();
    hello[5] = kProtocolVersion + 1;
    Bytes refusal = *listener.reply(now, *read_hello(Service::Lobby, hello), {});
    EXPECT_EQ(refusal[5], kProtocolVersion);
    refusal[5] = kProtocolVersion + 1;
    EXPECT_EQ(dial.other_version(refusal), kProtocolVersion + 1);
}

TEST_F(LinkTest, BadDatagramsAreCountedAndDropped) {
    const Bytes secret(20, 0x55);
    const Bytes datagram = ours->seal(now, secret);
    EXPECT_TRUE(std::ranges::search(datagram, secret).empty());
    for (std::size_t at = 0; at < datagram.size(); ++at) {
        Bytes changed = datagram;
        changed[at] ^= 1;
        EXPECT_FALSE(arrives(*theirs, changed));
    }
    EXPECT_FALSE(arrives(*ours, datagram));
    EXPECT_FALSE(arrives(*theirs, Bytes(5)));
    EXPECT_FALSE(arrives(*theirs, Bytes(1200)));
    EXPECT_TRUE(arrives(*theirs, datagram));
    EXPECT_FALSE(arrives(*theirs, datagram));
    EXPECT_THAT(drops, testing::FieldsAre(1, 1, datagram.size() + 1, 1));
}

TEST_F(LinkTest, MeasuresTheRoundTripWithoutTheTimeAnAckWasHeld) {
    VirtualNetwork network{1, {.delay = 30ms, .loss = 0.2}};
    run(network, 40s);
    EXPECT_NEAR(to_ms(ours->stats().rtt), 60, 1);
    EXPECT_NEAR(ours->stats().loss_out, 0.2, 0.06);
    EXPECT_NEAR(ours->stats().loss_in, 0.2, 0.06);
}

TEST_F(LinkTest, ReorderingIsNotLoss) {
    VirtualNetwork network{1, {.delay = 100ms, .jitter = 60ms, .duplication = 0.2}};
    run(network, 20s);
    EXPECT_LT(ours->stats().loss_out, 0.01);
    EXPECT_GT(ours->stats().reordered, 10);
    EXPECT_GT(ours->stats().duplicates, 10);
}

TEST_F(LinkTest, MessagesArriveWholeAndInOrderAtNinetyPercentLoss) {
    VirtualNetwork network{2, {.delay = 20ms, .jitter = 15ms, .loss = 0.9, .duplication = 0.3}};
    std::vector<Bytes> sent;
    for (const std::size_t size : {0, 1, 999, 5000, 3, 20'000}) {
        ours->send(Channel::Bulk, sent.emplace_back(size, static_cast<std::uint8_t>(size)));
    }
    run(network, 60s);
    for (const Bytes& message : sent) {
        EXPECT_EQ(theirs->poll_message(Channel::Bulk), message);
    }
    EXPECT_FALSE(theirs->poll_message(Channel::Bulk));
}

TEST_F(LinkTest, ATransferFillsANarrowUplinkWithoutFloodingIt) {
    VirtualNetwork network{3, {.delay = 40ms}};
    network.set_uplink(1'000'000);
    theirs->limit_messages(kUsualMessageLimit, 1'000'000);
    ours->send(Channel::Bulk, Bytes(600'000));
    run(network, 4s);
    EXPECT_LT(ours->stats().rtt, 160ms);
    EXPECT_GT(theirs->progress(Channel::Bulk)->received_bytes, 300'000);
    run(network, 4s);
    EXPECT_TRUE(theirs->poll_message(Channel::Bulk));
}

TEST_F(LinkTest, AMessageOverTheLimitBreaksTheLink) {
    VirtualNetwork network{4};
    ours->send(Channel::Control, Bytes(100'000));
    run(network, 100ms);
    EXPECT_TRUE(theirs->broken());
    EXPECT_FALSE(theirs->poll_message(Channel::Control));
}

TEST(VirtualNetwork, BurstsKeepTheShareOfLoss) {
    Dice dice{1};
    LossModel fate;
    int lost = 0;
    int runs = 0;
    bool losing = false;
    for (int count = 0; count < 100'000; ++count) {
        const bool gone = fate.roll({.loss = 0.3, .burst = 8}, dice).count == 0;
        lost += gone ? 1 : 0;
        runs += gone && !losing ? 1 : 0;
        losing = gone;
    }
    EXPECT_NEAR(lost, 30'000, 1500);
    EXPECT_NEAR(static_cast<double>(lost) / runs, 8, 0.5);
}

TEST(VirtualNetwork, ADatagramInFlightCanBeDropped) {
    VirtualNetwork network{1, {.delay = 10ms}};
    network.send({}, Address::loopback(1), {Address::loopback(2), {1}});
    network.send({}, Address::loopback(1), {Address::loopback(2), {2}});
    EXPECT_TRUE(network.drop(network.in_flight().front().id));
    EXPECT_FALSE(network.poll(Time{9ms}));
    EXPECT_THAT(network.poll(Time{10ms})->bytes, ElementsAre(2));
}

TEST(FaultStage, HoldsDatagramsForTheDelayThatWasSetWhenTheyCame) {
    FaultStage stage{1, {.delay = 50ms}};
    stage.push({}, {{}, {1}});
    stage.set_faults({});
    stage.push({}, {{}, {2}});
    EXPECT_THAT(stage.poll({})->bytes, ElementsAre(2));
    EXPECT_FALSE(stage.poll(Time{49ms}));
    EXPECT_EQ(stage.next_deadline(), Time{50ms});
}

} // namespace
} // namespace cohort::net
