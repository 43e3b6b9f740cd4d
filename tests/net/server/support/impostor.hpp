#pragma once

#include "net/server/messages.hpp"
#include "net/server/service/server.hpp"
#include "net/server/tunnel.hpp"

namespace cohort::net::server {

/// Hands the server a datagram, and returns all that it then sends.
inline std::vector<Datagram> answers_to(Server& server, Time now, const Datagram& datagram) {
    server.receive(now, datagram);
    server.update(now);
    std::vector<Datagram> sent;
    while (auto answer = server.poll_datagram()) {
        sent.push_back(std::move(*answer));
    }
    return sent;
}

/// A client that goes through the protocol by hand, so that it can break the rules.
class Impostor {
public:
    Impostor(Server& server, const Address& from, std::uint64_t seed)
        : address{from}, server_{server}, entropy_{Entropy::from_seed(seed)},
          identity_{Identity::generate(entropy_)} {}

    /// What the server sends to this one's address in return.
    std::vector<Bytes> send(Time now, Bytes bytes) {
        std::vector<Bytes> own;
        for (Datagram& answer : answers_to(server_, now, {address, std::move(bytes)})) {
            if (answer.address == address) {
                own.push_back(std::move(answer.bytes));
            }
        }
        return own;
    }

    [[nodiscard]] TicketPacket ticket_request(Time now) {
        return *TicketPacket::read(send(now, encode(TicketPacket{TicketPacket::kRequest})).back());
    }

    /// Whether the hello was answered. The server has no link until the first `say`.
    bool dial(Time now, Ticket ticket) {
        const Dial dial{Service::Server, identity_, entropy_, encode(ServerHello{ticket})};
        for (const Bytes& answer : send(now, dial.hello())) {
            if (auto answered = dial.take_reply(now, answer)) {
                link.emplace(std::move(answered->link));
                tunnel.emplace(Tunnel::End::ServerClient, *addressee_of(link->seal_probe(now)),
                               link->binding());
                return true;
            }
        }
        return false;
    }

    /// Sends any bytes as a message, and acks what comes back.
    void say(Time now, ByteView message) {
        link->send(Channel::Control, message);
        do {
            for (const Bytes& answer : send(now, link->seal(now))) {
                Bytes scratch;
                DropCounts dropped;
                std::ignore = link->open(now, answer, scratch, dropped);
            }
        } while (link->next_deadline() <= now);
    }

    void connect(Time now, const RoomRequest& room_request = {}) {
        dial(now, ticket_request(now).ticket);
        say(now, encode(ClientMessage{room_request}));
    }

    [[nodiscard]] const PublicKey& key() const { return identity_.key; }

    Address address;
    std::optional<Link> link;
    std::optional<Tunnel> tunnel;

private:
    Server& server_;
    Entropy entropy_;
    Identity identity_;
};

} // namespace cohort::net::server
