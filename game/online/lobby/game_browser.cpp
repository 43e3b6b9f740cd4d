#include "game/online/lobby/game_browser.hpp"

#include "game/base/system/real_time.hpp"
#include "game/online/lobby/endpoint.hpp"
#include "game/online/lobby/host_invite.hpp"

namespace cohort::game {
namespace {

constexpr net::Duration kBrowserNap = std::chrono::milliseconds{30};
constexpr net::Duration kServerOverdueAfter = std::chrono::seconds{3};

std::vector<FoundGame> games_known_to(Endpoint& endpoint) {
    std::vector<FoundGame> games;
    for (const net::LanSeeker::Game& game : endpoint.lan_discovery().games()) {
        games.push_back({game.advert.venue ? game.advert.venue->room : game.advert.pin,
                         net::write_invite(invite_to(game)), game.advert.listing, true});
    }
    const net::server::ServerClient* server = endpoint.nat_traversal().server();
    if (server != nullptr && server->lobbies()) {
        for (const net::server::ListedLobby& lobby : *server->lobbies()) {
            if (std::ranges::count(games, lobby.room, &FoundGame::id) == 0) {
                games.push_back({lobby.room,
                                 net::write_invite({.pin = lobby.room, .server = server->server()}),
                                 lobby.listing});
            }
        }
    }
    std::ranges::sort(games, {}, [](const FoundGame& game) {
        return std::tuple{game.listing.started, !game.nearby, game.listing.name, game.id};
    });
    return games;
}

} // namespace

GameBrowser::GameBrowser(const OnlineOptions& online)
    : thread_{[this, online](const std::stop_token& stop) { run(online, stop); }} {}

GameBrowser::Findings GameBrowser::findings() const {
    const std::scoped_lock lock{mutex_};
    return findings_;
}

void GameBrowser::run(const OnlineOptions& online, const std::stop_token& stop) {
    const std::shared_ptr<Endpoint> endpoint = Endpoint::open_for_looking(online);
    if (!endpoint) {
        return;
    }
    NatTraversal& nat_traversal = endpoint->nat_traversal();
    endpoint->lan_discovery().seek(true);
    if (const auto server = endpoint->chosen_server()) {
        nat_traversal.use_server(*server);
        nat_traversal.browse(true);
    }
    for (const net::Time began = real_time(); !stop.stop_requested();
         endpoint->await_datagram(kBrowserNap)) {
        const net::Time now = real_time();
        endpoint->take_in(now);
        endpoint->send_out(now);
        Findings findings{games_known_to(*endpoint)};
        if (now - began > kServerOverdueAfter) {
            findings.server_trouble = server_trouble(nat_traversal);
        }
        const std::scoped_lock lock{mutex_};
        findings_ = std::move(findings);
    }
}

} // namespace cohort::game
