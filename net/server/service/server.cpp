#include "net/server/service/server.hpp"

#include "net/server/service/directory.hpp"
#include "net/server/service/relay_permissions.hpp"
#include "net/server/service/stars.hpp"
#include "net/server/service/timer_queue.hpp"
#include "net/wire/take_first.hpp"

#include <unordered_map>

namespace cohort::net::server {
namespace {

constexpr Duration kSweepGap = std::chrono::milliseconds{250};
/// Changes that come quicker are told together.
constexpr Duration kRoomStateGap = std::chrono::milliseconds{20};
constexpr Rate kTicketsPerClient{20, 5};
/// A link's records of what it sent, its empty queues, a room request, and a share of a room.
constexpr std::size_t kConnectionBytes = std::size_t{16} << 10;

} // namespace

class Server::Inner {
public:
    Inner(Entropy entropy, const Limits& limits)
        : limits_{limits}, identity_{Identity::generate(entropy)},
          gate_{identity_, entropy.fork(), limits_},
          directory_{limits_, operator_log, [this](Connection& client) { owe_room_state(client); }},
          stars_{identity_, entropy.fork(), limits_, directory_, operator_log, outbox} {}

    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] Time next_deadline() const;
    [[nodiscard]] ServerStats stats() const;

    void stop(Time now) {
        stopping_ = true;
        stars_.hand_over(now);
    }
    [[nodiscard]] bool stopped() const { return stopping_ && stars_.count() == 0; }

    OperatorLog operator_log;
    std::deque<Datagram> outbox;

private:
    void answer_ticket_request(Time now, const Datagram& datagram);
    void take_hello(Time now, const Datagram& datagram);
    void take_stranger(Time now, const Datagram& datagram, LinkId id);
    void take_sealed(Time now, const Datagram& datagram, Connection& client);
    void take_relayed(Time now, const Datagram& datagram, Connection& client);
    void relay(Time now, Connection& from, Connection& to, ByteView parcel);
    [[nodiscard]] bool within_rates(Time now, Connection& client, std::size_t bytes);
    void note_source(Time now, Connection& client, const Address& from, bool newest);
    /// What is wrong with the client, if it must go.
    [[nodiscard]] const char* read_messages(Time now, Connection& client);
    void obey(Time now, Connection& client, RoomRequest room_request);
    void obey(Time now, Connection& client, Browse browse);
    void obey(Time now, Connection& client, const OpenStar& request);

    void send_ticket_packet(Time now, const Address& to, const TicketPacket& ticket_packet);
    void owe_room_state(Connection& client);
    void serve(Time now, Connection& client);
    [[nodiscard]] RoomState room_state_of(const Connection& client) const;
    void drop(Time now, Connection& client, const char* fault = nullptr);
    void sweep(Time now);
    void shed_memory(Time now);
    [[nodiscard]] bool has_spare_memory() const;
    [[nodiscard]] std::optional<Refusal> refusal_at_door(const Address& from) const;

    Limits limits_;
    Identity identity_;
    TicketGate gate_;
    RoomDirectory directory_;
    /// The ids are the server's own random numbers, so no client can make them collide.
    std::unordered_map<LinkId, Connection> clients_;
    std::uint64_t clients_admitted_ = 0;
    TimerQueue<Connection> timer_queue_;
    Time next_sweep_ = kLongAgo;
    std::size_t held_bytes_ = 0; ///< As of the last sweep, with the clients admitted since.
    TokenBucket ticket_packets_;
    ServerStats counts_;
    Bytes scratch_;
    Stars stars_;
    bool stopping_ = false;
};

void Server::Inner::receive(Time now, const Datagram& datagram) {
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
    } else if (bytes.front() == TicketPacket::lead(TicketPacketKind::Request)) {
        answer_ticket_request(now, datagram);
    } else {
        ++counts_.junk;
    }
}

bool Server::Inner::has_spare_memory() const {
    return !stopping_ && held_bytes_ < limits_.memory_bytes / 4 * 3;
}

std::optional<Refusal> Server::Inner::refusal_at_door(const Address& from) const {
    if (gate_.has_too_many(from)) {
        return Refusal::TooManyFromAddress;
    }
    if (clients_.size() >= limits_.clients || !has_spare_memory()) {
        return Refusal::ServerFull;
    }
    return std::nullopt;
}

void Server::Inner::answer_ticket_request(Time now, const Datagram& datagram) {
    if (stopping_) {
        return;
    }
    TicketPacket answer{TicketPacket::lead(TicketPacketKind::Admission),
                        *addressee_of(datagram.bytes)};
    if (const auto refusal = refusal_at_door(datagram.address)) {
        answer.refusal = static_cast<std::uint8_t>(*refusal) + 1;
    } else {
        answer.ticket = gate_.ticket_for(now, datagram.address);
    }
    // Not rationed: a flood of ticket requests would then shut real ones out.
    outbox.push_back({datagram.address, encode(answer)});
}

void Server::Inner::take_hello(Time now, const Datagram& datagram) {
    auto reply = refusal_at_door(datagram.address) ? std::nullopt : gate_.greet(now, datagram);
    if (reply) {
        outbox.push_back({datagram.address, std::move(*reply)});
    } else {
        ++counts_.junk;
    }
}

