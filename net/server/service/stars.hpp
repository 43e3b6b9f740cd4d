#pragma once

#include "net/server/service/directory.hpp"
#include "net/server/service/timer_queue.hpp"

namespace cohort::net::server {

/// The matches that the server runs. Each hub stands in its room like a member: it hears only the
/// others there, and knows them by their channels, wherever they move.
class Stars {
public:
    Stars(const Identity& identity, Entropy entropy, const Limits& limits, RoomDirectory& directory,
          OperatorLog& operator_log, std::deque<Datagram>& outbox)
        : identity_{identity}, entropy_{entropy}, limits_{limits}, directory_{directory},
          operator_log_{operator_log}, outbox_{outbox} {}

    [[nodiscard]] std::optional<Refusal> open(Time now, const Connection& host,
                                              const Roster& charter, bool spare_memory);
    void deliver(Time now, HostedStar& star, const Connection& from, ByteView datagram);
    void update(Time now);
    [[nodiscard]] Time next_deadline() const { return timer_queue_.next_deadline(); }

    /// Ends those that are deserted or have grown too large.
    void sweep(Time now);
    /// Ends the largest if it holds more than `bytes`, and returns what it held, or zero.
    [[nodiscard]] std::size_t shed_larger_than(Time now, std::size_t bytes);
    /// Has every hub pass its match to a player.
    void hand_over(Time now);

    [[nodiscard]] std::size_t count() const { return running_.size(); }
    [[nodiscard]] std::size_t held_bytes() const;

private:
    void send_out(HostedStar& star);
    void end(Time now, HostedStar& star, const char* how);

    const Identity& identity_;
    Entropy entropy_;
    const Limits& limits_;
    RoomDirectory& directory_;
    OperatorLog& operator_log_;
    std::deque<Datagram>& outbox_;
    std::vector<HostedStar*> running_;
    TimerQueue<HostedStar> timer_queue_;
    std::uint64_t opened_ = 0;
    bool handing_over_ = false;
};

} // namespace cohort::net::server
