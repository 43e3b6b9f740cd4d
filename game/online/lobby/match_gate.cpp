#include "game/online/lobby/match_gate.hpp"

namespace cohort::game {

void MatchGate::open(const net::Identity& identity, const net::lobby::Locate& locate,
                     std::optional<net::lobby::AdmissionGate::Policy> policy) {
    close();
    const std::scoped_lock lock{mutex_};
    if (policy) {
        gate_.emplace(identity, net::Entropy::from_system(), locate, std::move(*policy));
    } else {
        forwarder_.emplace(net::Entropy::from_system(), locate);
    }
}

void MatchGate::close() {
    const std::scoped_lock lock{mutex_};
    gate_.reset();
    forwarder_.reset();
}

void MatchGate::receive(net::Time now, const net::Datagram& datagram,
                        std::span<const net::Address> members) {
    const std::scoped_lock lock{mutex_};
    if (gate_) {
        gate_->receive(now, datagram);
    } else if (forwarder_) {
        forwarder_->receive(now, datagram, members);
    }
}

std::vector<net::Datagram> MatchGate::update(net::Time now) {
    const std::scoped_lock lock{mutex_};
    std::vector<net::Datagram> outgoing;
    if (gate_) {
        gate_->update(now);
    }
    while (auto datagram = gate_        ? gate_->poll_datagram(now)
                           : forwarder_ ? forwarder_->poll_datagram()
                                        : std::nullopt) {
        outgoing.push_back(std::move(*datagram));
    }
    return outgoing;
}

std::vector<net::lobby::Caller> MatchGate::waiting() const {
    const std::scoped_lock lock{mutex_};
    return gate_ ? gate_->waiting() : std::vector<net::lobby::Caller>{};
}

void MatchGate::answer(net::Time now, net::lobby::CallerId caller, bool admit) {
    const std::scoped_lock lock{mutex_};
    if (gate_) {
        gate_->answer(now, caller, admit);
    }
}

std::optional<net::lobby::GateNews> MatchGate::poll_news() {
    const std::scoped_lock lock{mutex_};
    return gate_ ? gate_->poll_news() : std::nullopt;
}

std::vector<net::PublicKey> MatchGate::admitted() const {
    const std::scoped_lock lock{mutex_};
    return gate_ ? std::vector(gate_->admitted().begin(), gate_->admitted().end())
                 : std::vector<net::PublicKey>{};
}

} // namespace cohort::game
