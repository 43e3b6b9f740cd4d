#include "game/match/live_match.hpp"

#include <algorithm>

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

/// Nothing wakes a thread that waits on a socket, so it looks up this often to see what the other
/// threads have told the session. Commands do not wait for it: they go at the turn's end anyway.
constexpr net::Duration kNetworkNap = 10ms;
constexpr net::Duration kSimulationNap = 50ms;
/// The session gives a goodbye two seconds.
constexpr net::Duration kLongestGoodbye = 5s;

} // namespace

LiveMatch::LiveMatch(Entry entry, PeerOptions options, std::shared_ptr<Transport> transport)
    : peer_{std::move(entry), std::move(options), real_time}, transport_{std::move(transport)},
      network_{[this](const std::stop_token& stop) { run_network(stop); }},
      simulation_{[this](const std::stop_token& stop) { run_simulation(stop); }} {}

LiveMatch::~LiveMatch() {
    end_threads();
}

Report LiveMatch::stop() {
    end_threads();
    return peer_.report();
}

void LiveMatch::end_threads() {
    if (!network_.joinable()) {
        return;
    }
    peer_.leave();
    const net::Time deadline = real_time() + kLongestGoodbye;
    while (!peer_.finish() && real_time() < deadline) {
        std::this_thread::sleep_for(kNetworkNap);
    }
    network_ = {};
    simulation_ = {};
}

void LiveMatch::run_network(const std::stop_token& stop) {
    // So that a flood at the port cannot keep the session from its deadlines.
    constexpr int kMostAtOnce = 256;
    while (!stop.stop_requested()) {
        for (int count = 0; transport_ && count < kMostAtOnce; ++count) {
            const auto datagram = transport_->receive();
            if (!datagram) {
                break;
            }
            peer_.receive(*datagram);
        }
        const std::vector<net::Datagram> outgoing = peer_.exchange();
        const net::Time now = real_time();
        const net::Time until = std::clamp(peer_.exchange_deadline(), now, now + kNetworkNap);
        if (transport_) {
            std::ranges::for_each(outgoing, [this](const auto& out) { transport_->send(out); });
            transport_->wait(until - now);
        } else {
            std::this_thread::sleep_until(until);
        }
    }
}

void LiveMatch::run_simulation(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        peer_.simulate();
        peer_.await_work(kSimulationNap);
    }
}

} // namespace cohort::game
