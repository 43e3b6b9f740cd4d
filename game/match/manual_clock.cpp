#include "game/match/manual_clock.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "game/base/system/real_time.hpp"
#include "game/match/peer.hpp"

namespace cohort::game {

void ManualClock::advance(net::Duration duration) {
    constexpr net::Duration kLeastStep = std::chrono::milliseconds{1};
    for (const net::Time end = now_ + duration; has_match() && now_ < end;) {
        std::ignore = peer_->update();
        now_ = std::min(std::max(peer_->next_deadline(), now_ + kLeastStep), end);
    }
}

net::Time ManualClock::now() const {
    return has_match() ? now_ : real_time();
}

void ManualClock::attach(Peer& peer) {
    now_ = real_time();
    peer_ = &peer;
}

} // namespace cohort::game
