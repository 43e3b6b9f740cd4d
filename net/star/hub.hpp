#pragma once

#include "net/lockstep/roster.hpp"
#include "net/wire/datagram.hpp"

#include <memory>

namespace cohort::net::star {

/// What a hub needs of a roster: no rules, no addresses, and a password key that opens no lobby.
[[nodiscard]] Roster charter_of(const Roster& roster);

struct HubSummary {
    SeatSet members;
    int spectators = 0;
    std::uint32_t turn = 0; ///< The next to close.
};

/// The middle of a star. It queues each member's commands until their turn, closes turns on its own
/// clock, and sends them to everyone. It holds no world and no rules: a joiner gets both from a
/// member, a few pieces at a time. Like a `Session` it does no I/O and reads no clock:
///
///     for each arrived datagram: hub.receive(now, datagram);
///     if (now >= hub.next_deadline()) hub.update(now);
///     while (auto datagram = hub.poll_datagram()) ...;
class Hub {
public:
    /// The charter may be hostile.
    Hub(Time now, const Identity& identity, Entropy entropy, Roster charter);
    Hub(const Hub&) = delete;
    Hub& operator=(const Hub&) = delete;
    ~Hub();

    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    /// Costs nothing. `receive` and `close` may bring it forward.
    [[nodiscard]] Time next_deadline() const;

    /// Hands the match to one of its players' games. `finished` follows within two seconds.
    void close(Time now);
    /// Everyone has left, or nobody has been heard for minutes, or it has closed. Drop it.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] HubSummary summary() const;
    /// Roughly its memory: some 50 kB as a rule, and a few MiB at the very most.
    [[nodiscard]] std::size_t held_bytes() const;

private:
    class Workings;
    std::unique_ptr<Workings> workings_;
};

} // namespace cohort::net::star
