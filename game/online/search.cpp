// How a search goes. What it tells the player is in search_wording.cpp.

#include "game/online/search.hpp"

#include "game/support/text.hpp"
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

bool has_other_version(const net::server::Client* server) {
    return server != nullptr && server->state() == net::server::Client::State::OtherVersion;
}

} // namespace

Result<std::shared_ptr<Station>>
Search::open_station(const Visitor& visitor, const Joining& joining, const Target& target) {
    const auto* invite = std::get_if<net::Invite>(&target);
    Passport::Clues clues = clues_to(visitor);
    if (const auto* named = std::get_if<HostAndPort>(&target)) {
        clues.address = net::parse_address(named->host, named->port);
    } else if (invite != nullptr && !invite->own.empty()) {
        clues.address = invite->own.front();
    }
    // A spectator must not hold the identity that a crashed player is about to come back with.
    const auto seat_code = seat_code_in(joining.target);
    Passport passport = joining.spectate ? Passport::temporary()
                        : seat_code      ? Passport::from_seat_code(*seat_code)
                                         : Passport::claim(visitor.folder, clues);
    const bool aimless = std::holds_alternative<std::monostate>(target);
    if (aimless && !passport.former() &&
        (joining.only_rejoin || (visitor.local && visitor.server.empty()))) {
        return fail(tr("there is no match to rejoin: give the host's address or invite code"));
    }
    // At the old port, the others' routers still admit us and our own invite goes on working.
    std::vector<std::uint16_t> ports;
    if (const std::optional<FormerMatch>& former = passport.former()) {
        const bool other_member =
            clues.address && former->knows(*clues.address) && clues.address->port != former->port;
        if (aimless || other_member || (invite != nullptr && leads_to(*former, *invite))) {
            ports.push_back(former->port);
        }
    }
    return Station::open(visitor, std::move(passport), ports);
}

Search::Search(net::Time now, Station& station, const Joining& joining, Target target,
               const std::optional<PastMatch>& past)
    : station_{station}, joining_{joining}, target_{std::move(target)},
      former_{past ? std::nullopt : station.passport().former()}, rematch_{past.has_value()},
      began_{now}, give_up_at_{now + net::lobby::kLongestSearch} {
    const auto* invite = std::get_if<net::Invite>(&target_);
    const auto* named = std::get_if<HostAndPort>(&target_);
    guest_ = std::make_shared<net::lobby::Guest>(
        now, station.self(),
        net::lobby::Search{.addresses = past ? past->addresses : std::vector<net::Address>{},
                           .code = invite != nullptr ? invite->secret : std::nullopt,
                           .spectate = joining.spectate,
                           .former_match = former_ ? former_->match : 0,
                           .give_up_at = give_up_at_,
                           .past_match = past ? past->match : 0,
                           .more_to_come =
                               invite != nullptr ? invite->server.has_value() : named == nullptr,
                           .credentials = station.credentials()});
    station.serve(guest_);
    Outreach& outreach = station.outreach();
    if (named != nullptr) {
        callee_ = named->text();
        lookup_ = net::look_up(named->host, named->port, reach_of(station.visitor()));
    } else if (invite != nullptr) {
        follow(*invite);
        if (former_ && leads_to(*former_, *invite)) {
            seek_former_match();
        }
    } else if (!rematch_) {
        if (const auto server = station.chosen_server(); server && !joining.only_rejoin) {
            outreach.use_server(*server);
            outreach.browse(true);
        }
        station.neighbourhood().seek(true);
        if (former_) {
            seek_former_match();
        }
    }
    if (past && past->host) {
        expect_host(*past->host);
    }
}

void Search::expect_host(const net::KeyPin& pin) {
    host_ = pin;
    guest_->expect_host(pin);
    // It may be on a network of ours that its code had no room for, or at a new port.
    station_.neighbourhood().seek(true);
}

void Search::follow(const net::Invite& invite) {
    expect_host(invite.pin);
    for (const net::Address& address : invite.addresses()) {
        guest_->try_host(address);
        tried_.push_back(address);
    }
    if (invite.server) {
        station_.meet_at({*invite.server, invite.pin});
    }
    callee_ = tr("the host");
}

void Search::seek_former_match() {
    seeks_former_ = true;
    for (const net::Address& address : former_->members) {
        guest_->try_member(address);
    }
    Outreach& outreach = station_.outreach();
    const auto* invite = std::get_if<net::Invite>(&target_);
    if (former_->venue &&
        (invite == nullptr || !invite->server || invite->pin == former_->venue->room)) {
        if (outreach.server_name().empty()) {
            outreach.use_server(former_->venue->server);
        }
        outreach.enter(former_->venue->room, Outreach::Claim::Keep);
        outreach.set_fellows(former_->players);
    }
}

