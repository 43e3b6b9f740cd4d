#include "net/star/client/hub_election.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kOwnSuspension = 1s;
constexpr Duration kLeastHubPatience = 3s;
constexpr Duration kStrandedLasts = 2s;
constexpr Duration kTakeoverStagger = 2s;
// A new hub is found within a slow round trip and a lost hello or two. A player waits meanwhile.
constexpr Duration kSplitStagger = 1200ms;

} // namespace

HubElection::HubElection(Time now, Seat own, Duration kick_after)
    : own_{own}, detector_{now, kick_after, kOwnSuspension} {
    detector_.heard(kHub, now);
}

void HubElection::heard_hub(Time when) {
    if (when > detector_.last_heard(kHub)) {
        detector_.heard(kHub, when);
        split_requested_at_.reset();
        promise_.seat = Seat::None;
    }
    ever_heard_ = true;
}

void HubElection::follow(HubTerm term) {
    if (std::exchange(term_, term) != term) {
        for (const Seat seat : SeatSet::all()) {
            detector_.heard(seat, kLongAgo);
        }
        promise_ = {};
        promised_at_ = kLongAgo;
    }
}

void HubElection::heard_stranded(Time now, Seat seat, const StarHello& hello) {
    detector_.heard(seat, now);
    electors_[seat] = {hello.turn, hello.promise};
    if (hello.turn >= turn_ && hello.promise.seat == seat &&
        hello.promise.number > promise_.number) {
        promise_ = hello.promise;
        promised_at_ = now;
    }
}

void HubElection::consider_bid(Time now, SeatSet members) {
    // The last bidder gets time to win, and to be found.
    if (takeover_in(now, members) != Duration{} ||
        now - promised_at_ < kTakeoverStagger * (rank(now, members) + 1)) {
        return;
    }
    // Bids begin a term later, so an elected hub outranks one that was named or split off.
    std::uint32_t number = std::max(term_.number + 1, promise_.number);
    bool open = promise_.seat == own_;
    for (const Seat seat : stranded(now) - own_) {
        const HubTerm theirs = electors_[seat].promise;
        number = std::max(number, theirs.number);
        open = open && (theirs == promise_ || theirs.number < promise_.number);
    }
    if (!open) {
        promise_ = {number + 1, own_};
        promised_at_ = now;
    }
}

bool HubElection::accept_split(Time now, SeatSet members) {
    const bool accepted = split_requested_at_ || (given_up(now) && !has_majority(now, members));
    split_refused_at_ = accepted ? split_refused_at_ : now;
    return accepted;
}

void HubElection::look(Time now, TurnNumber first_lacking) {
    turn_ = first_lacking;
    if (const Duration gap = detector_.look(now); gap > 0s) {
        detector_.heard(kHub, std::min(detector_.last_heard(kHub) + gap, now));
    }
}

Duration HubElection::patience() const {
    const Duration kick_after = detector_.kick_after();
    return (kick_after > 0s ? std::max(kick_after, kLeastHubPatience) : kWaitWithoutKicks) +
           (ever_heard_ ? 0s : kFirstContactGrace);
}

SeatSet HubElection::stranded(Time now) const {
    SeatSet seats{own_};
    for (const Seat seat : SeatSet::all() - seats) {
        seats.set(seat, detector_.silence(now, seat) < kStrandedLasts);
    }
    return seats;
}

std::optional<Duration> HubElection::takeover_in(Time now, SeatSet members) const {
    if (!has_majority(now, members)) {
        return std::nullopt;
    }
    return std::max(patience() + kTakeoverStagger * rank(now, members) - silence(now), Duration{});
}

int HubElection::rank(Time now, SeatSet members) const {
    int before = 0;
    for (const Seat seat : (stranded(now) & members) - own_) {
        const TurnNumber turn = electors_[seat].turn;
        before += turn > turn_ || (turn == turn_ && seat < own_) ? 1 : 0;
    }
    return before;
}

bool HubElection::should_split(Time now, SeatSet members) const {
    // One that is already there will answer again, and is then joined.
    return split_requested_at_ && now - split_refused_at_ >= kSplitStagger &&
           now - *split_requested_at_ >= kSplitStagger * rank(now, members);
}

bool HubElection::elected(Time now, SeatSet members) const {
    SeatSet backers;
    for (const Seat seat : stranded(now) & members) {
        backers.set(seat, seat == own_ || (electors_[seat].promise == promise_ &&
                                           electors_[seat].turn <= turn_));
    }
    return promise_.seat == own_ && given_up(now) && is_majority(backers, members);
}

void HubElection::leave_behind(Time now, Occasion occasion, Seat old_host, MatchId new_id,
                               HubSetup& setup) const {
    const SeatSet members = setup.session_state.members();
    const bool split = occasion == Occasion::Split;
    const SeatSet gone = split ? members - stranded(now) : members & SeatSet{old_host};
    for (const Seat seat : gone - setup.host) {
        setup.changes.push_back(
            {seat, false, occasion == Occasion::Named ? KickReason::Left : KickReason::Silent,
             split ? new_id : 0});
    }
    if (occasion == Occasion::Majority) {
        setup.electors = members;
        setup.quorum = votes_needed(members);
    } else if (occasion == Occasion::Named && detector_.kick_after() > 0s) {
        // It waits for half, since the rest are then too few to elect another hub. With kicks off
        // there are no elections.
        setup.electors = members - gone;
        setup.quorum = (setup.electors.size() + 1) / 2;
    }
    // A lost hub may still run somewhere, so what follows it is a match of another name. A split
    // gets that name with its first turn.
    const bool renamed = occasion != Occasion::Named && (!split || setup.changes.empty());
    setup.session_state.change_hub(renamed ? new_id : setup.session_state.match());
}

} // namespace cohort::net::star
