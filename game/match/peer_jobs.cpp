#include "game/match/peer_jobs.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

/// Nothing wakes a job that waits on a socket, so it looks up this often to see what the other
/// sides have told the session. Commands do not wait for it: they go at the turn's end anyway.
constexpr net::Duration kNetworkNap = std::chrono::milliseconds{10};
constexpr net::Duration kSimulationNap = std::chrono::milliseconds{50};
/// So that a flood at the port cannot keep the session from its deadlines.
constexpr int kMostDatagramsPerStep = 256;

} // namespace

StepResult NetworkJob::step() {
    if (transport_ != nullptr) {
        take_in();
    }
    const std::vector<net::Datagram> outgoing = peer_.exchange();
    const net::Time due = std::min(peer_.exchange_deadline(), real_time() + kNetworkNap);
    if (transport_ != nullptr) {
        for (const net::Datagram& datagram : outgoing) {
            transport_->send(datagram);
        }
        transport_->run_services();
    }
    return StepResult::at(due);
}

void NetworkJob::take_in() {
    for (int count = 0; count < kMostDatagramsPerStep; ++count) {
        const auto datagram = transport_->receive();
        if (!datagram) {
            break;
        }
        peer_.receive(*datagram);
    }
    for (const PeerAddresses& member : transport_->poll_peer_addresses()) {
        peer_.with_session([&](net::Session& session, net::Time /*now*/) {
            session.introduce(member.key, member.addresses);
        });
    }
    while (const auto news = transport_->poll_gate_news()) {
        peer_.tell(*news);
    }
}

bool NetworkJob::wait_for_input(net::Duration longest) {
    if (transport_ != nullptr) {
        transport_->wait(longest);
    }
    return transport_ != nullptr;
}

StepResult SimulationJob::step() {
    peer_.simulate();
    return StepResult::at(std::min(peer_.simulation_deadline(), real_time() + kSimulationNap));
}

} // namespace cohort::game
