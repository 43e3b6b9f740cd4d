// How a client stays in the match when its hub goes or sends it away, and how it leaves.

#include "net/star/client/client.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kCallAroundAfter = 1500ms;
constexpr Duration kSeekFor = 2min;
constexpr Duration kFollowerGivesUpLink = 3s;
constexpr Duration kNoSuccessorAfter = 4s;
constexpr Duration kLeastComebackPatience = 60s;
constexpr Duration kMembersGatherWithin = 1s;
constexpr Duration kLongestFarewell = 2s;

} // namespace

void Client::review_as_member(Time now) {
    const bool go_alone = std::exchange(wants_to_go_alone_, false);
    const SeatSet members = keep_.turns.session_state().members();
    const bool away = !hosting() && hub_election_.silence(now) > kCallAroundAfter;
    const bool lost = away && hub_election_.given_up(now) &&
                      !hub_election_.has_majority(now, keep_.seat, members);
    if (std::exchange(majority_lost_, lost) != lost) {
        keep_.turns.emit(lost ? Event{MajorityLost{}} : Event{MajorityRegained{}});
    }
    const auto& patience = local_.continue_alone_after;
    const bool stranded = away && !hub_ && player_->running();
    if (stranded &&
        (go_alone || (patience && *patience > 0s && hub_election_.silence(now) >= *patience))) {
        hub_election_.wish_split(now);
    }
    // A hub that has just answered is about to count on us.
    const bool linking = hub_link_ && !hub_link_->proven() &&
                         now - hub_link_->link().last_heard() <= kCallAroundAfter;
    if (stranded && !linking) {
        hub_election_.consider_bid(now, keep_.seat, members);
        if (hub_election_.elected(now, keep_.seat, members)) {
            take_over(now, HubElection::Occasion::Majority);
        } else if (hub_election_.should_split(now, keep_.seat, members)) {
            take_over(now, HubElection::Occasion::Split);
        }
    }
    if (!hub_link_ || (away && !linking) ||
        now - hub_link_->link().last_heard() > kCallAroundAfter) {
        // At first a founder calls the hub alone: to call another player says that it is lost.
        const SeatSet called = ever_linked_ || away ? other_players() : SeatSet{host_};
        hub_finder_.call(now, member_call(), hosting() ? SeatSet{} : called);
    } else if (hosting() && hub_link_->proven()) {
        review_as_host(now);
    } else {
        hub_finder_.hang_up();
    }
}

// Calling those who are away opens our router to them, and shows if they have a hub of their own.
void Client::review_as_host(Time now) {
    const SeatSet away = other_players() - hub_->in_contact();
    if (std::exchange(sought_, away) != away) {
        sought_since_ = now;
    }
    if (!away.empty() && now - sought_since_ < kSeekFor) {
        hub_finder_.call(now, {StarHello::Intent::Seek, keep_.roster->match}, away);
    } else {
        hub_finder_.hang_up();
    }
}

void Client::review_as_follower(Time now) {
    if (const auto version = hub_finder_.other_version(); version && !keep_.roster) {
        end(now, *version > kProtocolVersion ? Ending::TheyAreNewer : Ending::TheyAreOlder);
        return;
    }
    const bool drained = player_->turns_held() == 0 || !player_->running();
    if (closing_ && target_.spectate && drained && !hub_link_ &&
        (closing_->successor == Seat::None || hub_election_.silence(now) > kNoSuccessorAfter)) {
        end(now, Ending::Left);
        return;
    }
    const bool kicked_out = keep_.roster && !target_.spectate;
    const Duration patience =
        kicked_out ? std::max(kLeastComebackPatience, 6 * keep_.roster->options.kick_after)
                   : target_.give_up_after;
    if (hub_election_.silence(now) >= patience) {
        end(now, Ending::Unreachable);
        return;
    }
    const bool cut_off =
        hub_link_ ? now - hub_link_->link().last_acked() > kFollowerGivesUpLink : asked_for_world_;
    if (player_->running() && keep_.turns.keeps_diverging()) {
        end(now, Ending::BeyondRepair);
        return;
    }
    if ((cut_off && drained) || (player_->running() && keep_.turns.diverged())) {
        start_over(now);
    }
    if (hub_link_ && hub_link_->proven() && loaded_ && !std::exchange(asked_for_world_, true)) {
        hub_link_->post(SnapshotRequest{keep_.baselines.offer()});
    }
    if (!hub_link_ && !asked_for_world_) {
        hub_finder_.call(
            now,
            {target_.spectate ? StarHello::Intent::Spectate : StarHello::Intent::Rejoin,
             keep_.roster ? keep_.roster->match : 0, incarnation_},
            other_players());
    }
}

