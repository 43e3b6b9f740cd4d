#pragma once

#include <memory>

#include "game/base/jobs/job_runner.hpp"
#include "game/match/peer.hpp"
#include "game/match/peer_jobs.hpp"
#include "game/match/transport.hpp"

namespace cohort::game {

/// While one exists, a solo `LiveMatch` has no threads, and its time passes only here. So a match
/// in a window goes the same way however fast the machine is.
class HandCrank {
public:
    HandCrank();
    HandCrank(const HandCrank&) = delete;
    HandCrank& operator=(const HandCrank&) = delete;
    ~HandCrank();

    /// Whether there is a match to turn.
    [[nodiscard]] bool engaged() const { return peer_ != nullptr; }
    void turn(net::Duration duration);

private:
    friend class LiveMatch;

    Peer* peer_ = nullptr;
    net::Time now_;
};

/// A peer on the real clock. The session is one job and the simulation another, so with threads a
/// dragged window stalls nobody and a slow tick delays no ack.
class LiveMatch {
public:
    /// Solo play has no transport.
    LiveMatch(Entry entry, PeerOptions options, std::shared_ptr<Transport> transport);
    ~LiveMatch();
    LiveMatch(const LiveMatch&) = delete;
    LiveMatch& operator=(const LiveMatch&) = delete;

    [[nodiscard]] Match& match() { return peer_; }
    /// Null in solo play.
    [[nodiscard]] Transport* transport() const { return transport_.get(); }

    /// Leaves the match if that is still to do, ends the jobs and sums up.
    Report stop();

private:
    void end_jobs();

    HandCrank* crank_;
    JobRunner& jobs_;
    Peer peer_;
    std::shared_ptr<Transport> transport_;
    NetworkJob network_job_{peer_, transport_.get()};
    SimulationJob simulation_job_{peer_};
    RunningJob simulation_;
    RunningJob network_;
};

} // namespace cohort::game
