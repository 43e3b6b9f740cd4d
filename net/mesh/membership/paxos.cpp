#include "net/mesh/membership/paxos.hpp"

#include "net/session/failure_detector.hpp"

#include <map>

namespace cohort::net {
namespace {

MatchId split_match_id(const Membership& membership, SeatSet side) {
    const std::array<std::uint64_t, 2> origin{membership.match(), membership.term()};
    return leading_number<MatchId>(digest({encode(origin), encode(side)})) | 1;
}

} // namespace

void Paxos::begin_term() {
    acceptor_ = {.term = membership_.term()};
    highest_seen_ = {};
    frozen_ = {};
    fence_ = kNoTurn;
    open_.reset();
    envelopes_.clear();
    for (const Seat seat : SeatSet::all()) {
        if (!membership_.members().contains(seat)) {
            goodbyes_[seat].reset();
        } else if (goodbyes_[seat] && goodbyes_[seat]->term == acceptor_.term) {
            notice(goodbyes_[seat]->promised);
        }
    }
}

SeatSet Paxos::leavers() const {
    SeatSet seats;
    for (const Seat seat : membership_.members()) {
        seats.set(seat, goodbyes_[seat] && goodbyes_[seat]->term <= acceptor_.term);
    }
    return seats;
}

void Paxos::open(const WantedChange& wanted, TurnNumber next_turn) {
    highest_seen_ = {highest_seen_.number + 1, self_};
    open_ = OpenBallot{.ballot = highest_seen_,
                       .wanted = wanted,
                       .unanswered = membership_.members() - wanted.lost};
    send_to_survivors(Prepare{acceptor_.term, open_->ballot, wanted.lost, wanted.outsiders,
                              membership_.earliest_needed(next_turn),
                              wanted.admission ? wanted.headroom : 0});
}

void Paxos::send_to_survivors(const PaxosMessage& message) {
    for (const Seat seat : membership_.members() - open_->wanted.lost) {
        envelopes_.push_back({seat, message});
    }
}

void Paxos::receive(Seat from, const PaxosMessage& message, TurnNumber next_turn) {
    std::visit([&](const auto& content) { take(from, content, next_turn); }, message);
}

void Paxos::receive(Seat from, const Goodbye& goodbye) {
    goodbyes_[from] = goodbye.acceptor;
    if (goodbye.acceptor.term == acceptor_.term) {
        notice(goodbye.acceptor.promised);
    }
}

void Paxos::notice(Ballot ballot) {
    highest_seen_ = std::max(highest_seen_, ballot);
    if (open_ && open_->ballot < ballot) {
        open_.reset();
    }
}

bool Paxos::admit_ballot(Seat from, Term term, Ballot ballot) {
    if (term != acceptor_.term || ballot.seat != from) {
        return false;
    }
    if (ballot < acceptor_.promised) {
        envelopes_.push_back(
            {from, Promise{.acceptor = {.term = term, .promised = acceptor_.promised}}});
        return false;
    }
    acceptor_.promised = ballot;
    notice(ballot);
    return true;
}

void Paxos::take(Seat from, const Prepare& prepare, TurnNumber next_turn) {
    if (prepare.lost.contains(self_) || !admit_ballot(from, prepare.term, prepare.ballot)) {
        return;
    }
    // Neither a freeze nor a fence is lifted by a later ballot: the earlier one may have won.
    Promise promise{.acceptor = acceptor_};
    for (const Seat seat : prepare.lost & membership_.members()) {
        frozen_.set(seat);
        promise.tails.push_back(membership_.log(seat).tail(prepare.tails_from));
    }
    if (prepare.headroom > 0) {
        promise.fence = next_turn + prepare.headroom;
        fence_ = std::min(fence_, promise.fence);
    }
    envelopes_.push_back({from, std::move(promise)});
}

void Paxos::take(Seat from, const Promise& promise, TurnNumber next_turn) {
    if (promise.acceptor.term != acceptor_.term) {
        return;
    }
    notice(promise.acceptor.promised);
    if (!open_ || promise.acceptor.promised != open_->ballot || !open_->unanswered.contains(from)) {
        return;
    }
    open_->unanswered.set(from, false);
    open_->promises.push_back(promise);
    // A majority is not enough here: any survivor may have run a bundle that the rest never saw.
    if (open_->unanswered.empty()) {
        open_->proposal = choose(next_turn);
        send_to_survivors(Propose{acceptor_.term, open_->ballot, *open_->proposal});
    }
}

Decision Paxos::choose(TurnNumber next_turn) const {
    const AcceptorState* newest = nullptr;
    const auto consider = [&](const AcceptorState& acceptor) {
        if (acceptor.term == acceptor_.term && acceptor.accepted &&
            (newest == nullptr || acceptor.accepted_in > newest->accepted_in)) {
            newest = &acceptor;
        }
    };
    for (const Promise& promise : open_->promises) {
        consider(promise.acceptor);
    }
    for (const Seat seat : leavers()) {
        consider(*goodbyes_[seat]);
    }
    if (newest != nullptr) {
        return *newest->accepted;
    }

    const WantedChange& wanted = open_->wanted;
    Decision decision{.admission = wanted.admission};
    for (const Seat seat : wanted.lost) {
        const bool split = wanted.outsiders.contains(seat);
        decision.departures.push_back(
            {wanted.reasons[seat],
             split ? split_match_id(membership_, membership_.members() - wanted.lost) : 0,
             longest_tail(seat)});
    }
    if (decision.admission) {
        decision.admission->needs_from = next_turn;
        for (const Promise& promise : open_->promises) {
            decision.admission->first = std::max(decision.admission->first, promise.fence);
        }
    }
    return decision;
}

BundleTail Paxos::longest_tail(Seat seat) const {
    std::map<TurnNumber, const Bytes*> known;
    TurnNumber least_end = kNoTurn;
    TurnNumber end = 0;
    for (const Promise& promise : open_->promises) {
        auto* tail = find_by(promise.tails, &BundleTail::seat, seat);
        if (tail == nullptr) {
            continue;
        }
        least_end = std::min(least_end, tail->end());
        end = std::max(end, tail->end());
        for (TurnNumber turn = tail->first; turn < tail->end(); ++turn) {
            known[turn] = &tail->bundles[turn - tail->first];
        }
    }
    if (flaw_ == Flaw::KickIgnoresReports) {
        end = membership_.log(seat).held;
    }
    BundleTail tail{.seat = seat, .first = end};
    while (tail.first > least_end && known.contains(tail.first - 1) &&
           end - tail.first < kTurnsKept + kTurnsAhead) {
        --tail.first;
    }
    for (TurnNumber turn = tail.first; turn < end; ++turn) {
        tail.bundles.push_back(*known[turn]);
    }
    return tail;
}

void Paxos::take(Seat from, const Propose& propose, TurnNumber /*next_turn*/) {
    if (admit_ballot(from, propose.term, propose.ballot)) {
        acceptor_.accepted_in = propose.ballot;
        acceptor_.accepted = propose.decision;
        envelopes_.push_back({from, Accept{propose.term, propose.ballot}});
    }
}

void Paxos::take(Seat from, const Accept& accept, TurnNumber /*next_turn*/) {
    if (!open_ || !open_->proposal || accept.term != acceptor_.term ||
        accept.ballot != open_->ballot) {
        return;
    }
    open_->accepted.set(from);
    const SeatSet voters = open_->wanted.voters;
    if (is_majority(open_->accepted & voters, voters)) {
        decided_ = std::move(open_->proposal);
        open_.reset();
    }
}

} // namespace cohort::net
