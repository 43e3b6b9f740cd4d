#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "net/lobby/admission_gate.hpp"
#include "net/lobby/forwarder.hpp"

namespace cohort::game {

/// A player's part in admitting spectators to a running match. One that lacks the means, after a
/// crash, passes callers on to the other players. Any thread may call it.
class MatchGate {
public:
    /// With no `policy` it passes callers on.
    void open(const net::Identity& identity, const net::lobby::Locate& locate,
              std::optional<net::lobby::AdmissionGate::Policy> policy);
    void close();

    /// `members` are where the other players may be.
    void receive(net::Time now, const net::Datagram& datagram,
                 std::span<const net::Address> members);
    /// What it has to send.
    [[nodiscard]] std::vector<net::Datagram> update(net::Time now);

    [[nodiscard]] std::vector<net::lobby::Caller> waiting() const;
    void answer(net::Time now, net::lobby::CallerId caller, bool admit);
    [[nodiscard]] std::optional<net::lobby::GateNews> poll_news();
    /// The last few to be admitted.
    [[nodiscard]] std::vector<net::PublicKey> admitted() const;

private:
    mutable std::mutex mutex_;
    std::optional<net::lobby::AdmissionGate> gate_;
    std::optional<net::lobby::Forwarder> forwarder_;
};

} // namespace cohort::game
