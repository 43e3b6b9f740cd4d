#include "game/base/system/real_time.hpp"
#include "game/online/lobby/endpoint.hpp"
#include "net/lobby/guest.hpp"
#include "net/server/service/server.hpp"
#include "tests/game/online/anns_lobby.hpp"

namespace cohort::game {
namespace {

TEST_F(AnnsLobby, OnTheServerAGuestMeetsTheOthersOnlyOnceLetInAndLosesItsPlaceWhenKicked) {
    const auto server_socket = net::UdpSocket::open(0, net::Reach::ThisMachine);
    const net::Address server_address = net::Address::loopback(server_socket->port());
    net::server::Server server{net::Entropy::from_seed(1)};
    OnlineOptions host = online("Ann");
    host.server = to_string(server_address);
    ann.reset();
    ann = LobbyJob::host(host, {plan_for(1)}).value();

    // A game would leave by itself. This guest stays for as long as it is let.
    const auto socket = net::UdpSocket::open(0, net::Reach::ThisMachine);
    net::Entropy entropy = net::Entropy::from_seed(2);
    const net::Identity identity = net::Identity::generate(entropy);
    net::server::ServerClient client{server_address, identity, entropy.fork()};
    net::lobby::Guest guest{real_time(),
                            {.identity = identity, .release = release_number()},
                            {.addresses = {net::Address::loopback(ann->view().port)}}};
    bool calling = false;
    const auto eventually = [&](const std::function<bool()>& condition) {
        return soon([&] {
            const net::Time now = real_time();
            while (const auto datagram = server_socket->receive()) {
                server.receive(now, *datagram);
            }
            while (const auto datagram = socket->receive()) {
                if (const auto other = client.receive(now, *datagram)) {
                    guest.receive(now, *other);
                }
            }
            server.update(now);
            client.update(now);
            guest.update(now);
            while (const auto datagram = server.poll_datagram()) {
                server_socket->send(*datagram);
            }
            for (const auto& datagram :
                 {client.poll_datagram(), calling ? guest.poll_datagram(now) : std::nullopt}) {
                if (datagram) {
                    socket->send(*datagram);
                }
            }
            return condition();
        });
    };
    client.browse(true);
    ASSERT_TRUE(eventually([&] { return client.lobbies() && !client.lobbies()->empty(); }));
    const net::KeyPin room = client.lobbies()->front().room;
    const auto bob =
        LobbyJob::join(online("Bob"), {net::write_invite({.pin = room, .server = server_address})})
            .value();
    ASSERT_TRUE(eventually([&] { return bob->view().stage == Stage::Lobby; }));
    client.enter(room);
    ASSERT_TRUE(eventually([&] { return !client.members().empty(); }));
    EXPECT_EQ(client.members().size(), 1U);

    calling = true;
    ASSERT_TRUE(eventually([&] { return client.members().size() == 2; }));
    EXPECT_EQ(client.members().back().observed, net::Address::loopback(bob->view().port));

    ann->kick(ann->view().people.at(2).id);
    EXPECT_TRUE(eventually([&] { return client.refusal() == net::server::Refusal::Kicked; }));
}

} // namespace
} // namespace cohort::game
