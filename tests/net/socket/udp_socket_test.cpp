#include "net/socket/lookup.hpp"
#include "net/socket/udp_socket.hpp"

#include <gmock/gmock.h>
#include <sched.h>

#include <cstdlib>
#include <thread>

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

TEST_F(TwoSockets, NeitherAnEmptyDatagramNorASendToAClosedPortHidesTheNext) {
    const std::uint16_t closed = UdpSocket::open(0, Reach::ThisMachine)->port();
    receiver->send({Address::loopback(closed), {1}});

    EXPECT_THAT(carry({}).value().bytes, testing::IsEmpty());
    EXPECT_EQ(carry({7}).value().bytes, Bytes{7});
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

TEST_F(TwoSockets, TheReceiveBufferCanBeSet) {
    EXPECT_EQ(receiver->resize_receive_buffer(50'000), 50'000U);
}

/// Moves this thread to a network of its own, with a LAN on which it seeks a machine for an hour.
bool enter_an_empty_lan() {
    return unshare(CLONE_NEWNET) == 0 &&
           std::system("PATH=$PATH:/usr/sbin; ip link set lo up && ip link add lan up type veth && "
                       "ip link set veth0 up && ip address add 192.168.1.2/24 dev lan && "
                       "ip ntable change name arp_cache dev lan retrans 1200000") == 0;
}

TEST(UdpSocket, AMachineUnpluggedFromTheLanHoldsUpNobodyElse) {
    std::jthread{[] {
        if (!enter_an_empty_lan()) {
            GTEST_SKIP() << "needs root and iproute2";
        }
        const auto socket = UdpSocket::open(0, Reach::Anywhere);
        const Address unplugged = *parse_address("192.168.1.3", 28800);
        // As small as a turn's. Long ones leave a gap at the end of the buffer, and never fill it.
        for (int count = 0; count < 2000; ++count) {
            socket->send({unplugged, Bytes(100)});
        }
        socket->send({Address::loopback(socket->port()), {7}});
        socket->wait(std::chrono::seconds{60});

        EXPECT_EQ(socket->receive().value_or(Datagram{}).bytes, Bytes{7});
    }}.join();
}

TEST(Lookup, WithinThisMachineFindsOnlyLoopback) {
    EXPECT_EQ(look_up("LocalHost", 5, Reach::ThisMachine).get(), Address::loopback(5));
    EXPECT_EQ(look_up("127.0.0.1", 5, Reach::ThisMachine).get(), Address::loopback(5));
    EXPECT_EQ(look_up("192.0.2.1", 5, Reach::ThisMachine).get(), std::nullopt);
}

} // namespace
} // namespace cohort::net
