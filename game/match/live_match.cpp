#include "game/match/live_match.hpp"

#include <algorithm>

#include "game/base/system/real_time.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kGoodbyeCheckEvery = 10ms;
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
    : crank_{transport ? nullptr : present_crank}, jobs_{*options.jobs},
      peer_{std::move(entry), std::move(options),
            [this] { return crank_ != nullptr && crank_->engaged() ? crank_->now_ : real_time(); }},
      transport_{std::move(transport)} {
    if (crank_ != nullptr) {
        crank_->now_ = real_time();
        crank_->peer_ = &peer_;
        return;
    }
    peer_.on_simulation_work([this] { simulation_.wake(); });
    simulation_ = jobs_.start(simulation_job_);
    network_ = jobs_.start(network_job_);
}

LiveMatch::~LiveMatch() {
    end_jobs();
}

Report LiveMatch::stop() {
    end_jobs();
    return peer_.report();
}

void LiveMatch::end_jobs() {
    if (crank_ != nullptr && crank_->peer_ == &peer_) {
        peer_.leave();
        for (net::Duration left = kLongestGoodbye; !peer_.finish() && left > 0s;
             left -= kGoodbyeCheckEvery) {
            crank_->turn(kGoodbyeCheckEvery);
        }
        crank_->peer_ = nullptr;
    }
    if (network_.done()) {
        return;
    }
    peer_.leave();
    const net::Time deadline = real_time() + kLongestGoodbye;
    while (!peer_.finish() && real_time() < deadline) {
        jobs_.run_for(kGoodbyeCheckEvery);
    }
    network_.stop();
    simulation_.stop();
}

} // namespace cohort::game
