#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "game/base/jobs/job_runner.hpp"
#include "game/online/online_options.hpp"
#include "net/server/rooms.hpp"

namespace cohort::game {

class Endpoint;

/// A game that can be joined or watched.
struct FoundGame {
    net::KeyPin id{};
    std::string invite; ///< A `Joining::target`.
    net::server::Listing listing;
    bool nearby = false; ///< On the LAN, and not only in the server's list.
};

/// Keeps a list of the games on the LAN and on the chosen server, in the background.
class GameBrowser final : private Job {
public:
    struct Findings {
        std::vector<FoundGame> games; ///< Open lobbies first, and of those the nearby ones.
        std::string server_trouble;   ///< Part of a sentence.
    };

    explicit GameBrowser(OnlineOptions online);

    [[nodiscard]] Findings findings() const;

private:
    StepResult step() override;
    bool wait_for_input(net::Duration longest) override;
    /// False if no port is free.
    [[nodiscard]] bool begin_looking();

    mutable std::mutex mutex_;
    Findings findings_;

    // The job's own.
    OnlineOptions online_;
    std::shared_ptr<Endpoint> endpoint_;
    net::Time began_;

    RunningJob running_;
};

} // namespace cohort::game