void Server::Inner::take_stranger(Time now, const Datagram& datagram, LinkId id) {
    auto entrant =
        is_for(Service::Server, datagram.bytes) ? gate_.admit(now, datagram) : std::nullopt;
    if (!entrant || refusal_at_door(datagram.address)) {
        ++counts_.junk;
        send_ticket_packet(now, datagram.address,
                           {TicketPacket::lead(TicketPacketKind::Stranger), id});
        return;
    }
    Connection& client = clients_
                             .try_emplace(id, now, ++clients_admitted_, std::move(entrant->link),
                                          datagram.address, entrant->origin)
                             .first->second;
    ++client.origin.clients;
    held_bytes_ += kConnectionBytes;
    client.link.set_message_limit(Channel::Control, kMaxClientMessageBytes);
    client.link.set_message_limit(Channel::Bulk, 0);
    take_sealed(now, datagram, client);
}

void Server::Inner::send_ticket_packet(Time now, const Address& to,
                                       const TicketPacket& ticket_packet) {
    if (ticket_packets_.take(now, limits_.stranger_ticket_packets)) {
        outbox.push_back({to, encode(ticket_packet)});
    }
}

bool Server::Inner::within_rates(Time now, Connection& client, std::size_t bytes) {
    const bool within =
        client.datagrams.take(now, limits_.datagrams_per_client) &&
        client.bytes.take(now, limits_.bytes_per_client, static_cast<std::int64_t>(bytes)) &&
        (client.origin.exempt || client.origin.datagrams.take(now, limits_.datagrams_per_address));
    counts_.over_rate += within ? 0 : 1;
    return within;
}

void Server::Inner::note_source(Time now, Connection& client, const Address& from, bool newest) {
    if (from == client.address) {
        client.heard = now;
    } else if (newest && client.tickets.take(now, kTicketsPerClient)) {
        outbox.push_back(
            {from, encode(TicketPacket{.first = TicketPacket::lead(TicketPacketKind::Admission),
                                       .id = client.link.id(),
                                       .ticket = gate_.ticket_for(now, from)})});
    }
}

void Server::Inner::take_relayed(Time now, const Datagram& datagram, Connection& client) {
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

void Server::Inner::relay(Time now, Connection& from, Connection& to, ByteView parcel) {
    const RelayPermission way = relay_permission(from, to);
    if (way == RelayPermission::None) {
        ++counts_.stray;
    } else if (way == RelayPermission::Rationed &&
               !from.bytes_as_caller.take(now, limits_.bytes_per_caller, std::ssize(parcel))) {
        ++counts_.over_rate;
    } else {
        ++counts_.relayed;
        outbox.push_back({to.address, to.tunnel.wrap(from.channel, parcel)});
    }
}

void Server::Inner::take_sealed(Time now, const Datagram& datagram, Connection& client) {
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
        outbox.push_back({client.address, client.link.seal(now)});
    }
    timer_queue_.book(client, std::min(client.due, now));
}

const char* Server::Inner::read_messages(Time now, Connection& client) {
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

void Server::Inner::obey(Time now, Connection& client, RoomRequest room_request) {
    directory_.grant(now, client, std::move(room_request), has_spare_memory());
}

void Server::Inner::obey(Time now, Connection& client, Browse /*browse*/) {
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

void Server::Inner::obey(Time now, Connection& client, const OpenStar& request) {
    const auto refusal = stars_.open(now, client, request.charter, has_spare_memory());
    client.star_refusal.reset();
    if (refusal) {
        client.star_refusal = StarRefusal{request.charter.match, *refusal};
    }
    owe_room_state(client);
}

void Server::Inner::owe_room_state(Connection& client) {
    client.owed_room_state = true;
    timer_queue_.book(client, std::min(client.due, client.told + kRoomStateGap));
}

RoomState Server::Inner::room_state_of(const Connection& client) const {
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

void Server::Inner::serve(Time now, Connection& client) {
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
        outbox.push_back({client.address, client.link.seal(now)});
    }
    timer_queue_.book(client, std::min(client.link.next_deadline(), next_room_state()));
}

void Server::Inner::drop(Time now, Connection& client, const char* fault) {
    if (fault != nullptr) {
        operator_log.note(now, "dropped " + to_string(client.address) + ": " + fault);
    }
    directory_.remove(now, client);
    timer_queue_.book(client, kNever);
    --client.origin.clients;
    clients_.erase(client.link.id());
}

void Server::Inner::sweep(Time now) {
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

void Server::Inner::shed_memory(Time now) {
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

void Server::Inner::update(Time now) {
    if (now >= next_sweep_) {
        next_sweep_ = now + kSweepGap;
        sweep(now);
    }
    stars_.update(now);
    while (Connection* client = timer_queue_.take_due(now)) {
        serve(now, *client);
    }
}

Time Server::Inner::next_deadline() const {
    return std::min({next_sweep_, timer_queue_.next_deadline(), stars_.next_deadline()});
}

ServerStats Server::Inner::stats() const {
    ServerStats stats = counts_;
    stats.clients = clients_.size();
    stats.lobbies = directory_.rooms().size();
    stats.stars = stars_.count();
    stats.held_bytes = held_bytes_;
    return stats;
}

Server::Server(Entropy entropy, const Limits& limits)
    : inner_{std::make_unique<Inner>(entropy, limits)} {}

Server::~Server() = default;

void Server::receive(Time now, const Datagram& datagram) {
    inner_->receive(now, datagram);
}

void Server::update(Time now) {
    inner_->update(now);
}

std::optional<Datagram> Server::poll_datagram() {
    return take_first(inner_->outbox);
}

Time Server::next_deadline() const {
    return inner_->next_deadline();
}

void Server::stop(Time now) {
    inner_->stop(now);
}

bool Server::stopped() const {
    return inner_->stopped();
}

std::optional<std::string> Server::poll_log() {
    return inner_->operator_log.poll();
}

ServerStats Server::stats() const {
    return inner_->stats();
}

} // namespace cohort::net::server
