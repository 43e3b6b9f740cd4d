#include "net/server/service/server.hpp"

#include "net/server/service/relay_permissions.hpp"

namespace cohort::net::server {
namespace {

constexpr Duration kSweepGap = 250ms;
/// Changes that come quicker are told together.
constexpr Duration kRoomStateGap = 20ms;
constexpr Rate kTicketsPerClient{20, 5};
/// A link's records of what it sent, its empty queues, a room request, and a share of a room.
constexpr std::size_t kConnectionBytes = 16 * kKiB;

} // namespace

Server::Server(Entropy entropy, const Limits& limits)
    : limits_{limits}, identity_{Identity::generate(entropy)},
      gate_{identity_, entropy.fork(), limits_},
      directory_{limits_, operator_log_, [this](Connection& client) { owe_room_state(client); }},
      stars_{identity_, entropy.fork(), limits_, directory_, operator_log_, outbox_} {}

void Server::stop(Time now) {
    stopping_ = true;
    stars_.hand_over(now);
}

void Server::receive(Time now, const Datagram& datagram) {
    const ByteView bytes = datagram.bytes;
    if (bytes.size() < kTicketPacketBytes || bytes.size() > kMaxDatagramBytes) {
        ++counts_.junk;
        return;
    }
    const auto kind = kind_of(Service::Server, bytes);
    const bool relayed = bytes.front() == first_byte(Service::Relay, 0);
    if (relayed || kind == DatagramKind::Sealed) {
        const LinkId id = *addressee_of(bytes);
        const auto found = clients_.find(id);
        if (found == clients_.end()) {
            take_stranger(now, datagram, id);
        } else if (relayed) {
            take_relayed(now, datagram, found->second);
        } else {
            take_sealed(now, datagram, found->second);
        }
    } else if (kind == DatagramKind::Hello) {
        take_hello(now, datagram);
    } else if (bytes.front() == TicketPacket::kRequest) {
        answer_ticket_request(now, datagram);
    } else {
        ++counts_.junk;
    }
}

std::optional<Refusal> Server::refusal_for(const Address& from) const {
    if (gate_.has_too_many(from)) {
        return Refusal::TooManyFromAddress;
    }
    if (clients_.size() >= limits_.clients || !has_spare_memory()) {
        return Refusal::ServerFull;
    }
    return std::nullopt;
}

void Server::answer_ticket_request(Time now, const Datagram& datagram) {
    if (stopping_) {
        return;
    }
    TicketPacket answer{TicketPacket::kAdmission, *addressee_of(datagram.bytes)};
    if (const auto refusal = refusal_for(datagram.address)) {
        answer.refusal = static_cast<std::uint8_t>(*refusal) + 1;
    } else {
        answer.ticket = gate_.ticket_for(now, datagram.address);
    }
    // Not rationed: a flood of ticket requests would then shut real ones out.
    outbox_.push_back({datagram.address, encode(answer)});
}

void Server::take_hello(Time now, const Datagram& datagram) {
    auto reply = refusal_for(datagram.address) ? std::nullopt : gate_.answer_hello(now, datagram);
    if (reply) {
        outbox_.push_back({datagram.address, std::move(*reply)});
    } else {
        ++counts_.junk;
    }
}

void Server::take_stranger(Time now, const Datagram& datagram, LinkId id) {
    auto entrant =
        is_for(Service::Server, datagram.bytes) ? gate_.admit(now, datagram) : std::nullopt;
    if (!entrant || refusal_for(datagram.address)) {
        ++counts_.junk;
        if (ticket_packets_.take(now, limits_.stranger_ticket_packets)) {
            outbox_.push_back(
                {datagram.address, encode(TicketPacket{TicketPacket::kStranger, id})});
        }
        return;
    }
    Connection& client = clients_
                             .try_emplace(id, now, ++clients_admitted_, std::move(entrant->link),
                                          datagram.address, entrant->origin)
                             .first->second;
    ++client.origin.clients;
    held_bytes_ += kConnectionBytes;
    client.link.limit_messages(kMaxClientMessageBytes, 0);
    take_sealed(now, datagram, client);
}

bool Server::within_rates(Time now, Connection& client, std::size_t bytes) {
    const bool within =
        client.datagrams.take(now, limits_.datagrams_per_client) &&
        client.bytes.take(now, limits_.bytes_per_client, static_cast<std::int64_t>(bytes)) &&
        (client.origin.exempt || client.origin.datagrams.take(now, limits_.datagrams_per_address));
    counts_.over_rate += within ? 0 : 1;
    return within;
}

void Server::note_source(Time now, Connection& client, const Address& from, bool newest) {
    if (from == client.address) {
        client.heard = now;
    } else if (newest && client.tickets.take(now, kTicketsPerClient)) {
        outbox_.push_back({from, encode(TicketPacket{.first = TicketPacket::kAdmission,
                                                     .id = client.link.id(),
                                                     .ticket = gate_.ticket_for(now, from)})});
    }
}

void Server::take_relayed(Time now, const Datagram& datagram, Connection& client) {
    const auto parcel = client.tunnel.unwrap(datagram.bytes);
    if (!parcel) {
        ++counts_.junk;
        return;
    }
    note_source(now, client, datagram.address, parcel->newest);
    if (!within_rates(now, client, datagram.bytes.size())) {
        return;
    }
    Room* room = client.room;
    if (Connection* to = room != nullptr ? room->member_at(parcel->channel) : nullptr;
        to != nullptr && to != &client) {
        relay(now, client, *to, parcel->bytes);
    } else if (HostedStar* star = room != nullptr ? room->star_at(parcel->channel) : nullptr) {
        ++counts_.for_stars;
        stars_.deliver(now, *star, client, parcel->bytes);
    } else {
        ++counts_.stray;
    }
}

void Server::relay(Time now, Connection& from, Connection& to, ByteView parcel) {
    const RelayPermission way = relay_permission(from, to);
    if (way == RelayPermission::None) {
        ++counts_.stray;
    } else if (way == RelayPermission::Rationed &&
               !from.bytes_as_caller.take(now, limits_.bytes_per_caller, std::ssize(parcel))) {
        ++counts_.over_rate;
    } else {
        ++counts_.relayed;
        outbox_.push_back({to.address, to.tunnel.wrap(from.channel, parcel)});
    }
}

void Server::take_sealed(Time now, const Datagram& datagram, Connection& client) {
    DropCounts dropped;
    const auto opened = client.link.open(now, datagram.bytes, scratch_, dropped);
    if (!opened) {
        ++counts_.junk;
        return;
    }
    const auto keep_alive = decode<KeepAlive>(opened->payload);
    if (keep_alive && keep_alive->leaving) {
        drop(now, client);
        return;
    }
    if (const Address& from = datagram.address; keep_alive && opened->newest &&
                                                from != client.address &&
                                                gate_.honours(now, from, keep_alive->ticket)) {
        client.address = from;
        owe_room_state(client);
        if (client.room != nullptr) {
            directory_.announce(*client.room);
        }
    }
    note_source(now, client, datagram.address, opened->newest);
    if (const char* fault = read_messages(now, client)) {
        drop(now, client, fault);
        return;
    }
    if (within_rates(now, client, datagram.bytes.size()) && keep_alive) {
        outbox_.push_back({client.address, client.link.seal(now)});
    }
    timer_queue_.book(client, std::min(client.due, now));
}

const char* Server::read_messages(Time now, Connection& client) {
    if (client.link.broken() || client.link.poll_message(Channel::Bulk)) {
        return "it sent too long a message";
    }
    if (client.link.held_bytes() > limits_.client_bytes) {
        return "it held too much memory";
    }
    while (const auto bytes = client.link.poll_message(Channel::Control)) {
        auto message = decode<ClientMessage>(*bytes);
        if (!message) {
            return "it sent a malformed message";
        }
        if (!client.messages.take(now, limits_.messages_per_client)) {
            return "it sent too many messages";
        }
        std::visit([&](auto& said) { obey(now, client, std::move(said)); }, *message);
    }
    return nullptr;
}

void Server::obey(Time now, Connection& client, RoomRequest room_request) {
    directory_.grant(now, client, std::move(room_request), has_spare_memory());
}

void Server::obey(Time now, Connection& client, Browse /*browse*/) {
    if (client.link.queued_bytes(Channel::Bulk) > 0) {
        return;
    }
    const Bytes& lobbies = directory_.lobbies(now);
    if (client.lobbies_sent != directory_.lobbies_digest() &&
        client.lists.take(now, limits_.lists_per_client)) {
        client.lobbies_sent = directory_.lobbies_digest();
        client.link.send(Channel::Bulk, lobbies);
    }
}

void Server::obey(Time now, Connection& client, const OpenStar& request) {
    const auto refusal = stars_.open(now, client, request.charter, has_spare_memory());
    client.star_refusal.reset();
    if (refusal) {
        client.star_refusal = StarRefusal{request.charter.match, *refusal};
    }
    owe_room_state(client);
}

void Server::owe_room_state(Connection& client) {
    client.owed_room_state = true;
    timer_queue_.book(client, std::min(client.due, client.told + kRoomStateGap));
}

RoomState Server::room_state_of(const Connection& client) const {
    RoomState room_state{.visit = client.room_request.visit,
                         .observed = client.address,
                         .in_room = client.room != nullptr,
                         .refusal = client.refusal,
                         .star_refusal = client.star_refusal};
    if (const Room* room = client.room) {
        for (const Connection* other : room->members) {
            if (auto member = other != &client ? introduction(client, *other) : std::nullopt) {
                room_state.others.push_back(std::move(*member));
            }
        }
        if (!room->stars.empty()) {
            room_state.star = Star{room->stars.back().match, identity_.key};
        }
    }
    return room_state;
}

void Server::serve(Time now, Connection& client) {
    // One at a time, so that a client that does not ack grows no queue. Its ack books it anew.
    const auto next_room_state = [&] {
        const bool ready =
            client.owed_room_state && client.link.queued_bytes(Channel::Control) == 0;
        return ready ? client.told + kRoomStateGap : kNever;
    };
    if (now >= next_room_state()) {
        client.link.send(Channel::Control, encode(ServerMessage{room_state_of(client)}));
        client.owed_room_state = false;
        client.told = now;
    }
    while (now >= client.link.next_deadline()) {
        outbox_.push_back({client.address, client.link.seal(now)});
    }
    timer_queue_.book(client, std::min(client.link.next_deadline(), next_room_state()));
}

void Server::drop(Time now, Connection& client, const char* fault) {
    if (fault != nullptr) {
        operator_log_.note(now, "dropped " + to_string(client.address) + ": " + fault);
    }
    directory_.remove(now, client);
    timer_queue_.book(client, kNever);
    --client.origin.clients;
    clients_.erase(client.link.id());
}

void Server::sweep(Time now) {
    std::vector<Connection*> silent;
    for (auto& [id, client] : clients_) {
        if (now > client.heard + limits_.client_silence) {
            silent.push_back(&client);
        }
    }
    std::ranges::sort(silent, {}, &Connection::number);
    for (Connection* client : silent) {
        drop(now, *client);
    }
    stars_.sweep(now);
    gate_.forget_idle(now);
    shed_memory(now);
}

void Server::shed_memory(Time now) {
    const auto bytes_of = [](const Connection& client) {
        return kConnectionBytes + client.link.held_bytes();
    };
    held_bytes_ = stars_.held_bytes();
    std::vector<Connection*> holders;
    for (auto& [id, client] : clients_) {
        held_bytes_ += bytes_of(client);
        holders.push_back(&client);
    }
    if (held_bytes_ <= limits_.memory_bytes) {
        return;
    }
    std::ranges::sort(holders, {}, [&](const Connection* client) {
        return std::pair{bytes_of(*client), client->number};
    });
    while (held_bytes_ > limits_.memory_bytes) {
        const std::size_t most = holders.empty() ? 0 : bytes_of(*holders.back());
        if (const std::size_t freed = stars_.shed_larger_than(now, most); freed > 0) {
            held_bytes_ -= freed;
        } else {
            held_bytes_ -= most;
            drop(now, *holders.back(), "the server is short of memory");
            holders.pop_back();
        }
    }
}

void Server::update(Time now) {
    if (now >= next_sweep_) {
        next_sweep_ = now + kSweepGap;
        sweep(now);
    }
    stars_.update(now);
    while (Connection* client = timer_queue_.take_due(now)) {
        serve(now, *client);
    }
}

ServerStats Server::stats() const {
    ServerStats stats = counts_;
    stats.clients = clients_.size();
    stats.lobbies = directory_.size();
    stats.stars = stars_.count();
    stats.held_bytes = held_bytes_;
    return stats;
}

} // namespace cohort::net::server
