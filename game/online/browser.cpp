#include "game/online/browser.hpp"

#include "game/online/doorstep.hpp"
#include "game/online/station.hpp"
#include "game/support/real_time.hpp"

namespace cohort::game {
namespace {

constexpr net::Duration kBrowserNap = std::chrono::milliseconds{30};
constexpr net::Duration kServerOverdueAfter = std::chrono::seconds{3};

std::vector<FoundGame> games_known_to(Station& station) {
    std::vector<FoundGame> games;
    for (const net::Scout::Game& game : station.neighbourhood().games()) {
        games.push_back({game.advert.venue ? game.advert.venue->room : game.advert.pin,
                         net::write_invite(invite_to(game)), game.advert.listing, true});
    }
    const net::server::Client* server = station.outreach().server();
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

Browser::Browser(const Visitor& visitor)
    : thread_{[this, visitor](const std::stop_token& stop) { run(visitor, stop); }} {}

Browser::Findings Browser::findings() const {
    const std::scoped_lock lock{mutex_};
    return findings_;
}

void Browser::run(const Visitor& visitor, const std::stop_token& stop) {
    const std::shared_ptr<Station> station = Station::open_for_looking(visitor);
    if (!station) {
        return;
    }
    Outreach& outreach = station->outreach();
    station->neighbourhood().seek(true);
    if (const auto server = station->chosen_server()) {
        outreach.use_server(*server);
        outreach.browse(true);
    }
    for (const net::Time began = real_time(); !stop.stop_requested();
         station->await_datagram(kBrowserNap)) {
        const net::Time now = real_time();
        station->take_in(now);
        station->send_out(now);
        Findings findings{games_known_to(*station)};
        if (now - began > kServerOverdueAfter) {
            findings.server_trouble = server_trouble(outreach);
        }
        const std::scoped_lock lock{mutex_};
        findings_ = std::move(findings);
    }
}

} // namespace cohort::game
