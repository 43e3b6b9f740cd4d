#pragma once

#include "net/server/service/stars.hpp"
#include "net/wire/non_copyable.hpp"

#include <unordered_map>

namespace cohort::net::server {

/// What the server holds now, and what it has done since it started.
struct ServerStats {
    std::size_t clients = 0;
    std::size_t lobbies = 0;
    std::size_t stars = 0;
    std::size_t held_bytes = 0;
    std::uint64_t relayed = 0;   ///< Datagrams carried from one member to another.
    std::uint64_t for_stars = 0; ///< Datagrams carried to a star's hub.
    std::uint64_t junk = 0;      ///< Malformed, forged or replayed, or on a link that is not known.
    std::uint64_t stray = 0;     ///< Genuine, but for nobody whom the sender may reach.
    std::uint64_t over_rate = 0;

    bool operator==(const ServerStats&) const = default;
};

/// What `cohort serve` runs: it lists lobbies, introduces and relays between the members of each,
/// and runs their stars. It does no I/O and reads no clock. Its loop:
///
///     for each arrived datagram: server.receive(now, datagram);
///     server.update(now);
///     while (auto datagram = server.poll_datagram()) ...;
///     sleep until server.next_deadline() or a datagram;
class Server : NonCopyable {
public:
    explicit Server(Entropy entropy, const Limits& limits = {});

    /// What it relays is ready for `poll_datagram` at once.
    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram() { return take_first(outbox_); }
    [[nodiscard]] Time next_deadline() const {
        return std::min({next_sweep_, timer_queue_.next_deadline(), stars_.next_deadline()});
    }

    /// Opens nothing more, and hands each star to one of its players.
    void stop(Time now);
    /// Within a few seconds of `stop`: nothing is left that anyone must hear.
    [[nodiscard]] bool stopped() const { return stopping_ && stars_.count() == 0; }

    /// The next line for the operator. What clients wrote in it is printable UTF-8.
    [[nodiscard]] std::optional<std::string> poll_log() { return operator_log_.poll(); }
    [[nodiscard]] ServerStats stats() const;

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

    void owe_room_state(Connection& client);
    void serve(Time now, Connection& client);
    [[nodiscard]] RoomState room_state_of(const Connection& client) const;
    void drop(Time now, Connection& client, const char* fault = nullptr);
    void sweep(Time now);
    void shed_memory(Time now);
    [[nodiscard]] bool has_spare_memory() const {
        return !stopping_ && held_bytes_ < limits_.memory_bytes / 4 * 3;
    }
    [[nodiscard]] std::optional<Refusal> refusal_for(const Address& from) const;

    OperatorLog operator_log_;
    std::deque<Datagram> outbox_;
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

} // namespace cohort::net::server
