#include "net/mesh/membership/membership.hpp"

namespace cohort::net {
namespace {

// Past members' logs are remembered so that a peer back from a long outage can be told of its kick.
constexpr std::size_t kLogsRemembered = 64;

} // namespace

void MemberLog::store(TurnNumber turn, ByteView bundle) {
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

BundleTail MemberLog::tail(TurnNumber from) const {
    BundleTail tail{.seat = seat, .first = std::clamp(from, base, held)};
    for (TurnNumber turn = tail.first; turn < held; ++turn) {
        tail.bundles.push_back(bundle(turn));
    }
    return tail;
}

Membership::Membership(const Roster& roster) : match_{roster.match} {
    for (const RosterSeat& player : roster.players) {
        logs_.push_back({.seat = player.seat});
    }
    index();
}

Membership::Membership(Handover handover, TurnNumber next_turn)
    : term_{handover.admitted_by.term + 1}, match_{handover.match}, logs_{std::move(handover.logs)},
      latest_{std::move(handover.admitted_by)} {
    for (std::size_t at = 0; at < logs_.size(); ++at) {
        MemberLog& log = logs_[at];
        log.base = log.held = std::min(std::max(next_turn, log.first), log.end);
        TurnNumber turn = handover.tails[at].first;
        for (const Bytes& bundle : handover.tails[at].bundles) {
            log.store(turn++, bundle);
        }
    }
    index();
}

void Membership::index() {
    members_ = {};
    for (std::size_t at = 0; at < logs_.size(); ++at) {
        members_.set(logs_[at].seat, logs_[at].end == kNoTurn);
        current_[logs_[at].seat] = at;
    }
}

const MemberLog* Membership::ended(Seat seat, Incarnation incarnation) const {
    const auto found = std::ranges::find_if(logs_, [&](const MemberLog& log) {
        return log.seat == seat && log.incarnation == incarnation && log.end != kNoTurn;
    });
    return found != logs_.end() ? &*found : nullptr;
}

TurnNumber Membership::vacant_from(Seat seat) const {
    TurnNumber from = 0;
    for (const MemberLog& log : logs_) {
        from = log.seat == seat ? log.end : from;
    }
    return from;
}

void Membership::apply(const Decision& decision, TurnNumber next_turn) {
    latest_ = Decided{term_++, decision};
    TurnNumber void_from = kNoTurn;
    for (const Departure& departure : decision.departures) {
        void_from = std::min(void_from, departure.tail.end());
    }
    for (const auto& [reason, split_into, tail] : decision.departures) {
        if (!members_.contains(tail.seat)) {
            continue;
        }
        MemberLog& leaver = log(tail.seat);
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
        logs_.push_back({.seat = joiner->seat,
                         .incarnation = joiner->incarnation,
                         .first = joiner->first,
                         .needs_from = joiner->needs_from,
                         .base = joiner->first,
                         .held = joiner->first});
    }
    const auto over =
        std::ranges::find_if(logs_, [&](const MemberLog& log) { return log.end < next_turn; });
    if (logs_.size() > kLogsRemembered && over != logs_.end()) {
        logs_.erase(over);
    }
    index();
}

Handover Membership::hand_over(TurnNumber next_turn) const {
    Handover handover{.admitted_by = *latest_, .match = match_, .logs = logs_};
    for (const MemberLog& log : logs_) {
        handover.tails.push_back(log.tail(next_turn));
    }
    return handover;
}

SeatSet Membership::expected(TurnNumber turn) const {
    SeatSet seats;
    for (const MemberLog& log : logs_) {
        if (turn >= log.first && turn < log.end) {
            seats.set(log.seat);
        }
    }
    return seats;
}

SeatSet Membership::missing(TurnNumber turn) const {
    SeatSet seats;
    for (const MemberLog& log : logs_) {
        if (turn >= log.held && turn < log.end) {
            seats.set(log.seat);
        }
    }
    return seats;
}

bool Membership::stranded() const {
    return std::ranges::any_of(
        logs_, [](const MemberLog& log) { return log.end != kNoTurn && log.held < log.end; });
}

TurnRecord Membership::take_record(TurnNumber turn) {
    TurnRecord record;
    for (MemberLog& log : logs_) {
        if (turn == log.first && log.incarnation != 0) {
            record.changes.push_back({.seat = log.seat, .joined = true});
        }
        if (turn == log.end) {
            record.changes.push_back({log.seat, false, log.reason, log.split_into});
        } else if (turn >= log.base && turn < log.end && !log.bundle(turn).empty()) {
            record.bundles.push_back({log.seat, log.bundle(turn)});
        }
        if (log.base < log.held && log.base + kTurnsKept < turn) {
            log.bundles.pop_front();
            ++log.base;
        }
    }
    std::ranges::sort(record.bundles, {}, &TurnRecord::SenderBundle::sender);
    return record;
}

TurnNumber Membership::earliest_needed(TurnNumber next_turn) const {
    // Whoever sent a bundle that we ran was at most the delay behind it. A joiner has sent none.
    const TurnNumber settled = next_turn - std::min<TurnNumber>(next_turn, kMaxDelay + 1);
    TurnNumber earliest = settled;
    for (const Seat seat : members_) {
        if (log(seat).first >= settled) {
            earliest = std::min(earliest, log(seat).needs_from);
        }
    }
    return earliest;
}

} // namespace cohort::net
