#include "net/mesh/membership/paxos.hpp"

#include <map>

namespace cohort::net {
namespace {

MatchId split_match_id(const Membership& membership, SeatSet side) {
    const std::array<std::uint64_t, 2> origin{membership.match(), membership.era()};
    const Digest hash = digest({encode(origin), encode(side)});
    MatchId id = 0;
    Reader{hash}.fixed(id);
    return id | 1;
}

} // namespace

Paxos::Paxos(Seat self, const Membership& membership, Flaw flaw)
    : self_{self}, membership_{membership}, flaw_{flaw}, pledge_{.era = membership.era()} {}

void Paxos::begin_era() {
    pledge_ = {.era = membership_.era()};
    highest_seen_ = {};
    frozen_ = {};
    fence_ = kNoTurn;
    round_.reset();
    letters_.clear();
    for (const Seat seat : SeatSet::all()) {
        if (!membership_.members().contains(seat)) {
            goodbyes_[seat].reset();
        } else if (goodbyes_[seat] && goodbyes_[seat]->era == pledge_.era) {
            notice(goodbyes_[seat]->promised);
        }
    }
}

SeatSet Paxos::leavers() const {
    SeatSet seats;
    for (const Seat seat : membership_.members()) {
        seats.set(seat, goodbyes_[seat] && goodbyes_[seat]->era <= pledge_.era);
    }
    return seats;
}

void Paxos::open(const Motion& motion, TurnNumber next_turn) {
    highest_seen_ = {highest_seen_.number + 1, self_};
    round_ = Round{.epoch = highest_seen_,
                   .motion = motion,
                   .unanswered = membership_.members() - motion.lost};
    send_to_survivors(Prepare{pledge_.era, round_->epoch, motion.lost, motion.outsiders,
                              membership_.earliest_needed(next_turn),
                              motion.admission ? motion.headroom : 0});
}

void Paxos::send_to_survivors(const Message& message) {
    for (const Seat seat : membership_.members() - round_->motion.lost) {
        letters_.push_back({seat, message});
    }
}

std::optional<Paxos::Letter> Paxos::poll_letter() {
    if (letters_.empty()) {
        return std::nullopt;
    }
    Letter letter = std::move(letters_.front());
    letters_.pop_front();
    return letter;
}

void Paxos::receive(Seat from, const Message& message, TurnNumber next_turn) {
    std::visit([&](const auto& content) { take(from, content, next_turn); }, message);
}

void Paxos::receive(Seat from, const Goodbye& goodbye) {
    goodbyes_[from] = goodbye.pledge;
    if (goodbye.pledge.era == pledge_.era) {
        notice(goodbye.pledge.promised);
    }
}

void Paxos::notice(Epoch epoch) {
    highest_seen_ = std::max(highest_seen_, epoch);
    if (round_ && round_->epoch < epoch) {
        round_.reset();
    }
}

bool Paxos::admit_epoch(Seat from, Era era, Epoch epoch) {
    if (era != pledge_.era || epoch.seat != from) {
        return false;
    }
    if (epoch < pledge_.promised) {
        letters_.push_back({from, Promise{.pledge = {.era = era, .promised = pledge_.promised}}});
        return false;
    }
    pledge_.promised = epoch;
    notice(epoch);
    return true;
}

void Paxos::take(Seat from, const Prepare& prepare, TurnNumber next_turn) {
    if (prepare.lost.contains(self_) || !admit_epoch(from, prepare.era, prepare.epoch)) {
        return;
    }
    // Neither a freeze nor a fence is lifted by a later epoch: the earlier one may have won.
    Promise promise{.pledge = pledge_};
    for (const Seat seat : prepare.lost & membership_.members()) {
        frozen_.set(seat);
        promise.tails.push_back(membership_.tenure(seat).tail(prepare.tails_from));
    }
    if (prepare.headroom > 0) {
        promise.fence = next_turn + prepare.headroom;
        fence_ = std::min(fence_, promise.fence);
    }
    letters_.push_back({from, std::move(promise)});
}

void Paxos::take(Seat from, const Promise& promise, TurnNumber next_turn) {
    if (promise.pledge.era != pledge_.era) {
        return;
    }
    notice(promise.pledge.promised);
    if (!round_ || promise.pledge.promised != round_->epoch || !round_->unanswered.contains(from)) {
        return;
    }
    round_->unanswered.set(from, false);
    round_->promises.push_back(promise);
    // A majority is not enough here: any survivor may have run a bundle that the rest never saw.
    if (round_->unanswered.empty()) {
        round_->proposal = choose(next_turn);
        send_to_survivors(Propose{pledge_.era, round_->epoch, *round_->proposal});
    }
}

Decision Paxos::choose(TurnNumber next_turn) const {
    const Pledge* newest = nullptr;
    const auto consider = [&](const Pledge& pledge) {
        if (pledge.era == pledge_.era && pledge.accepted &&
            (newest == nullptr || pledge.accepted_in > newest->accepted_in)) {
            newest = &pledge;
        }
    };
    for (const Promise& promise : round_->promises) {
        consider(promise.pledge);
    }
    for (const Seat seat : leavers()) {
        consider(*goodbyes_[seat]);
    }
    if (newest != nullptr) {
        return *newest->accepted;
    }

    const Motion& motion = round_->motion;
    Decision decision{.admission = motion.admission};
    for (const Seat seat : motion.lost) {
        const bool split = motion.outsiders.contains(seat);
        decision.departures.push_back(
            {motion.reasons[seat],
             split ? split_match_id(membership_, membership_.members() - motion.lost) : 0,
             longest_tail(seat)});
    }
    if (decision.admission) {
        decision.admission->needs_from = next_turn;
        for (const Promise& promise : round_->promises) {
            decision.admission->first = std::max(decision.admission->first, promise.fence);
        }
    }
    return decision;
}

BundleTail Paxos::longest_tail(Seat seat) const {
    std::map<TurnNumber, const Bytes*> known;
    TurnNumber least_end = kNoTurn;
    TurnNumber end = 0;
    for (const Promise& promise : round_->promises) {
        const auto tail = std::ranges::find(promise.tails, seat, &BundleTail::seat);
        if (tail == promise.tails.end()) {
            continue;
        }
        least_end = std::min(least_end, tail->end());
        end = std::max(end, tail->end());
        for (TurnNumber turn = tail->first; turn < tail->end(); ++turn) {
            known[turn] = &tail->bundles[turn - tail->first];
        }
    }
    if (flaw_ == Flaw::KickIgnoresReports) {
        end = membership_.tenure(seat).held;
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
    if (admit_epoch(from, propose.era, propose.epoch)) {
        pledge_.accepted_in = propose.epoch;
        pledge_.accepted = propose.decision;
        letters_.push_back({from, Accept{propose.era, propose.epoch}});
    }
}

void Paxos::take(Seat from, const Accept& accept, TurnNumber /*next_turn*/) {
    if (!round_ || !round_->proposal || accept.era != pledge_.era ||
        accept.epoch != round_->epoch) {
        return;
    }
    round_->accepted.set(from);
    const SeatSet voters = round_->motion.voters;
    if (2 * (round_->accepted & voters).size() > voters.size()) {
        decided_ = std::move(round_->proposal);
        round_.reset();
    }
}

} // namespace cohort::net
