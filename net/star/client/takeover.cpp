#include "net/star/client/takeover.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kDialAroundAfter = 1500ms;
constexpr Duration kSeekFor = 2min;
constexpr Duration kMembersGatherWithin = 1s;
// By then a hub has forgotten whom it kicked, and only a new link finds that out.
constexpr Duration kLinkForgottenAfter = 5min;

} // namespace

void Takeover::review(Time now) {
    HubElection& election = client_.election;
    const std::optional<HubLink>& link = client_.link;
    const bool go_alone = std::exchange(wants_to_go_alone_, false);
    const SeatSet members = client_.state().members();
    const bool away = !client_.hosting() && election.silence(now) > kDialAroundAfter;
    client_.set_majority_lost(away && election.given_up(now) &&
                              !election.has_majority(now, members));
    const bool stranded = away && !client_.own_hub && client_.player->running();
    if (stranded && (go_alone || client_.out_of_patience(election.silence(now)))) {
        election.request_split(now);
    }
    // A hub that has just answered is about to count on us.
    const bool linking =
        link && !link->proven() && now - link->link().last_heard() <= kDialAroundAfter;
    if (stranded && !linking) {
        election.consider_bid(now, members);
        if (election.elected(now, members)) {
            take_over(now, HubElection::Occasion::Majority);
        } else if (election.should_split(now, members)) {
            take_over(now, HubElection::Occasion::Split);
        }
    }
    if (!link || (away && !linking) || now - link->link().last_heard() > kDialAroundAfter) {
        // At first a founder dials the hub alone: to dial another player says that it is lost.
        const SeatSet seats =
            client_.ever_linked || away ? client_.other_players() : SeatSet{client_.host};
        client_.finder.dial(now, member_hello(), client_.hosting() ? SeatSet{} : seats);
    } else if (client_.hosting() && link->proven()) {
        review_as_host(now);
    } else {
        client_.finder.stop_dialling();
    }
}

// Dialling those who are away opens our router to them, and shows if they have a hub of their own.
void Takeover::review_as_host(Time now) {
    const SeatSet away = client_.other_players() - client_.own_hub->heard();
    if (std::exchange(sought_, away) != away) {
        sought_since_ = now;
    }
    if (!away.empty() && now - sought_since_ < kSeekFor) {
        client_.finder.dial(now, {Purpose::Ask, client_.roster->match}, away);
    } else {
        client_.finder.stop_dialling();
    }
}

StarHello Takeover::member_hello() const {
    return {.match = client_.roster->match,
            .incarnation = client_.incarnation,
            .term = client_.history.term(),
            .turn = client_.player->first_lacking(),
            .promise = client_.election.promise()};
}

void Takeover::take_election_message(Time now, const Datagram& datagram) {
    const auto heard =
        client_.exit ? std::nullopt : client_.finder.take_election_message(now, datagram);
    if (heard && heard->hello && !client_.hosting() && heard->hello->purpose == Purpose::Member &&
        heard->hello->term == client_.history.term()) {
        client_.election.heard_stranded(now, heard->seat, *heard->hello);
    }
}

bool Takeover::accepts(Time now, const StarHelloReply& answer) {
    if (answer.history.term() > client_.history.term()) {
        return !answer.split || client_.hosting() ||
               client_.election.accept_split(now, client_.state().members());
    }
    const bool first = !client_.ever_linked || client_.election.silence(now) > kLinkForgottenAfter;
    return first && answer.history.term() == client_.history.term();
}

void Takeover::take_rival(Time now, const HubFinder::Found& found) {
    const TermHistory& theirs = found.answer.history;
    const bool chosen = client_.link && client_.link->hello_reply().split &&
                        theirs.follows() == client_.history.follows();
    if (theirs.term() <= client_.history.term() || found.answer.split || chosen || client_.exit) {
        return;
    }
    const TurnNumber void_from = client_.history.parts_from(theirs);
    client_.own_hub.reset();
    client_.history = theirs;
    client_.finder.set_location(HubLocation::of(found.address, found.link.remote_key()));
    client_.dismissed(now, {KickReason::Silent, theirs.first_turn(), void_from});
}

void Takeover::take_over(Time now, HubElection::Occasion occasion) {
    const HubTerm term = client_.election.next_term(occasion);
    HubSetup setup{client_.seat, client_.history.followed_by(term, client_.player->first_lacking()),
                   client_.player->furthest_session_state()};
    setup.past_spectators = client_.spectators.past();
    const MatchId new_id = client_.local.entropy.number() | 1U;
    client_.election.leave_behind(now, occasion, client_.host, new_id, setup);
    open_hub(now, std::move(setup));
}

void Takeover::open_hub(Time now, HubSetup setup) {
    LocalPeer& local = client_.local;
    client_.own_hub.emplace(now, local.identity, local.entropy.fork(), *client_.roster,
                            std::move(setup));
    client_.link.reset();
    hub_opened_ = sought_since_ = now;
    client_.finder.stop_dialling();
    client_.finder.set_location(HubLocation::of(kOwnHub, local.identity.key));
    client_.finder.dial(now, member_hello(), {});
}

bool Takeover::awaits_members(Time now) const {
    return client_.hosting() && now - hub_opened_ < kMembersGatherWithin &&
           client_.own_hub->heard() != client_.own_hub->members();
}

} // namespace cohort::net::star
