#pragma once

#include <map>
#include <utility>
#include <vector>

#include "engine/commands/command.hpp"
#include "game/records/format/records.hpp"
#include "net/session/events.hpp"

namespace cohort::game {

/// Every command that this process knows to be given but not yet applied: those of its player and
/// its bots, other players' that a pause holds back, and those that came with a loaded match.
class WaitingOrders {
public:
    struct Order {
        engine::Command command; ///< As it will arrive, rounded points and all.
        engine::Tick due = 0;    ///< When it is expected to be applied, at the earliest.
    };

    /// Those of a save, which wait for as long as the world's clock reads `tick`.
    void restore(engine::Tick tick, std::vector<format::RecordedCommand> saved);
    /// The session has taken a command.
    void add(const net::TurnCommand& command, engine::Tick due);
    /// Forgets those that `turn` applies, and learns of those that it holds back. True if that was
    /// any of `seat`'s.
    bool settle(const net::Turn& turn, net::Seat seat);
    /// The session has lost its place, and its commands with it.
    void drop_given() { given_.clear(); }

    /// What the first tick of `turn` applies.
    [[nodiscard]] std::vector<format::RecordedCommand> applied_by(const net::Turn& turn) const;
    /// All that wait at `tick`, with each seat's in the order given.
    [[nodiscard]] std::vector<format::RecordedCommand> all(engine::Tick tick) const;
    [[nodiscard]] std::vector<Order> of_seat(engine::Seat seat, engine::Tick tick) const;

private:
    struct Given {
        net::Bytes bytes;
        engine::Tick due = 0;
    };

    [[nodiscard]] std::vector<format::RecordedCommand> saved_at(engine::Tick tick) const;

    std::vector<format::RecordedCommand> saved_;
    engine::Tick saved_tick_ = 0;
    std::map<std::pair<net::Seat, net::CommandNumber>, Given> given_;
};

} // namespace cohort::game
