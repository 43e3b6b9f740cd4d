#include "game/online/station.hpp"
#include "net/lobby/guest.hpp"
#include "net/server/service/server.hpp"
#include "tests/game/online/anns_lobby.hpp"

namespace cohort::game {
namespace {

TEST_F(AnnsLobby, AKickedGuestLosesItsPlaceOnTheServerToo) {
    const auto server_socket = net::UdpSocket::open(0, net::Reach::ThisMachine);
    const net::Address server_address = net::Address::loopback(server_socket->port());
    net::server::Server server{net::Entropy::from_seed(1)};
    Visitor host = visitor("Ann");
    host.server = to_string(server_address);
    ann.reset();
    ann = Gathering::host(host, {plan_for(1)}).value();

    // A game would leave by itself. This guest stays for as long as it is let.
    const auto socket = net::UdpSocket::open(0, net::Reach::ThisMachine);
    net::Entropy entropy = net::Entropy::from_seed(2);
    const net::Identity identity = net::Identity::generate(entropy);
    net::server::Client client{server_address, identity, entropy.fork()};
    net::lobby::Guest guest{real_time(),
                            {.identity = identity, .release = release_number()},
                            {.addresses = {net::Address::loopback(ann->view().port)}}};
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
            for (const auto& datagram : {client.poll_datagram(), guest.poll_datagram(now)}) {
                if (datagram) {
                    socket->send(*datagram);
                }
            }
            return condition();
        });
    };
    client.browse(true);
    ASSERT_TRUE(eventually([&] { return client.lobbies() && !client.lobbies()->empty(); }));
    client.enter(client.lobbies()->front().room);
    ASSERT_TRUE(eventually([&] { return !client.members().empty(); }));
    ASSERT_TRUE(eventually([&] { return ann->view().people.size() == 2; }));

    ann->kick(ann->view().people[1].id);
    EXPECT_TRUE(eventually([&] { return client.refusal() == net::server::Refusal::Expelled; }));
}

} // namespace
} // namespace cohort::game
