#include "net/reach/discovery.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cohort::net {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Subnet kHome{0xc0a8010c, 0xffffff00};
constexpr Subnet kOffice{0x0a140507, 0xfffffc00};
constexpr Subnet kTunnel{0x64400001, 0xffffffff};
constexpr Address kSeeker{kHome.ip, 5000};
constexpr Address kAnn{0xc0a8010b, 28800};

LanAdvert advert_of(const std::string& name, MatchId match = 0) {
    return {.pin = {static_cast<std::uint8_t>(name.front())},
            .match = match,
            .listing = {.name = name}};
}

struct Discovery : testing::Test {
    Discovery() {
        scout.update(now, {});
        query = {kSeeker, scout.poll_datagram()->bytes};
    }

    void answer_from(const Address& address, const LanAdvert& advert) {
        scout.receive(now, {address, answer_query(query, advert, {})->bytes});
    }

    Time now{};
    LanSeeker scout{7};
    Datagram query;
};

TEST_F(Discovery, AsksEverySubnetAndThisMachineSeveralTimesInTheFirstSecond) {
    const std::array subnets{kHome, kOffice, kTunnel};
    std::multiset<std::string> asked;
    for (LanSeeker fresh{1}; now < Time{1s}; now += 10ms) {
        fresh.update(now, subnets);
        while (const auto datagram = fresh.poll_datagram()) {
            asked.insert(to_string(datagram->address));
        }
    }
    for (const char* address : {"192.168.1.255:28800", "10.20.7.255:28807", "127.0.0.1:28760"}) {
        EXPECT_EQ(asked.count(address), 4U) << address;
    }
    EXPECT_EQ(asked.size(), 4U * 3 * (kUsualPorts.count + kSparePorts.count));
}

TEST_F(Discovery, ListsAGameOnceHoweverManyWaysItAnswersAndForgetsItWhenItStops) {
    answer_from(Address::loopback(28800), advert_of("Ann"));
    answer_from(kAnn, advert_of("Ann"));
    answer_from({kOffice.ip, 28800}, advert_of("Ann"));
    now += 2s;
    answer_from({kAnn.ip, 28801}, advert_of("Bob", 5));
    answer_from({kAnn.ip, 28802}, advert_of("Cy", 5));
    ASSERT_THAT(scout.games(), SizeIs(2));
    EXPECT_EQ(scout.games().front().address, kAnn);

    scout.update(now + 2s, {});
    ASSERT_THAT(scout.games(), SizeIs(1));
    EXPECT_EQ(scout.games().front().advert.listing.name, "Bob");
}

TEST_F(Discovery, NamesStayText) {
    answer_from(kAnn, advert_of("Ann\n\x1b[2J"));
    EXPECT_EQ(scout.games().at(0).advert.listing.name, "Ann [2J");
}

TEST_F(Discovery, AnAnswerToAnothersQueryIsIgnored) {
    LanSeeker other{8};
    other.receive(now, {kAnn, answer_query(query, advert_of("Ann"), {})->bytes});
    EXPECT_THAT(other.games(), IsEmpty());
}

TEST_F(Discovery, OnlyNeighboursAreAnsweredAndNeverWithMoreThanTheySent) {
    const LanAdvert longest{.match = ~MatchId{},
                            .venue = Venue{{~0U, 65535}},
                            .listing = {std::string(kMaxNameBytes, 'x'),
                                        std::string(server::kMaxMapNameBytes, 'x'), 255, 255, true,
                                        true, ~0U}};
    EXPECT_LE(answer_query(query, longest, {})->bytes.size(), query.bytes.size());

    const Datagram from_afar{{0xcb007109, 5000}, query.bytes};
    EXPECT_FALSE(answer_query(from_afar, longest, std::array{kHome}));
    EXPECT_TRUE(answer_query(from_afar, longest, std::array{Subnet{0xcb007101, 0xffffff00}}));
    query.bytes.pop_back();
    EXPECT_FALSE(answer_query(query, longest, {}));
}

} // namespace
} // namespace cohort::net
