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

GameBrowser::GameBrowser(OnlineOptions online)
    : online_{std::move(online)}, running_{online_.jobs->start(*this)} {}

GameBrowser::Findings GameBrowser::findings() const {
    const std::scoped_lock lock{mutex_};
    return findings_;
}

bool GameBrowser::begin_looking() {
    endpoint_ = Endpoint::open_for_looking(online_);
    if (!endpoint_) {
        return false;
    }
    endpoint_->lan_discovery().seek(true);
    if (const auto server = endpoint_->chosen_server()) {
        endpoint_->nat_traversal().use_server(*server);
        endpoint_->nat_traversal().browse(true);
    }
    began_ = real_time();
    return true;
}

StepResult GameBrowser::step() {
    if (!endpoint_ && !begin_looking()) {
        return StepResult::done();
    }
    const net::Time now = real_time();
    endpoint_->take_in(now);
    endpoint_->send_out(now);
    Findings findings{games_known_to(*endpoint_)};
    if (now - began_ > kServerOverdueAfter) {
        findings.server_trouble = server_trouble(endpoint_->nat_traversal());
    }
    const std::scoped_lock lock{mutex_};
    findings_ = std::move(findings);
    return StepResult::at(real_time() + kBrowserNap);
}

bool GameBrowser::wait_for_input(net::Duration longest) {
    endpoint_->wait(longest);
    return true;
}

} // namespace cohort::game
