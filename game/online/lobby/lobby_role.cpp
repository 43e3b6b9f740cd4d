#include "game/online/lobby/lobby_role.hpp"

#include <algorithm>

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/seating.hpp"
#include "net/connect/connect.hpp"
#include "net/star/hub/hub.hpp"
#include "net/star/hub_location.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostLobbyLines = 100;

bool among(const std::vector<net::Person>& people, const net::Person& person) {
    return std::ranges::find(people, person.id, &net::Person::id) != people.end();
}

net::server::Listing listing_of(const net::lobby::Participant& participant,
                                const engine::MatchSetup& setup) {
    const auto players = static_cast<std::uint8_t>(count_players(participant.people()));
    return {.name = participant.people().front().name,
            .map = setup.scenario
                       ? net::tidy_text(setup.scenario->name, net::server::kMaxMapNameBytes)
                       : std::string{engine::kMapTypeIds[static_cast<std::size_t>(setup.map)]},
            .players = players,
            .seats = participant.terms().room};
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

LobbyRole::LobbyRole(std::shared_ptr<Endpoint> endpoint) : endpoint_{std::move(endpoint)} {
    view_.port = endpoint_->port();
}

void LobbyRole::secure_key() {
    view_.key_warning = endpoint_->identity_store().secure_key(endpoint_->online().folder);
}

void LobbyRole::follow(net::lobby::Participant& participant) {
    for (const net::Person& person : view_.people) {
        if (!among(participant.people(), person)) {
            announce({}, tr("{} has left.", person.name));
        }
    }
    for (const net::Person& person : participant.people()) {
        if (!view_.people.empty() && !among(view_.people, person)) {
            announce({}, person.seat == net::Seat::None ? tr("{} has come to watch.", person.name)
                                                        : tr("{} has joined.", person.name));
        }
    }
    view_.people = participant.people();
    while (auto said = participant.poll_chat()) {
        announce(std::move(said->name), std::move(said->text));
    }
    if (view_.plan && !view_.people.empty()) {
        endpoint_->describe(listing_of(participant, view_.plan->setup));
    }
    view_.has_server = endpoint_->nat_traversal().venue().has_value();
    if (view_.hosting) {
        InviteDetails invite_details = endpoint_->invite_details(real_time());
        view_.invite = std::move(invite_details.invite);
        view_.address = std::move(invite_details.address);
        view_.reachability = invite_details.reachability;
        view_.reach_note = std::move(invite_details.note);
    }
}

void LobbyRole::announce(std::string speaker, std::string text) {
    const std::uint64_t number = view_.chat.empty() ? 1 : view_.chat.back().number + 1;
    if (view_.chat.size() == kMostLobbyLines) {
        view_.chat.erase(view_.chat.begin());
    }
    view_.chat.push_back({number, std::move(speaker), std::move(text)});
}

MatchEntry LobbyRole::found(net::Time now, net::Roster roster, const net::lobby::Access& access,
                            std::optional<FormerLobby> lobby) {
    endpoint_->keep(access);
    roster.first_tick = static_cast<std::uint32_t>(first_tick(*view_.plan));
    endpoint_->remember(record_of(roster));
    endpoint_->open_match_gate(view_.hosting, roster.options.allow_spectators);
    endpoint_->identity_store().keep(
        {roster.match, endpoint_->online().name, access, std::move(lobby)});
    // If the server cannot run the star, the players miss its hub, and one of them opens another.
    if (view_.hosting && roster.options.on_server && endpoint_->server() != nullptr) {
        endpoint_->server()->open_star(net::star::charter_of(roster));
    }
    return {.session =
                net::found_match(now, endpoint_->local_peer(roster.options.kick_after), roster),
            .plan = *view_.plan,
            .players = roster.players};
}

} // namespace cohort::game
