#include "net/socket/lookup.hpp"
#include "net/socket/udp_socket.hpp"

#include <gmock/gmock.h>

namespace cohort::net {
namespace {

struct TwoSockets : testing::Test {
    std::optional<Datagram> carry(Bytes bytes) {
        sender->send({Address::loopback(receiver->port()), std::move(bytes)});
        receiver->wait(std::chrono::seconds{60});
        return receiver->receive();
    }

    std::unique_ptr<UdpSocket> sender = UdpSocket::open(0, Reach::ThisMachine);
    std::unique_ptr<UdpSocket> receiver = UdpSocket::open(0, Reach::ThisMachine);
};

TEST_F(TwoSockets, ADatagramArrivesOnceWithItsSource) {
    const auto datagram = carry(Bytes(kMaxDatagramBytes, 7));
    ASSERT_TRUE(datagram);
    EXPECT_EQ(datagram->bytes, Bytes(kMaxDatagramBytes, 7));
    EXPECT_EQ(datagram->address, Address::loopback(sender->port()));
    EXPECT_FALSE(receiver->receive());
}

TEST_F(TwoSockets, AnOversizedDatagramIsStillOversized) {
    const auto datagram = carry(Bytes(20'000, 7));
    ASSERT_TRUE(datagram);
    EXPECT_GT(datagram->bytes.size(), kMaxDatagramBytes);
}

TEST_F(TwoSockets, APortIsTakenUntilItsSocketGoes) {
    const std::uint16_t port = receiver->port();
    EXPECT_FALSE(UdpSocket::open(port, Reach::ThisMachine));
    receiver.reset();
    EXPECT_TRUE(UdpSocket::open(port, Reach::ThisMachine));
}

TEST_F(TwoSockets, ALocalSocketOwnsOnlyItsLoopbackAddress) {
    EXPECT_THAT(sender->own_addresses(), testing::ElementsAre(Address::loopback(sender->port())));
}

TEST(Lookup, WithinThisMachineFindsOnlyLoopback) {
    EXPECT_EQ(look_up("LocalHost", 5, Reach::ThisMachine).get(), Address::loopback(5));
    EXPECT_EQ(look_up("127.0.0.1", 5, Reach::ThisMachine).get(), Address::loopback(5));
    EXPECT_EQ(look_up("192.0.2.1", 5, Reach::ThisMachine).get(), std::nullopt);
}

} // namespace
} // namespace cohort::net
