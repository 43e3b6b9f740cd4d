#pragma once

#include "game/base/jobs/job.hpp"
#include "game/match/peer.hpp"
#include "game/match/transport.hpp"

// The two jobs that drive a peer on the real clock.

namespace cohort::game {

/// Moves datagrams between a transport and the peer's session, and keeps the session's deadlines.
class NetworkJob final : public Job {
public:
    /// Solo play has no transport.
    NetworkJob(Peer& peer, Transport* transport) : peer_{peer}, transport_{transport} {}

    StepResult step() override;
    bool wait_for_input(net::Duration longest) override;

private:
    void take_in();

    Peer& peer_;
    Transport* transport_;
};

/// Runs the peer's ticks as they fall due. See `Peer::on_simulation_work` for when to wake it.
class SimulationJob final : public Job {
public:
    explicit SimulationJob(Peer& peer) : peer_{peer} {}

    StepResult step() override;

private:
    Peer& peer_;
};

} // namespace cohort::game
