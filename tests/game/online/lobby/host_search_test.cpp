#include "game/online/lobby/host_search.hpp"

#include <gmock/gmock.h>

#include "game/base/system/real_time.hpp"
#include "game/online/lobby/host_invite.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A guest on this machine alone, whose calls to anywhere else come to nothing.
struct FruitlessSearch : testing::Test {
    std::string explanation(const Target& target) {
        const auto endpoint = HostSearch::open_endpoint(online, {}, target).value();
        HostSearch search{real_time(), *endpoint, {}, target, {}};
        endpoint->take_in(real_time());
        EXPECT_TRUE(search.update(real_time()));
        return search.explain_silence();
    }

    test::ScratchFolder home;
    OnlineOptions online{.local = true, .folder = home.path()};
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
    IdentityStore::claim(home.path(), {})
        .remember({.match = 1, .members = invite.own, .venue = net::Venue{mute_server}});

    EXPECT_THAT(explanation(invite), HasSubstr("turn on UPnP"));
}

TEST_F(FruitlessSearch, OfAServersListNamesTheServer) {
    online.server = net::to_string(mute_server);
    EXPECT_EQ(explanation({}), "the server at " + online.server + " does not answer");
}

TEST_F(FruitlessSearch, AHostWhoseServerIsSilentGetsACodeAllTheSameAndIsTold) {
    online.server = net::to_string(mute_server);
    const auto endpoint = Endpoint::open(online, IdentityStore::temporary(), {}).value();
    const net::Time opened = real_time();
    endpoint->begin_hosting({});
    endpoint->take_in(opened);
    EXPECT_EQ(endpoint->invite_details(opened).invite, "");
    EXPECT_EQ(endpoint->invite_details(opened).reachability, Reachability::Checking);

    const InviteDetails later = endpoint->invite_details(real_time() + std::chrono::seconds{5});
    EXPECT_EQ(std::get<net::Invite>(net::read_invite(later.invite)).server, mute_server);
    EXPECT_EQ(later.reachability, Reachability::Nearby);
    EXPECT_THAT(later.note, HasSubstr("does not answer"));
}

} // namespace
} // namespace cohort::game
