#pragma once

#include <memory>
#include <optional>

#include "game/base/jobs/job_runner.hpp"
#include "game/match/peer.hpp"
#include "game/match/peer_jobs.hpp"
#include "game/match/transport.hpp"

namespace cohort::game {

class ManualClock;

/// A peer on the real clock. The session is one job and the simulation another, so with threads a
/// dragged window stalls nobody and a slow tick delays no ack.
class LiveMatch {
public:
    /// Solo play has no transport, and only it heeds a `clock`, which must outlive the match.
    LiveMatch(MatchEntry entry, PeerOptions options, std::shared_ptr<Transport> transport,
              ManualClock* clock = nullptr);
    ~LiveMatch();
    LiveMatch(const LiveMatch&) = delete;
    LiveMatch& operator=(const LiveMatch&) = delete;

    [[nodiscard]] Match& match() { return peer_; }
    /// Null in solo play.
    [[nodiscard]] Transport* transport() const { return transport_.get(); }

    /// Says goodbye, and does not wait. Ask again until it is true: the others have then heard, or
    /// had time enough, and `stop` will not wait for them.
    [[nodiscard]] bool leave();
    /// Leaves the match if that is still to do, ends the jobs and sums up.
    Report stop();

private:
    [[nodiscard]] net::Time now() const;
    void end_jobs();

    ManualClock* clock_;
    JobRunner& jobs_;
    std::optional<net::Time> goodbye_deadline_;
    Peer peer_;
    std::shared_ptr<Transport> transport_;
    NetworkJob network_job_{peer_, transport_.get()};
    SimulationJob simulation_job_{peer_};
    RunningJob simulation_;
    RunningJob network_;
};

} // namespace cohort::game
