#include "game/online/search.hpp"

#include <gmock/gmock.h>

#include "game/online/doorstep.hpp"
#include "game/support/real_time.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A guest on this machine alone, whose calls to anywhere else come to nothing.
struct FruitlessSearch : testing::Test {
    std::string explanation(const Target& target) {
        const auto station = Search::open_station(visitor, {}, target).value();
        Search search{real_time(), *station, {}, target, {}};
        station->take_in(real_time());
        EXPECT_TRUE(search.update(real_time()));
        return search.explain_silence();
    }

    test::ScratchFolder home;
    Visitor visitor{.local = true, .folder = home.path()};
    std::unique_ptr<net::UdpSocket> mute = net::UdpSocket::open(0, net::Reach::ThisMachine);
    net::Address mute_server = net::Address::loopback(mute->port());
    net::Invite invite{.own = {{0xc0a80104, 28800}}};
};

TEST_F(FruitlessSearch, SaysWhatWasTriedAndWhatToDo) {
    EXPECT_THAT(explanation(invite),
                AllOf(HasSubstr("192.168.1.4:28800"), HasSubstr("turn on UPnP")));
    invite.outside = net::Address{0xcb007109, 28800};
    EXPECT_THAT(explanation(invite),
                AllOf(HasSubstr("192.168.1.4:28800, 203.0.113.9:28800"), HasSubstr("firewall")));
    invite.server = mute_server;
    EXPECT_THAT(explanation(invite),
                HasSubstr("server at " + net::to_string(mute_server) + " does not answer"));
}

TEST_F(FruitlessSearch, DoesNotBlameAServerThatOnlyAFormerMatchUsed) {
    Passport::claim(home.path(), {})
        .remember({.match = 1, .members = invite.own, .venue = net::Venue{mute_server}});

    EXPECT_THAT(explanation(invite), HasSubstr("turn on UPnP"));
}

TEST_F(FruitlessSearch, OfAServersListNamesTheServer) {
    visitor.server = net::to_string(mute_server);
    EXPECT_EQ(explanation({}), "the server at " + visitor.server + " does not answer");
}

TEST_F(FruitlessSearch, AHostWhoseServerIsSilentGetsACodeAllTheSameAndIsTold) {
    visitor.server = net::to_string(mute_server);
    const auto station = Station::open(visitor, Passport::temporary(), {}).value();
    const net::Time opened = real_time();
    station->open_doors({});
    station->take_in(opened);
    EXPECT_EQ(station->directions(opened).invite, "");
    EXPECT_EQ(station->directions(opened).reachability, Reachability::Checking);

    const Directions later = station->directions(real_time() + std::chrono::seconds{5});
    EXPECT_EQ(std::get<net::Invite>(net::read_invite(later.invite)).server, mute_server);
    EXPECT_EQ(later.reachability, Reachability::Nearby);
    EXPECT_THAT(later.note, HasSubstr("does not answer"));
}

} // namespace
} // namespace cohort::game
