#pragma once

#include "net/link/handshake.hpp"
#include "net/session/roster.hpp"

namespace cohort::net {

/// What a member says about its running match.
struct MatchInfo {
    std::uint16_t version = kProtocolVersion; ///< If it is not ours, the rest is unknown.
    MatchId match = 0;
    Seat seat{}; ///< The asker's, if it has one.
    bool spectators_allowed = false;
    Address address; ///< The one that answered.
    PublicKey key{};
    std::optional<HubLocation> hub; ///< Set for a star. A stranger is told only whoever answers.
};

/// Asks "is a match running here, and have I a seat in it?", disturbing nobody. It asks until it
/// is answered or dropped.
class Inquiry {
public:
    Inquiry(const Identity& identity, Entropy entropy, std::vector<Address> addresses,
            const std::optional<Pass>& pass = {});

    /// It is asked from the next try on.
    void add_address(const Address& address) { addresses_.push_back(address); }
    void receive(Time now, const Datagram& datagram);
    [[nodiscard]] std::optional<Datagram> poll_datagram(Time now);
    [[nodiscard]] const std::optional<MatchInfo>& answer() const { return answer_; }
    /// Goes on listening, for someone else.
    void forget_answer() { answer_.reset(); }

private:
    Dial dial_;
    std::vector<Address> addresses_;
    std::size_t unasked_ = 0;
    std::optional<MatchInfo> answer_;
};

} // namespace cohort::net
