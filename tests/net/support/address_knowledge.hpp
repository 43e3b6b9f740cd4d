#pragma once

#include "net/virtual/network.hpp"

namespace cohort::net {

/// The most that anyone in a star could know of addresses, whatever the protocol chose to say: each
/// datagram shows its source, and one with room for addresses tells all that its sender then knew.
/// A process is named by any address that it has had.
class AddressKnowledge {
public:
    /// A process starts at `address`, and is given the `known` ones.
    void start(const Address& address, std::span<const Address> known);
    void move(const Address& from, const Address& to) { minds_at_[to] = minds_at_.at(from); }
    /// A datagram has reached a process that runs.
    void hear(const Flight& flight);

    /// Whether either of two processes could know where the other now is.
    [[nodiscard]] bool could_meet(const Address& one, const Address& other) const;

private:
    using Mind = std::map<Address, Time>; ///< Since when it could know each.

    std::map<Address, std::size_t> minds_at_;
    std::vector<Mind> minds_;
};

} // namespace cohort::net
