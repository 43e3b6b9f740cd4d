#pragma once

#include <atomic>
#include <memory>

#include "game/base/jobs/job_runner.hpp"
#include "game/online/online_options.hpp"

namespace cohort::net::lobby {
class Guest;
}

namespace cohort::game {

class Endpoint;

/// Watches, in the background, for a running match that has a seat for this data folder. It asks
/// only the members of matches that were played from there. Drop it before joining.
class RejoinProbe final : private Job {
public:
    explicit RejoinProbe(OnlineOptions online);

    /// Whether `LobbyJob::join` with `only_rejoin` would get the seat back.
    [[nodiscard]] bool can_rejoin() const { return found_; }

private:
    StepResult step() override;
    bool wait_for_input(net::Duration longest) override;
    /// Does nothing if there is no former match, or no free port.
    void begin_asking();
    void serve_socket();

    std::atomic<bool> found_ = false;

    // The job's own.
    OnlineOptions online_;
    net::Time ask_at_ = net::kLongAgo;
    std::shared_ptr<Endpoint> endpoint_; ///< Null between two askings, like `guest_`.
    std::shared_ptr<net::lobby::Guest> guest_;

    RunningJob running_;
};

} // namespace cohort::game
