#include "net/mesh/membership/membership.hpp"

namespace cohort::net {
namespace {

// Past tenures are remembered so that a peer back from a long outage can be told of its kick.
constexpr std::size_t kTenuresRemembered = 64;

} // namespace

void Tenure::store(TurnNumber turn, ByteView bundle) {
    if (turn < held || turn >= end || turn - held > kTurnsKept + kTurnsAhead) {
        return;
    }
    if (turn - base >= bundles.size()) {
        bundles.resize(turn - base + 1);
    }
    if (!bundles[turn - base]) {
        bundles[turn - base].emplace(bundle.begin(), bundle.end());
    }
    while (held - base < bundles.size() && bundles[held - base]) {
        ++held;
    }
}

BundleTail Tenure::tail(TurnNumber from) const {
    BundleTail tail{.seat = seat, .first = std::clamp(from, base, held)};
    for (TurnNumber turn = tail.first; turn < held; ++turn) {
        tail.bundles.push_back(bundle(turn));
    }
    return tail;
}

Membership::Membership(const Roster& roster) : match_{roster.match} {
    for (const RosterSeat& player : roster.players) {
        tenures_.push_back({.seat = player.seat});
    }
    index();
}

Membership::Membership(Handover handover, TurnNumber next_turn)
    : era_{handover.admitted_by.era + 1}, match_{handover.match},
      tenures_{std::move(handover.tenures)}, latest_{std::move(handover.admitted_by)} {
    for (std::size_t at = 0; at < tenures_.size(); ++at) {
        Tenure& tenure = tenures_[at];
        tenure.base = tenure.held = std::min(std::max(next_turn, tenure.first), tenure.end);
        TurnNumber turn = handover.tails[at].first;
        for (const Bytes& bundle : handover.tails[at].bundles) {
            tenure.store(turn++, bundle);
        }
    }
    index();
}

void Membership::index() {
    members_ = {};
    for (std::size_t at = 0; at < tenures_.size(); ++at) {
        members_.set(tenures_[at].seat, tenures_[at].end == kNoTurn);
        current_[tenures_[at].seat] = at;
    }
}

const Tenure* Membership::ended(Seat seat, Life life) const {
    const auto found = std::ranges::find_if(tenures_, [&](const Tenure& tenure) {
        return tenure.seat == seat && tenure.life == life && tenure.end != kNoTurn;
    });
    return found != tenures_.end() ? &*found : nullptr;
}

TurnNumber Membership::vacant_from(Seat seat) const {
    TurnNumber from = 0;
    for (const Tenure& tenure : tenures_) {
        from = tenure.seat == seat ? tenure.end : from;
    }
    return from;
}

void Membership::apply(const Decision& decision, TurnNumber next_turn) {
    latest_ = Decided{era_++, decision};
    TurnNumber void_from = kNoTurn;
    for (const Departure& departure : decision.departures) {
        void_from = std::min(void_from, departure.tail.end());
    }
    for (const auto& [reason, split_into, tail] : decision.departures) {
        if (!members_.contains(tail.seat)) {
            continue;
        }
        Tenure& leaver = tenure(tail.seat);
        TurnNumber turn = tail.first;
        for (const Bytes& bundle : tail.bundles) {
            leaver.store(turn++, bundle);
        }
        leaver.end = std::max(tail.end(), leaver.first);
        leaver.void_from = void_from;
        leaver.reason = reason;
        leaver.split_into = split_into;
        match_ = split_into != 0 ? split_into : match_;
    }
    if (const auto& joiner = decision.admission; joiner && !members_.contains(joiner->seat)) {
        tenures_.push_back({.seat = joiner->seat,
                            .life = joiner->life,
                            .first = joiner->first,
                            .needs_from = joiner->needs_from,
                            .base = joiner->first,
                            .held = joiner->first});
    }
    const auto over = std::ranges::find_if(
        tenures_, [&](const Tenure& tenure) { return tenure.end < next_turn; });
    if (tenures_.size() > kTenuresRemembered && over != tenures_.end()) {
        tenures_.erase(over);
    }
    index();
}

Handover Membership::hand_over(TurnNumber next_turn) const {
    Handover handover{.admitted_by = *latest_, .match = match_, .tenures = tenures_};
    for (const Tenure& tenure : tenures_) {
        handover.tails.push_back(tenure.tail(next_turn));
    }
    return handover;
}

SeatSet Membership::expected(TurnNumber turn) const {
    SeatSet seats;
    for (const Tenure& tenure : tenures_) {
        if (turn >= tenure.first && turn < tenure.end) {
            seats.set(tenure.seat);
        }
    }
    return seats;
}

SeatSet Membership::missing(TurnNumber turn) const {
    SeatSet seats;
    for (const Tenure& tenure : tenures_) {
        if (turn >= tenure.held && turn < tenure.end) {
            seats.set(tenure.seat);
        }
    }
    return seats;
}

bool Membership::stranded() const {
    return std::ranges::any_of(tenures_, [](const Tenure& tenure) {
        return tenure.end != kNoTurn && tenure.held < tenure.end;
    });
}

TurnRecord Membership::take_record(TurnNumber turn) {
    TurnRecord record;
    for (Tenure& tenure : tenures_) {
        if (turn == tenure.first && tenure.life != 0) {
            record.changes.push_back({.seat = tenure.seat, .joined = true});
        }
        if (turn == tenure.end) {
            record.changes.push_back({tenure.seat, false, tenure.reason, tenure.split_into});
        } else if (turn >= tenure.base && turn < tenure.end && !tenure.bundle(turn).empty()) {
            record.bundles.push_back({tenure.seat, tenure.bundle(turn)});
        }
        if (tenure.base < tenure.held && tenure.base + kTurnsKept < turn) {
            tenure.bundles.pop_front();
            ++tenure.base;
        }
    }
    std::ranges::sort(record.bundles, {}, &TurnRecord::Entry::sender);
    return record;
}

TurnNumber Membership::earliest_needed(TurnNumber next_turn) const {
    // Whoever sent a bundle that we ran was at most the delay behind it. A joiner has sent none.
    const TurnNumber settled = next_turn - std::min<TurnNumber>(next_turn, kMaxDelay + 1);
    TurnNumber earliest = settled;
    for (const Seat seat : members_) {
        if (tenure(seat).first >= settled) {
            earliest = std::min(earliest, tenure(seat).needs_from);
        }
    }
    return earliest;
}

} // namespace cohort::net
