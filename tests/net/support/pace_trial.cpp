#include "tests/net/support/pace_trial.hpp"

namespace cohort::net {

PaceResult try_pace(const LinkGrade& link, std::uint64_t seed, Duration length) {
    using namespace std::chrono_literals;
    constexpr int kPeers = 4;
    SimulatedMatch match{
        {.peers = kPeers, .seed = seed, .faults = link.faults(), .clock_drift = 0.0001}};
    match.run_for(10s);
    const Time began = match.now();
    Duration stalled{};
    for (const Seat seat : match.players()) {
        stalled -= match.status(seat).stalled;
    }
    while (match.now() - began < length) {
        match.run_for(match.dice().between(0ms, 200ms));
        match.give(seat_at(static_cast<int>(match.dice().between(1, kPeers))), 40);
    }
    PaceResult result;
    for (const Seat seat : match.players()) {
        const SessionStatus status = match.status(seat);
        stalled += status.stalled;
        result.latency_ms += status.latency.mean_ms / kPeers;
        result.pace = status.pace;
        result.copies = status.peers.front().copies;
    }
    result.stalled_share = to_ms(stalled) / to_ms(match.now() - began) / kPeers;
    return result;
}

} // namespace cohort::net
