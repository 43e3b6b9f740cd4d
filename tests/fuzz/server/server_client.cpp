// No input harms a game's client of the server: not as datagrams, and not as ticket packets,
// messages or relayed parcels from a server that has completed the handshake. What it shows is
// printable.

#include "net/server/server_client.hpp"
#include "net/server/messages.hpp"
#include "net/server/tunnel.hpp"
#include "net/wire/text.hpp"
#include "tests/fuzz/remembered_keys.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;
using namespace cohort::net::server;

constexpr Address kServer = Address::loopback(1);
constexpr Duration kStep = std::chrono::milliseconds{50};
constexpr int kMostSteps = 48;

enum class Deed : std::uint8_t { Raw, Message, Parcel, TicketPacket, Wait, Count };

void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

Link connect(ServerClient& client, Entropy& entropy) {
    const auto next = [&] {
        client.update({});
        return client.poll_datagram()->bytes;
    };
    const TicketPacket admission{TicketPacket::kAdmission, TicketPacket::read(next())->id};
    std::ignore = client.receive({}, {kServer, encode(admission)});
    const Identity identity = Identity::generate(entropy);
    Listener listener{Service::Server, identity, entropy.fork()};
    const auto hello = read_hello(Service::Server, next());
    std::ignore = client.receive({}, {kServer, *listener.reply({}, *hello, {})});
    return listener.accept({}, next())->link;
}

void check(const ServerClient& client) {
    for (const RoomMember& member : client.members()) {
        insist(!member.observed.value_or(Address{}).is_relayed() &&
               std::ranges::none_of(member.own, &Address::is_relayed));
    }
    for (const ListedLobby& lobby : client.lobbies().value_or(std::vector<ListedLobby>{})) {
        insist(tidy_text(lobby.listing.name, kMaxNameBytes) == lobby.listing.name);
        insist(tidy_text(lobby.listing.map, kMaxMapNameBytes) == lobby.listing.map);
    }
    insist(client.state() != ServerClient::State::Refused || client.refusal() <= kLastRefusal);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Entropy entropy = Entropy::from_seed(1);
    const Identity identity = Identity::generate(entropy);
    ServerClient client{kServer, identity, entropy.fork()};
    client.enter(pin_of(identity.key));
    client.browse(true);
    client.open_star({});
    Link link = connect(client, entropy);
    Tunnel tunnel{Tunnel::End::Server, link.id(), link.binding()};
    std::uint32_t latest_id = link.id();

    Time now{};
    const auto deliver = [&](Bytes bytes) {
        std::ignore = client.receive(now, {kServer, std::move(bytes)});
    };
    Reader reader{{data, size}};
    for (int step = 0; step < kMostSteps && !reader.rest().empty(); ++step, now += kStep) {
        std::uint8_t choice = 0;
        Bytes bytes;
        reader.fixed(choice);
        reader(at_most(bytes, size));
        switch (static_cast<Deed>(choice % static_cast<int>(Deed::Count))) {
        case Deed::Raw:
            deliver(bytes);
            break;
        case Deed::Message:
            link.send(Channel::Control, bytes);
            do {
                deliver(link.seal(now));
            } while (link.next_deadline() <= now);
            break;
        case Deed::Parcel:
            bytes.resize(std::min(bytes.size(), Tunnel::kMaxParcelBytes));
            deliver(tunnel.wrap(choice, bytes));
            break;
        case Deed::TicketPacket:
            if (auto ticket_packet = TicketPacket::read(bytes)) {
                ticket_packet->id = latest_id;
                deliver(encode(*ticket_packet));
            }
            break;
        default:
            now += std::chrono::seconds{bytes.size()};
        }
        client.update(now);
        insist(client.next_deadline() > now);
        while (const auto datagram = client.poll_datagram()) {
            insist(datagram->address == kServer && datagram->bytes.size() <= kMaxDatagramBytes);
            Bytes scratch;
            DropCounts dropped;
            std::ignore = link.open(now, datagram->bytes, scratch, dropped);
            latest_id = *addressee_of(datagram->bytes);
        }
        check(client);
    }
    return 0;
}
