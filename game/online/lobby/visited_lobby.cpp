#include "game/online/lobby/visited_lobby.hpp"

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/notices.hpp"
#include "game/online/lobby/hosted_lobby.hpp"
#include "game/online/lobby/seating.hpp"
#include "net/connect/connect.hpp"
#include "net/star/hub_location.hpp"

namespace cohort::game {
namespace {

using net::lobby::JoinFailure;
using Stage = LobbyView::Stage;

std::string explain_dismissal(net::lobby::FarewellReason why) {
    using enum net::lobby::FarewellReason;
    switch (why) {
    case Full:
        return tr("the lobby is full; you can still spectate");
    case NewCode:
        return tr("the host has just made a new invite code: ask for it");
    case NoSpectators:
        return finish_for(net::Ending::NoSpectators).message;
    case Kicked:
        return tr("the host has kicked you from the lobby");
    case Twin:
        return tr("another game with a copy of your data folder is in this lobby");
    case HostLeft:
        break;
    }
    return tr("the host has closed the lobby");
}

std::string explain_denial(net::lobby::admission::Denial why) {
    using enum net::lobby::admission::Denial;
    switch (why) {
    case PasswordNeeded:
        return tr("the match needs a password");
    case WrongPassword:
        return tr("the password is wrong");
    case TooManyGuesses:
        return tr("too many wrong passwords have been tried there: try again in a minute");
    case PasswordUnknown:
        return tr("the host's game has been restarted, and the host must type the password again "
                  "before it can admit new people");
    case CodeNeeded:
        return tr("you are outside the host's network, so you need the invite code: ask the host "
                  "for it");
    case OldCode:
        return tr("the invite code is not this lobby's present one: ask the host for it again");
    case TurnedAway:
        return tr("a player has turned you away: ask the host for the invite code");
    case Unanswered:
        return tr("nobody has admitted you: ask the host for the invite code");
    case NoSpectators:
        break;
    }
    return finish_for(net::Ending::NoSpectators).message;
}

std::string explain_hold(std::optional<net::lobby::admission::Hold::Why> why) {
    if (!why) {
        return {};
    }
    return why == net::lobby::admission::Hold::Why::Click
               ? tr("You have no valid invite code, so a player has been asked to admit you.")
               : tr("Wrong passwords have been tried there, so yours must wait its turn.");
}

/// Whether every player has a person's seat, and at the start the roster gives the rest to bots.
bool fits(const net::lobby::Guest& guest, const engine::MatchSetup& setup) {
    const auto well_placed = [&](const net::Person& person) {
        const auto number = static_cast<std::size_t>(net::number_of(person.seat));
        return number == 0 || (number <= setup.seats.size() &&
                               setup.seats[number - 1].controller == engine::Controller::Person);
    };
    return std::ranges::all_of(guest.people(), well_placed) &&
           (!guest.roster() || guest.roster()->bots == seats_without(setup, guest.people()));
}

/// In a mesh, whoever answered will do. A player in a star names the hub by the address at which it
/// reaches it itself, which may be one on its own LAN, so every other known way is added.
std::vector<net::Address> ways_into(const net::MatchInfo& match, const FormerMatch& former,
                                    const NatTraversal& nat_traversal) {
    std::vector<net::Address> ways{match.address};
    if (!match.hub) {
        return ways;
    }
    std::ranges::copy(former.members, std::back_inserter(ways));
    if (const net::server::ServerClient* server = nat_traversal.server()) {
        for (const net::server::RoomMember& member : server->members()) {
            if (net::HubLocation::of(match.hub->address, member.key) == match.hub) {
                std::ranges::copy(nat_traversal.ways_to(member), std::back_inserter(ways));
            }
        }
    }
    return ways;
}

} // namespace

Result<std::unique_ptr<VisitedLobby>> VisitedLobby::open(const OnlineOptions& online,
                                                         const Joining& joining) {
    return read_target(joining.target).and_then([&](const Target& target) {
        return HostSearch::open_endpoint(online, joining, target).map([&](auto endpoint) {
            auto lobby = std::make_unique<VisitedLobby>(std::move(endpoint), joining, target);
            if (!joining.spectate) {
                lobby->secure_key();
            }
            return lobby;
        });
    });
}

VisitedLobby::VisitedLobby(std::shared_ptr<Endpoint> endpoint, const Joining& joining,
                           Target target, std::optional<PastMatch> past)
    : LobbyRole{std::move(endpoint)}, spectate_{joining.spectate}, past_{std::move(past)},
      search_{real_time(), *endpoint_, joining, std::move(target), past_}, guest_{search_.guest()} {
    view_.awaited_host = past_ ? past_->host_name : "";
    view_.address = search_.callee();
}

void VisitedLobby::review(net::Time now) {
    if (view_.stage == Stage::Failed || view_.stage == Stage::Started) {
        return;
    }
    const Result<> hopeful = search_.update(now);
    view_.address = search_.callee();
    if (const auto host = guest_->host_address(); host && !guest_->searching()) {
        view_.address = host->is_relayed() ? "" : net::to_string(*host);
        view_.reach_note = search_.route();
    }
    view_.hold = explain_hold(guest_->hold());
    endpoint_->keep(guest_->credentials());
    if (!hopeful) {
        guest_->leave(now);
        give_up(hopeful.error().message);
    } else if (would_watch_own_match()) {
        guest_->leave(now);
        give_up(tr("you have a seat in that match, and a spectator sees through its fog: join it "
                   "to play instead"));
    } else if (guest_->outcome()) {
        conclude(*guest_->outcome());
    } else if (guest_->states_taken() != lobby_states_read_) {
        read_terms(now);
    } else {
        follow(*guest_);
    }
}

bool VisitedLobby::would_watch_own_match() {
    if (!spectate_ || players_checked_ == guest_->players()) {
        return false;
    }
    players_checked_ = guest_->players();
    const std::vector<net::PublicKey> own = IdentityStore::keys_in(endpoint_->online().folder);
    return std::ranges::find_first_of(players_checked_, own) != players_checked_.end();
}

void VisitedLobby::read_terms(net::Time now) {
    lobby_states_read_ = guest_->states_taken();
    // In a lobby, only the host says who belongs.
    endpoint_->nat_traversal().vouch_for({});
    if (!view_.plan || guest_->terms().content != content_read_) {
        content_read_ = guest_->terms().content;
        auto plan = decode_plan(content_read_);
        if (!plan) {
            guest_->leave(now);
            give_up(plan.error().message);
            return;
        }
        view_.plan = std::make_shared<const Plan>(std::move(*plan));
    }
    const std::optional<net::Roster>& roster = guest_->roster();
    if (!fits(*guest_, view_.plan->setup)) {
        guest_->leave(now);
        give_up(explain(JoinFailure::Garbled));
        return;
    }
    view_.stage = roster ? Stage::Started : Stage::Lobby;
    view_.you = guest_->you();
    view_.options = guest_->terms().options;
    const auto own = std::ranges::find(view_.people, view_.you, &net::Person::id);
    const bool was_ready = own != view_.people.end() && own->ready;
    follow(*guest_);
    const bool new_terms = std::exchange(revision_read_, guest_->revision()) != guest_->revision();
    if (new_terms && endpoint_->online().always_ready) {
        guest_->set_ready(true);
    } else if (new_terms && was_ready) {
        announce({}, tr("The match has changed: say again that you are ready."));
    }
}

void VisitedLobby::conclude(const net::lobby::Outcome& outcome) {
    if (const auto* why = std::get_if<net::lobby::FarewellReason>(&outcome)) {
        give_up(explain_dismissal(*why));
    } else if (const auto* denial = std::get_if<net::lobby::admission::Denial>(&outcome)) {
        using enum net::lobby::admission::Denial;
        view_.password_refused = *denial == PasswordNeeded || *denial == WrongPassword;
        give_up(explain_denial(*denial));
    } else if (const auto* join_failure = std::get_if<JoinFailure>(&outcome)) {
        give_up(explain(*join_failure));
    } else if (!spectate_ && std::get<net::MatchInfo>(outcome).seat == net::Seat::None) {
        give_up(finish_for(net::Ending::NoSeat).message);
    } else if (spectate_ && !std::get<net::MatchInfo>(outcome).spectators_allowed) {
        give_up(finish_for(net::Ending::NoSpectators).message);
    } else {
        view_.stage = Stage::Started;
    }
}

std::string VisitedLobby::explain(JoinFailure join_failure) const {
    switch (join_failure) {
    case JoinFailure::Unreachable:
        if (past_) {
            return tr("the host has left without opening a rematch");
        }
        return search_.explain_silence();
    case JoinFailure::WrongHost:
        return tr("the game at {} is not the one that gave out this invite code",
                  search_.list_attempts());
    case JoinFailure::HostLost:
        return tr("the host has stopped answering");
    case JoinFailure::TheyAreNewer:
        return finish_for(net::Ending::TheyAreNewer).message;
    case JoinFailure::TheyAreOlder:
        return finish_for(net::Ending::TheyAreOlder).message;
    case JoinFailure::NoGate:
        return tr("the match is running, but no game in it can admit you: those that know the "
                  "password have gone or been restarted");
    case JoinFailure::Garbled:
        return tr("the host sent something that this game cannot read");
    case JoinFailure::Left:
        break;
    }
    return tr("you have left the lobby");
}

void VisitedLobby::give_up(std::string why) {
    view_.stage = Stage::Failed;
    view_.failure = std::move(why);
}

void VisitedLobby::say(const std::string& text) {
    guest_->say(text);
}

void VisitedLobby::choose(const SeatChoice& choice) {
    guest_->request(encode(choice));
}

void VisitedLobby::set_ready(bool ready) {
    guest_->set_ready(ready);
}

MatchEntry VisitedLobby::enter(net::Time now) {
    const std::optional<net::Roster>& roster = guest_->roster();
    if (!roster) {
        return come_late(now, std::get<net::MatchInfo>(*guest_->outcome()));
    }
    const auto own = std::ranges::find(view_.people, view_.you, &net::Person::id);
    if (own->seat != net::Seat::None) {
        return found(now, *roster, *guest_->access());
    }
    // Any player would do, but only of the host do we know that it is who it says.
    const net::RosterSeat& host = roster->players.front();
    return {net::join_match(now, endpoint_->local_peer({}),
                            {.addresses = host.addresses,
                             .key = host.key,
                             .spectate = true,
                             .name = own->name,
                             .pass = guest_->credentials().pass,
                             .hub = net::star::hub_of(*roster)})};
}

std::unique_ptr<LobbyRole> VisitedLobby::rematch_lobby() const {
    if (auto lobby = own_lobby_ ? HostedLobby::reopen(endpoint_, *own_lobby_) : nullptr) {
        return lobby;
    }
    // The host may have come back at another port, which is then among the members' addresses. Any
    // other member will do too: once it is in the new lobby, it points to the host.
    const FormerMatch former = endpoint_->identity_store().former().value_or(FormerMatch{});
    PastMatch past{.host_name = tr("The host"), .addresses = former.members};
    std::vector<net::Address> likeliest;
    if (const std::optional<net::Roster>& roster = guest_->roster()) {
        past.match = roster->match;
        past.host_name = view_.people.front().name;
        past.host = net::pin_of(roster->players.front().key);
        likeliest = roster->players.front().addresses;
    } else {
        const auto& match = std::get<net::MatchInfo>(*guest_->outcome());
        past.match = match.match;
        if (!former.players.empty()) {
            past.host = net::pin_of(former.players.front());
        }
        likeliest = {match.address};
    }
    // A search that has too many addresses drops the first.
    for (const net::Address& address : likeliest) {
        std::erase(past.addresses, address);
        past.addresses.push_back(address);
    }
    return std::make_unique<VisitedLobby>(endpoint_, Joining{.spectate = spectate_},
                                          search_.target(), std::move(past));
}

MatchEntry VisitedLobby::come_late(net::Time now, const net::MatchInfo& match) {
    FormerMatch former = endpoint_->identity_store().former().value_or(FormerMatch{});
    if (!spectate_) {
        if (former.match != match.match) {
            former = {.match = match.match, .kick_after = former.kick_after};
        }
        if (auto notes = endpoint_->identity_store().notes_on(match.match)) {
            endpoint_->recall(*notes);
            own_lobby_ = std::move(notes->lobby);
        }
        former.left = false;
        former.members.push_back(match.address);
        if (match.hub) {
            former.members.push_back(match.hub->address);
        }
        endpoint_->remember(former);
        endpoint_->open_match_gate(own_lobby_.has_value(), match.spectators_allowed);
    }
    const std::string name = clues_to(endpoint_->online()).name;
    return {net::join_match(now, endpoint_->local_peer(former.kick_after),
                            {.addresses = ways_into(match, former, endpoint_->nat_traversal()),
                             .key = match.key,
                             .spectate = spectate_,
                             .name = name.empty() ? tr("Spectator") : name,
                             .pass = guest_->credentials().pass,
                             .hub = match.hub})};
}

} // namespace cohort::game
