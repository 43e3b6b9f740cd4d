#pragma once

#include "net/session/events.hpp"

#include <unordered_map>

namespace cohort::net {

/// Names a turn together with all the turns before it. Zero is the start of the match.
using Chain = std::uint64_t;

[[nodiscard]] std::uint64_t mix(std::uint64_t state, std::uint64_t value);

/// Every turn that any peer of a match has run, as a tree. Peers that agree walk one branch.
class History {
public:
    struct Node {
        Chain parent = 0;
        TurnNumber turn = 0;
        bool kicks = false;
        bool splits = false;
        std::vector<TurnCommand> commands;
    };

    [[nodiscard]] Chain extend(Chain head, const Turn& turn);
    [[nodiscard]] const Node& node(Chain chain) const { return nodes_.at(chain); }
    /// From turn 0 to `head`.
    [[nodiscard]] std::vector<Chain> branch(Chain head) const;

private:
    std::unordered_map<Chain, Node> nodes_;
};

} // namespace cohort::net
