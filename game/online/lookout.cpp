#include "game/online/lookout.hpp"

#include "game/online/station.hpp"
#include "net/lobby/guest.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kAskFor = 2s;
constexpr net::Duration kAskEvery = 4s;
constexpr net::Duration kLookoutNap = 20ms;

/// A guest that seeks only the former match. The passport is put back at once, for others to claim.
std::unique_ptr<net::lobby::Guest> make_scout(const Visitor& visitor, net::Time now) {
    const Passport passport = Passport::claim(visitor.folder, clues_to(visitor));
    if (!passport.former()) {
        return nullptr;
    }
    return std::make_unique<net::lobby::Guest>(
        now, net::lobby::Self{.identity = passport.identity()},
        net::lobby::Search{.former_match = passport.former()->match,
                           .former_members = passport.former()->members,
                           .give_up_at = now + kAskFor});
}

bool former_match_answers(const Visitor& visitor, const std::stop_token& stop) {
    const auto scout = make_scout(visitor, real_time());
    const auto socket = scout ? net::UdpSocket::open(0, reach_of(visitor)) : nullptr;
    while (socket && !scout->outcome() && !stop.stop_requested()) {
        const net::Time now = real_time();
        if (const auto datagram = socket->receive()) {
            scout->receive(now, *datagram);
        }
        scout->update(now);
        while (const auto datagram = scout->poll_datagram(now)) {
            socket->send(*datagram);
        }
        socket->wait(kLookoutNap);
    }
    return scout && scout->outcome() && std::holds_alternative<net::MatchInfo>(*scout->outcome());
}

} // namespace

Lookout::Lookout(const Visitor& visitor)
    : thread_{[this, visitor](const std::stop_token& stop) {
          for (net::Time next = real_time(); !stop.stop_requested();) {
              if (real_time() >= next) {
                  next = real_time() + kAskEvery;
                  found_ = former_match_answers(visitor, stop);
              }
              std::this_thread::sleep_for(kLookoutNap);
          }
      }} {}

} // namespace cohort::game
