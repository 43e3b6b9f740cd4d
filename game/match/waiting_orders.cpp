#include "game/match/waiting_orders.hpp"

#include "game/match/match.hpp"

namespace cohort::game {

void WaitingOrders::restore(engine::Tick tick, std::vector<format::RecordedCommand> saved) {
    saved_ = std::move(saved);
    saved_tick_ = tick;
    for (format::RecordedCommand& recorded : saved_) {
        recorded.tick = tick;
    }
}

void WaitingOrders::add(const net::TurnCommand& command, engine::Tick due) {
    given_[{command.seat, command.number}] = {command.bytes, due};
}

bool WaitingOrders::settle(const net::Turn& turn, net::Seat seat) {
    bool changed = false;
    net::PerSeat<net::CommandNumber> applied;
    for (const net::TurnCommand& command : turn.commands) {
        applied[command.seat] = command.number;
    }
    std::erase_if(given_, [&](const auto& entry) {
        const auto [owner, number] = entry.first;
        const bool gone = number <= applied[owner] || !turn.mine.contains(owner);
        changed = changed || (gone && owner == seat);
        return gone;
    });
    for (const net::TurnCommand& command : turn.waiting) {
        const bool news =
            given_.try_emplace({command.seat, command.number}, Given{command.bytes}).second;
        changed = changed || (news && command.seat == seat);
    }
    return changed;
}

std::vector<format::RecordedCommand> WaitingOrders::saved_at(engine::Tick tick) const {
    // They are never used up, since a repair or a rejoin may come back to that tick.
    return tick == saved_tick_ ? saved_ : std::vector<format::RecordedCommand>{};
}

std::vector<format::RecordedCommand> WaitingOrders::applied_by(const net::Turn& turn) const {
    const auto tick = static_cast<engine::Tick>(turn.first_tick);
    std::vector<format::RecordedCommand> commands = saved_at(tick);
    for (const net::TurnCommand& command : turn.commands) {
        commands.push_back({tick, to_engine(command.seat).number, command.bytes});
    }
    return commands;
}

std::vector<format::RecordedCommand> WaitingOrders::all(engine::Tick tick) const {
    std::vector<format::RecordedCommand> commands = saved_at(tick);
    for (const auto& [key, given] : given_) {
        commands.push_back({tick, to_engine(key.first).number, given.bytes});
    }
    return commands;
}

std::vector<WaitingOrders::Order> WaitingOrders::of_seat(engine::Seat seat,
                                                         engine::Tick tick) const {
    std::vector<Order> orders;
    const auto take = [&](engine::Seat owner, const net::Bytes& bytes, engine::Tick due) {
        if (auto command = owner == seat ? engine::decode(bytes, seat) : std::nullopt) {
            orders.push_back({std::move(*command), due});
        }
    };
    for (const format::RecordedCommand& recorded : saved_at(tick)) {
        take(engine::Seat{recorded.seat}, recorded.command, tick);
    }
    for (const auto& [key, given] : given_) {
        take(to_engine(key.first), given.bytes, given.due);
    }
    return orders;
}

} // namespace cohort::game
