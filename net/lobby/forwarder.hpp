#pragma once

#include <deque>
#include <span>

#include "net/lobby/admission.hpp"
#include "net/wire/rate_limit.hpp"

namespace cohort::net::lobby {

/// Carries callers' datagrams to another game's gate and back, for a member that cannot admit them
/// itself: a guest in a lobby, or a player who no longer knows the password. It cannot read them,
/// and the caller does not learn where the gate is.
class Forwarder {
public:
    Forwarder(Entropy entropy, Locate locate) : entropy_{entropy}, locate_{std::move(locate)} {}

    /// Any datagram of `Service::Admission`. A hello goes to all the `gates`, and what follows it
    /// to the first that has replied.
    void receive(Time now, const Datagram& datagram, std::span<const Address> gates);
    [[nodiscard]] std::optional<Datagram> poll_datagram() { return take_first(outgoing_); }

private:
    struct Route {
        Address caller;
        LinkId dial = 0;
        std::uint64_t name = 0;
        std::optional<Address> gate;
    };

    void pass_back(const Address& gate, const admission::Envelope& envelope);
    [[nodiscard]] Route* route_for(const Datagram& datagram);

    Entropy entropy_;
    Locate locate_;
    std::deque<Route> routes_;
    /// Anyone may call, and must not be able to fill this player's uplink.
    RateLimit forwarding_{10ms, 2s};
    std::deque<Datagram> outgoing_;
};

} // namespace cohort::net::lobby
