// No input harms the server: not as datagrams, and not as messages, keep-alives or relayed parcels
// from clients that have completed the handshake. An unproven address never gets more than it sent.

#include "net/wire/text.hpp"
#include "tests/fuzz/remembered_keys.hpp"
#include "tests/net/server/support/impostor.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;
using namespace cohort::net::server;

constexpr Address kUnproven{0x0c000063, 1};
constexpr Duration kStep = std::chrono::milliseconds{20};
constexpr MatchId kMatch = 7;
constexpr int kMostSteps = 48;

enum class Deed : std::uint8_t { Raw, Message, Payload, Parcel, ToStar, Moved, Wait, Count };

void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

void send_unproven(Server& server, Time now, const Bytes& bytes) {
    std::size_t answered = 0;
    for (const Datagram& answer : answers_to(server, now, {kUnproven, bytes})) {
        insist(answer.bytes.size() <= kMaxDatagramBytes);
        answered += answer.address == kUnproven ? answer.bytes.size() : 0;
    }
    insist(answered <= bytes.size());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Limits limits{.lobbies = 2, .stars_per_lobby = 2};
    Server server{Entropy::from_seed(1), limits};
    Time now{};
    std::array clients{Impostor{server, {0x0c000001, 1}, 2}, Impostor{server, {0x0c000002, 1}, 3}};
    Roster charter{.match = kMatch};
    for (Impostor& client : clients) {
        client.connect(now, {.room = pin_of(clients[0].key())});
        charter.players.push_back({static_cast<Seat>(charter.players.size() + 1), client.key()});
    }
    clients[0].say(now, encode(ClientMessage{OpenStar{charter}}));

    Reader reader{{data, size}};
    for (int step = 0; step < kMostSteps && !reader.rest().empty(); ++step, now += kStep) {
        std::uint8_t choice = 0;
        ByteView bytes;
        reader.fixed(choice);
        reader.view(bytes, size);
        Impostor& client = clients[choice % 2];
        const ByteView part = bytes.first(std::min(bytes.size(), kMaxPayloadBytes));
        switch (static_cast<Deed>(choice / 2 % static_cast<int>(Deed::Count))) {
        case Deed::Raw:
            send_unproven(server, now, Bytes(bytes.begin(), bytes.end()));
            break;
        case Deed::Message:
            client.say(now, bytes);
            break;
        case Deed::Payload:
            client.send(now, client.link->seal(now, part));
            break;
        case Deed::Parcel:
            client.send(now,
                        client.tunnel->wrap(relay_address(clients[0].key()).relay_channel, part));
            break;
        case Deed::ToStar:
            client.send(now,
                        client.tunnel->wrap(star::address_on_server(kMatch).relay_channel, part));
            break;
        case Deed::Moved:
            send_unproven(server, now, client.link->seal(now, part));
            break;
        default:
            now += std::chrono::seconds{bytes.size()};
            server.update(now);
        }
        insist(server.stats().lobbies <= limits.lobbies);
        while (const auto line = server.poll_log()) {
            // A listing may have no name, and then the line ends in a space.
            insist(tidy_text(*line + '.', line->size() + 1) == *line + '.');
        }
    }
    return 0;
}
