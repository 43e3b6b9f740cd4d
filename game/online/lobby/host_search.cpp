// How a search goes. What it tells the player is in search_wording.cpp.

#include "game/online/lobby/host_search.hpp"

#include "game/base/text/text.hpp"
#include "net/socket/lookup.hpp"

namespace cohort::game {
namespace {

/// So that the best game is chosen, and not the quickest.
constexpr net::Duration kOffersGathered = std::chrono::milliseconds{300};
/// A seat that waits for us comes before any new game.
constexpr net::Duration kCrashedMatchFirst = std::chrono::seconds{2};
constexpr net::Duration kLeftMatchFirst = std::chrono::seconds{1};
/// Then a lobby that is likely to refuse is tried, and says why itself.
constexpr net::Duration kSettleForLessAfter = std::chrono::seconds{5};

enum Merit : int { kNoUse, kLikelyToRefuse, kUnderWay, kOpen };

bool leads_to(const FormerMatch& former, const net::Invite& invite) {
    const auto known = [&](const net::Address& address) { return former.knows(address); };
    return (former.venue && former.venue->room == invite.pin) ||
           std::ranges::any_of(invite.addresses(), known);
}

bool has_other_version(const net::server::ServerClient* server) {
    return server != nullptr && server->state() == net::server::ServerClient::State::OtherVersion;
}

} // namespace

Result<std::shared_ptr<Endpoint>> HostSearch::open_endpoint(const OnlineOptions& online,
                                                            const Joining& joining,
                                                            const Target& target) {
    const auto* invite = std::get_if<net::Invite>(&target);
    IdentityStore::Clues clues = clues_to(online);
    if (const auto* named = std::get_if<HostAndPort>(&target)) {
        clues.address = net::parse_address(named->host, named->port);
    } else if (invite != nullptr && !invite->own.empty()) {
        clues.address = invite->own.front();
    }
    // A spectator must not hold the identity that a crashed player is about to come back with.
    const auto seat_code = seat_code_in(joining.target);
    IdentityStore identity_store = joining.spectate ? IdentityStore::temporary()
                                   : seat_code      ? IdentityStore::from_seat_code(*seat_code)
                                                    : IdentityStore::claim(online.folder, clues);
    const bool aimless = std::holds_alternative<std::monostate>(target);
    if (aimless && !identity_store.former() &&
        (joining.only_rejoin || (online.local && online.server.empty()))) {
        return fail(tr("there is no match to rejoin: give the host's address or invite code"));
    }
    // At the old port, the others' routers still admit us and our own invite goes on working.
    std::vector<std::uint16_t> ports;
    if (const std::optional<FormerMatch>& former = identity_store.former()) {
        const bool other_member =
            clues.address && former->knows(*clues.address) && clues.address->port != former->port;
        if (aimless || other_member || (invite != nullptr && leads_to(*former, *invite))) {
            ports.push_back(former->port);
        }
    }
    return Endpoint::open(online, std::move(identity_store), ports);
}

HostSearch::HostSearch(net::Time now, Endpoint& endpoint, const Joining& joining, Target target,
                       const std::optional<PastMatch>& past)
    : endpoint_{endpoint}, joining_{joining}, target_{std::move(target)},
      former_{past ? std::nullopt : endpoint.identity_store().former()}, rematch_{past.has_value()},
      began_{now}, give_up_at_{now + net::lobby::kLongestSearch} {
    const auto* invite = std::get_if<net::Invite>(&target_);
    const auto* named = std::get_if<HostAndPort>(&target_);
    guest_ = std::make_shared<net::lobby::Guest>(
        now, endpoint.self(),
        net::lobby::Search{.addresses = past ? past->addresses : std::vector<net::Address>{},
                           .code = invite != nullptr ? invite->secret : std::nullopt,
                           .spectate = joining.spectate,
                           .former_match = former_ ? former_->match : 0,
                           .give_up_at = give_up_at_,
                           .past_match = past ? past->match : 0,
                           .more_to_come =
                               invite != nullptr ? invite->server.has_value() : named == nullptr,
                           .credentials = endpoint.credentials()});
    endpoint.serve(guest_);
    NatTraversal& nat_traversal = endpoint.nat_traversal();
    if (named != nullptr) {
        callee_ = named->text();
        lookup_ = net::look_up(named->host, named->port, reach_of(endpoint.online()));
    } else if (invite != nullptr) {
        follow(*invite);
        if (former_ && leads_to(*former_, *invite)) {
            seek_former_match();
        }
    } else if (!rematch_) {
        if (const auto server = endpoint.chosen_server(); server && !joining.only_rejoin) {
            nat_traversal.use_server(*server);
            nat_traversal.browse(true);
        }
        endpoint.lan_discovery().seek(true);
        if (former_) {
            seek_former_match();
        }
    }
    if (past && past->host) {
        expect_host(*past->host);
    }
}

void HostSearch::expect_host(const net::KeyPin& pin) {
    host_ = pin;
    guest_->expect_host(pin);
    // It may be on a network of ours that its code had no room for, or at a new port.
    endpoint_.lan_discovery().seek(true);
}

void HostSearch::follow(const net::Invite& invite) {
    expect_host(invite.pin);
    for (const net::Address& address : invite.addresses()) {
        guest_->try_host(address);
        tried_.push_back(address);
    }
    if (invite.server) {
        endpoint_.meet_at({*invite.server, invite.pin});
    }
    callee_ = tr("the host");
}

void HostSearch::seek_former_match() {
    seeks_former_ = true;
    for (const net::Address& address : former_->members) {
        guest_->try_member(address);
    }
    NatTraversal& nat_traversal = endpoint_.nat_traversal();
    const auto* invite = std::get_if<net::Invite>(&target_);
    if (former_->venue &&
        (invite == nullptr || !invite->server || invite->pin == former_->venue->room)) {
        if (nat_traversal.server_name().empty()) {
            nat_traversal.use_server(former_->venue->server);
        }
        nat_traversal.enter(former_->venue->room, NatTraversal::Claim::Keep);
        nat_traversal.vouch_for(former_->players);
    }
}

Result<> HostSearch::update(net::Time now) {
    if (lookup_.valid()) {
        return await_name(now);
    }
    if (std::holds_alternative<std::monostate>(target_) && !joining_.only_rejoin && !rematch_ &&
        guest_->searching()) {
        // Such a server will never list a game, and only a former match may answer without it.
        if (!seeks_former_ && has_other_version(endpoint_.nat_traversal().server())) {
            return fail(explain_no_game());
        }
        choose_game(now);
    }
    const std::optional<net::Venue>& named = guest_->venue();
    const std::optional<net::Venue> used = endpoint_.nat_traversal().venue();
    if (named && (!used || used->room != named->room) &&
        !endpoint_.nat_traversal().looking_up_server()) {
        endpoint_.meet_at(*named);
    }
    if (const auto host = guest_->host_address();
        host && !guest_->people().empty() && !joining_.spectate) {
        endpoint_.host_is_at(now, *host);
    }
    take_leads_from_lan();
    take_leads_from_server();
    return {};
}

Result<> HostSearch::await_name(net::Time now) {
    const std::string& host = std::get<HostAndPort>(target_).host;
    const bool answered = lookup_.wait_for(net::Duration{}) == std::future_status::ready;
    if (const auto address = answered ? lookup_.get() : std::nullopt) {
        guest_->try_host(*address);
        tried_.push_back(*address);
        if (former_ && former_->knows(*address)) {
            seek_former_match();
        }
    } else if (endpoint_.online().local) {
        return fail(tr("{} is not on this machine, and --local talks to no other", host));
    } else if (answered || now >= give_up_at_) {
        return fail(tr("cannot find a host named {}", host));
    }
    return {};
}

std::vector<HostSearch::Offer> HostSearch::offers() const {
    std::vector<Offer> offers;
    if (!endpoint_.chosen_server()) {
        for (const net::LanSeeker::Game& game : endpoint_.lan_discovery().games()) {
            offers.push_back({invite_to(game), game.advert.listing});
        }
    } else if (const auto* server = endpoint_.nat_traversal().server();
               server != nullptr && server->lobbies()) {
        for (const net::server::ListedLobby& lobby : *server->lobbies()) {
            offers.push_back({{.pin = lobby.room, .server = server->server()}, lobby.listing});
        }
    }
    return offers;
}

int HostSearch::merit_of(const net::server::Listing& listing) const {
    if (listing.started && !joining_.spectate) {
        return kNoUse;
    }
    const bool full = !joining_.spectate && listing.players >= listing.seats;
    const bool locked = listing.password && endpoint_.online().password.empty();
    if (full || locked || listing.release != release_number()) {
        return kLikelyToRefuse;
    }
    // Who gives a password means a game that has one.
    return (listing.started ? kUnderWay : kOpen) + (listing.password ? kOpen : 0);
}

void HostSearch::choose_game(net::Time now) {
    const std::vector<Offer> all = offers();
    const auto best = std::ranges::max_element(
        all, {}, [this](const Offer& offer) { return merit_of(offer.listing); });
    const int merit = best != all.end() ? merit_of(best->listing) : kNoUse;
    if (merit == kNoUse) {
        return;
    }
    first_offer_ = first_offer_.value_or(now);
    if (now < *first_offer_ + kOffersGathered ||
        (former_ && now < began_ + (former_->left ? kLeftMatchFirst : kCrashedMatchFirst)) ||
        (merit == kLikelyToRefuse && now < began_ + kSettleForLessAfter)) {
        return;
    }
    endpoint_.nat_traversal().browse(false);
    if (!best->invite.server) {
        endpoint_.nat_traversal().drop_server();
    }
    target_ = best->invite;
    follow(best->invite);
    callee_ = best->listing.name;
}

void HostSearch::take_leads_from_lan() {
    for (const net::LanSeeker::Game& game : endpoint_.lan_discovery().games()) {
        if (game.advert.pin == host_) {
            guest_->try_host(game.address);
        } else if (seeks_former_ && game.advert.match == former_->match) {
            guest_->try_member(game.address);
        }
    }
    if (!guest_->searching()) {
        endpoint_.lan_discovery().seek(false);
        endpoint_.nat_traversal().browse(false);
    }
}

void HostSearch::take_leads_from_server() {
    const NatTraversal& nat_traversal = endpoint_.nat_traversal();
    const std::optional<net::Venue> venue = nat_traversal.venue();
    if (!venue) {
        return;
    }
    const auto* invite = std::get_if<net::Invite>(&target_);
    const bool hosts_room = rematch_ || (invite != nullptr && invite->pin == venue->room) ||
                            (guest_->venue() && guest_->venue()->room == venue->room);
    const auto is_host = [&](const net::server::RoomMember& member) {
        return net::pin_of(member.key) == venue->room;
    };
    const net::server::ServerClient& server = *nat_traversal.server();
    const bool any_member = seeks_former_ || (joining_.spectate && !rematch_ &&
                                              std::ranges::none_of(server.members(), is_host));
    for (const net::server::RoomMember& member : server.members()) {
        for (const net::Address& way : nat_traversal.ways_to(member)) {
            if (hosts_room && is_host(member)) {
                guest_->try_host(way);
            } else if (any_member) {
                guest_->try_member(way);
            }
        }
    }
    if (server.star() && any_member) {
        guest_->try_member(server.star()->address());
    }
}

} // namespace cohort::game
