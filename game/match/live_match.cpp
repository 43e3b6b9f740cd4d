#include "game/match/live_match.hpp"

#include <chrono>
#include <utility>

#include "game/base/system/real_time.hpp"
#include "game/match/manual_clock.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kGoodbyeCheckEvery = 10ms;
/// The session gives a goodbye two seconds.
constexpr net::Duration kLongestGoodbye = 5s;

} // namespace

LiveMatch::LiveMatch(MatchEntry entry, PeerOptions options, std::shared_ptr<Transport> transport,
                     ManualClock* clock)
    : clock_{transport ? nullptr : clock}, jobs_{*options.jobs},
      peer_{std::move(entry), std::move(options), [this] { return now(); }},
      transport_{std::move(transport)} {
    if (clock_ != nullptr) {
        clock_->attach(peer_);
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

bool LiveMatch::leave() {
    if (!goodbye_deadline_) {
        peer_.leave();
        goodbye_deadline_ = now() + kLongestGoodbye;
    }
    const auto gone = [this] { return peer_.finish() || now() >= *goodbye_deadline_; };
    // Nobody else moves a manual clock between frames.
    while (clock_ != nullptr && !gone()) {
        clock_->advance(kGoodbyeCheckEvery);
    }
    return gone();
}

net::Time LiveMatch::now() const {
    return clock_ != nullptr ? clock_->now() : real_time();
}

void LiveMatch::end_jobs() {
    while (!leave()) {
        jobs_.run_for(kGoodbyeCheckEvery);
    }
    // A second call has nothing to wait for, on either clock.
    goodbye_deadline_ = net::kLongAgo;
    if (clock_ != nullptr) {
        std::exchange(clock_, nullptr)->detach();
    }
    network_.stop();
    simulation_.stop();
}

} // namespace cohort::game
