#pragma once

#include <mutex>
#include <thread>

#include "game/online/online_options.hpp"
#include "net/server/rooms.hpp"

namespace cohort::game {

/// A game that can be joined or watched.
struct FoundGame {
    net::KeyPin id{};
    std::string invite; ///< A `Joining::target`.
    net::server::Listing listing;
    bool nearby = false; ///< On the LAN, and not only in the server's list.
};

/// Keeps a list of the games on the LAN and on the visitor's server, in the background.
class GameBrowser {
public:
    struct Findings {
        std::vector<FoundGame> games; ///< Open lobbies first, and of those the nearby ones.
        std::string server_trouble;   ///< Part of a sentence.
    };

    explicit GameBrowser(const OnlineOptions& online);

    [[nodiscard]] Findings findings() const;

private:
    void run(const OnlineOptions& online, const std::stop_token& stop);

    mutable std::mutex mutex_;
    Findings findings_;
    std::jthread thread_; ///< Last, so that it ends before what it uses.
};

} // namespace cohort::game
