#include "game/match/live_match.hpp"

#include <algorithm>

#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

/// Nothing wakes a thread that waits on a socket, so it looks up this often to see what the other
/// threads have told the session. Commands do not wait for it: they go at the turn's end anyway.
constexpr net::Duration kNetworkNap = 10ms;
constexpr net::Duration kSimulationNap = 50ms;
/// The session gives a goodbye two seconds.
constexpr net::Duration kLongestGoodbye = 5s;

HandCrank* present_crank = nullptr;

} // namespace

HandCrank::HandCrank() {
    present_crank = this;
}

HandCrank::~HandCrank() {
    present_crank = nullptr;
}

void HandCrank::turn(net::Duration duration) {
    for (const net::Time end = now_ + duration; engaged() && now_ < end;) {
        std::ignore = peer_->update();
        now_ = std::min(std::max(peer_->next_deadline(), now_ + 1ms), end);
    }
}

LiveMatch::LiveMatch(Entry entry, PeerOptions options, std::shared_ptr<Transport> transport)
    : crank_{transport ? nullptr : present_crank},
      peer_{std::move(entry), std::move(options),
            [this] { return crank_ != nullptr && crank_->engaged() ? crank_->now_ : real_time(); }},
      transport_{std::move(transport)} {
    if (crank_ != nullptr) {
        crank_->now_ = real_time();
        crank_->peer_ = &peer_;
        return;
    }
    network_ = std::jthread{[this](const std::stop_token& stop) { run_network(stop); }};
    simulation_ = std::jthread{[this](const std::stop_token& stop) { run_simulation(stop); }};
}

LiveMatch::~LiveMatch() {
    end_threads();
}

Report LiveMatch::stop() {
    end_threads();
    return peer_.report();
}

void LiveMatch::end_threads() {
    if (crank_ != nullptr && crank_->peer_ == &peer_) {
        peer_.leave();
        for (net::Duration left = kLongestGoodbye; !peer_.finish() && left > 0s;
             left -= kNetworkNap) {
            crank_->turn(kNetworkNap);
        }
        crank_->peer_ = nullptr;
    }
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
        for (const Introduction& news :
             transport_ ? transport_->poll_introductions() : std::vector<Introduction>{}) {
            peer_.with_session([&](net::Session& session, net::Time /*now*/) {
                session.introduce(news.key, news.addresses);
            });
        }
        while (const auto news = transport_ ? transport_->poll_gate_news() : std::nullopt) {
            peer_.tell(*news);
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
