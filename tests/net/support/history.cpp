#include "tests/net/support/history.hpp"

#include "net/virtual/faults.hpp"

#include <algorithm>

namespace cohort::net {

std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
    return Dice{state * 31 + value}.next();
}

Chain History::extend(Chain head, const Turn& turn) {
    Chain chain = mix(mix(mix(head, turn.number), turn.first_tick), turn.ticks);
    for (const TurnCommand& command : turn.commands) {
        chain = mix(mix(chain, number_of(command.seat)), command.number);
        for (const std::uint8_t byte : command.bytes) {
            chain = chain * 257 + byte;
        }
    }
    bool kicks = false;
    bool splits = false;
    for (const TurnNote& note : turn.notes) {
        chain = mix(mix(chain, static_cast<unsigned>(note.kind)), number_of(note.seat));
        chain = mix(mix(chain, static_cast<unsigned>(note.reason)), note.value);
        kicks = kicks || note.kind == TurnNote::Kind::Kicked;
        splits = splits || note.kind == TurnNote::Kind::Split;
    }
    for (const Seat seat : SeatSet::all()) {
        chain =
            chain * 33 + 2 * number_of(turn.drivers[seat]) + (turn.members.contains(seat) ? 1 : 0);
    }
    if (!nodes_.contains(chain)) {
        nodes_.emplace(chain, Node{head, turn.number, kicks, splits, turn.commands});
    }
    return chain;
}

std::vector<Chain> History::branch(Chain head) const {
    std::vector<Chain> chains;
    for (; head != 0; head = node(head).parent) {
        chains.push_back(head);
    }
    std::ranges::reverse(chains);
    return chains;
}

} // namespace cohort::net