void Client::take_over(Time now, HubElection::Occasion occasion) {
    HubSetup setup{keep_.seat,
                   history_.followed_by(hub_election_.next_term(occasion, keep_.seat),
                                        player_->first_lacking()),
                   player_->furthest_session_state()};
    setup.past_spectators = spectator_tracker_.past();
    hub_election_.leave_behind(now, occasion, host_, local_.entropy.number() | 1U, setup);
    open_hub(now, std::move(setup));
}

StarHello Client::member_call() const {
    return {.intent = StarHello::Intent::Member,
            .match = keep_.roster->match,
            .incarnation = incarnation_,
            .term = history_.term(),
            .turn = player_->first_lacking(),
            .promise = hub_election_.promise()};
}

void Client::open_hub(Time now, HubSetup setup) {
    hub_.emplace(now, local_.identity, local_.entropy.fork(), *keep_.roster, std::move(setup));
    hub_link_.reset();
    hub_opened_ = sought_since_ = now;
    hub_finder_.hang_up();
    hub_finder_.set_location(HubLocation::of(kOwnHub, local_.identity.key));
    hub_finder_.call(now, member_call(), {});
}

void Client::dismissed(Time now, KickReason reason, TurnNumber turn, TurnNumber void_from) {
    const bool rejoining = reason == KickReason::Silent;
    keep_.turns.log({turn,
                     keep_.turns.session_state().tick(),
                     {.kind = TurnNote::Kind::Kicked, .seat = keep_.seat, .reason = reason}});
    keep_.turns.emit(Dismissed{reason, void_from, rejoining});
    if (rejoining) {
        start_over(now);
    } else if (reason == KickReason::Late) {
        end(now, Ending::KickedLate);
    } else {
        end(now, reason == KickReason::Vote ? Ending::KickedByVote : Ending::SeatTaken);
    }
}

void Client::start_over(Time now) {
    if (hub_link_) {
        hub_link_->post(ClientGoodbye{});
        flush(now);
        hub_link_.reset();
    }
    incarnation_ = static_cast<Incarnation>(local_.entropy.number()) | 1U;
    asked_for_world_ = majority_lost_ = false;
    keep_.turns.lose_seat();
    keep_.stalls.abandon(now, keep_.turns.session_state().turn());
    player_.emplace(keep_, hub_link_);
    hub_finder_.hang_up();
    due_now_ = true;
}

void Client::go_on_leaving(Time now) {
    const bool out_of_time = now - farewell_->since >= kLongestFarewell;
    if (!farewell_->done && player_->member() && (hub_link_ || hosting()) && !out_of_time) {
        // A hub that has only just taken over waits for the members, one of whom must be the next.
        const bool gathering = hosting() && now - hub_opened_ < kMembersGatherWithin &&
                               hub_->in_contact() != hub_->summary().members;
        if (player_->seal(now) && !gathering && !std::exchange(farewell_->said, true)) {
            hub_link_->write(ClientGoodbye{});
        }
        // Our own hub goes on until it has let us go, and so has named its successor.
        if (!farewell_->said || hosting() || hub_link_->unacked_bytes() > 0) {
            return;
        }
    }
    if (!farewell_->done) {
        end(now, farewell_->why);
    }
    if (hub_ && !out_of_time) {
        hub_->close(now);
        return;
    }
    hub_.reset();
    ended_ = true;
    keep_.turns.emit(Ended{farewell_->why});
}

void Client::end(Time now, Ending why) {
    // Nobody waits for a follower, so one try at a goodbye is enough.
    if (hub_link_ && !player_->member()) {
        hub_link_->post(ClientGoodbye{});
        flush(now);
    }
    hub_link_.reset();
    hub_finder_.hang_up();
    keep_.turns.lose_seat();
    keep_.stalls.abandon(now, keep_.turns.session_state().turn());
    farewell_ = Farewell{farewell_ ? farewell_->since : now, why, true, true};
    due_now_ = true;
}

} // namespace cohort::net::star