Result<> Search::update(net::Time now) {
    if (lookup_.valid()) {
        return await_name(now);
    }
    if (std::holds_alternative<std::monostate>(target_) && !joining_.only_rejoin && !rematch_ &&
        guest_->searching()) {
        // Such a server will never list a game, and only a former match may answer without it.
        if (!seeks_former_ && has_other_version(station_.outreach().server())) {
            return fail(explain_no_game());
        }
        choose_game(now);
    }
    const std::optional<net::Venue>& named = guest_->venue();
    const std::optional<net::Venue> used = station_.outreach().venue();
    if (named && (!used || used->room != named->room) && !station_.outreach().looking_up_server()) {
        station_.meet_at(*named);
    }
    if (const auto host = guest_->host_address();
        host && !guest_->people().empty() && !joining_.spectate) {
        station_.host_is_at(now, *host);
    }
    take_leads_from_lan();
    take_leads_from_server();
    return {};
}

Result<> Search::await_name(net::Time now) {
    const std::string& host = std::get<HostAndPort>(target_).host;
    const bool answered = lookup_.wait_for(net::Duration{}) == std::future_status::ready;
    if (const auto address = answered ? lookup_.get() : std::nullopt) {
        guest_->try_host(*address);
        tried_.push_back(*address);
        if (former_ && former_->knows(*address)) {
            seek_former_match();
        }
    } else if (station_.visitor().local) {
        return fail(tr("{} is not on this machine, and --local talks to no other", host));
    } else if (answered || now >= give_up_at_) {
        return fail(tr("cannot find a host named {}", host));
    }
    return {};
}

std::vector<Search::Offer> Search::offers() const {
    std::vector<Offer> offers;
    if (!station_.chosen_server()) {
        for (const net::Scout::Game& game : station_.neighbourhood().games()) {
            offers.push_back({invite_to(game), game.advert.listing});
        }
    } else if (const auto* server = station_.outreach().server();
               server != nullptr && server->lobbies()) {
        for (const net::server::ListedLobby& lobby : *server->lobbies()) {
            offers.push_back({{.pin = lobby.room, .server = server->server()}, lobby.listing});
        }
    }
    return offers;
}

int Search::merit_of(const net::server::Listing& listing) const {
    if (listing.started && !joining_.spectate) {
        return kNoUse;
    }
    const bool full = !joining_.spectate && listing.players >= listing.seats;
    const bool locked = listing.password && station_.visitor().password.empty();
    if (full || locked || listing.release != release_number()) {
        return kLikelyToRefuse;
    }
    // Who gives a password means a game that has one.
    return (listing.started ? kUnderWay : kOpen) + (listing.password ? kOpen : 0);
}

void Search::choose_game(net::Time now) {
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
    station_.outreach().browse(false);
    if (!best->invite.server) {
        station_.outreach().drop_server();
    }
    target_ = best->invite;
    follow(best->invite);
    callee_ = best->listing.name;
}

void Search::take_leads_from_lan() {
    for (const net::Scout::Game& game : station_.neighbourhood().games()) {
        if (game.advert.pin == host_) {
            guest_->try_host(game.address);
        } else if (seeks_former_ && game.advert.match == former_->match) {
            guest_->try_member(game.address);
        }
    }
    if (!guest_->searching()) {
        station_.neighbourhood().seek(false);
        station_.outreach().browse(false);
    }
}

void Search::take_leads_from_server() {
    const Outreach& outreach = station_.outreach();
    const std::optional<net::Venue> venue = outreach.venue();
    if (!venue) {
        return;
    }
    const auto* invite = std::get_if<net::Invite>(&target_);
    const bool hosts_room = rematch_ || (invite != nullptr && invite->pin == venue->room) ||
                            (guest_->venue() && guest_->venue()->room == venue->room);
    const auto is_host = [&](const net::server::Member& member) {
        return net::pin_of(member.key) == venue->room;
    };
    const net::server::Client& server = *outreach.server();
    const bool any_member = seeks_former_ || (joining_.spectate && !rematch_ &&
                                              std::ranges::none_of(server.members(), is_host));
    for (const net::server::Member& member : server.members()) {
        for (const net::Address& way : outreach.ways_to(member)) {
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
