#include "game/online/attendance.hpp"

#include <algorithm>

#include "game/online/seating.hpp"
#include "game/support/real_time.hpp"
#include "game/support/text.hpp"
#include "net/lobby/text.hpp"
#include "net/star/hub.hpp"
#include "net/star/place.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostLobbyLines = 100;

bool among(const std::vector<net::Person>& people, const net::Person& person) {
    return std::ranges::find(people, person.id, &net::Person::id) != people.end();
}

net::server::Listing listing_of(const net::lobby::Party& party, const engine::MatchSetup& setup) {
    const auto players = static_cast<std::uint8_t>(count_players(party.people()));
    return {.name = party.people().front().name,
            .map = setup.scenario
                       ? net::lobby::tidy_text(setup.scenario->name, net::server::kMaxMapNameBytes)
                       : std::string{engine::kMapTypeIds[static_cast<std::size_t>(setup.map)]},
            .players = players,
            .seats = party.terms().room};
}

FormerMatch record_of(const net::Roster& roster) {
    FormerMatch record{.match = roster.match, .kick_after = roster.options.kick_after};
    for (const net::RosterSeat& player : roster.players) {
        std::ranges::copy(player.addresses, std::back_inserter(record.members));
        record.players.push_back(player.key);
    }
    if (const auto hub = net::star::hub_of(roster)) {
        record.members.push_back(hub->address);
    }
    return record;
}

} // namespace

Attendance::Attendance(std::shared_ptr<Station> station) : station_{std::move(station)} {
    view_.port = station_->port();
}

void Attendance::secure_key() {
    view_.key_warning = station_->passport().secure_key(station_->visitor().folder);
}

void Attendance::follow(net::lobby::Party& party) {
    for (const net::Person& person : view_.people) {
        if (!among(party.people(), person)) {
            announce({}, tr("{} has left.", person.name));
        }
    }
    for (const net::Person& person : party.people()) {
        if (!view_.people.empty() && !among(view_.people, person)) {
            announce({}, person.seat == net::Seat::None ? tr("{} has come to watch.", person.name)
                                                        : tr("{} has joined.", person.name));
        }
    }
    view_.people = party.people();
    while (auto said = party.poll_chat()) {
        announce(std::move(said->name), std::move(said->text));
    }
    if (view_.plan && !view_.people.empty()) {
        station_->describe(listing_of(party, view_.plan->setup));
    }
    view_.has_server = station_->outreach().venue().has_value();
    if (view_.hosting) {
        Directions directions = station_->directions(real_time());
        view_.invite = std::move(directions.invite);
        view_.address = std::move(directions.address);
        view_.reachability = directions.reachability;
        view_.reach_note = std::move(directions.note);
    }
}

void Attendance::announce(std::string speaker, std::string text) {
    const std::uint64_t number = view_.chat.empty() ? 1 : view_.chat.back().number + 1;
    if (view_.chat.size() == kMostLobbyLines) {
        view_.chat.erase(view_.chat.begin());
    }
    view_.chat.push_back({number, std::move(speaker), std::move(text)});
}

Entry Attendance::found(net::Time now, net::Roster roster, const net::lobby::Access& access,
                        std::optional<FormerLobby> lobby) {
    station_->keep(access);
    roster.first_tick = static_cast<std::uint32_t>(first_tick(*view_.plan));
    station_->remember(record_of(roster));
    station_->open_match_gate(view_.hosting, roster.options.allow_spectators);
    station_->passport().keep({roster.match, station_->visitor().name, access, std::move(lobby)});
    // If the server cannot run the star, the players miss its hub, and one of them opens another.
    if (view_.hosting && roster.options.on_server && station_->server() != nullptr) {
        station_->server()->open_star(net::star::charter_of(roster));
    }
    return {.session =
                net::found_match(now, station_->local_peer(roster.options.kick_after), roster),
            .plan = *view_.plan,
            .players = roster.players};
}

} // namespace cohort::game
