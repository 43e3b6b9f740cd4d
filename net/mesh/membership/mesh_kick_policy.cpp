#include "net/mesh/membership/mesh_kick_policy.hpp"

namespace cohort::net {
namespace {

constexpr Duration kSuspension = 500ms;
constexpr Duration kJoinerPatience = 600ms;
constexpr Duration kLongestNotice = 3s;
// A member may stall the others for a tenth of the time without its debt growing.
constexpr int kDebtRelief = 10;

} // namespace

MeshKickPolicy::MeshKickPolicy(Time now, Seat self, Duration kick_after)
    : self_{self}, detector_{now, kick_after, kSuspension}, updated_{now} {
    for (const Seat seat : SeatSet::all()) {
        reset(now, seat);
    }
}

void MeshKickPolicy::reset(Time now, Seat seat) {
    suspects_[seat] = {.since = now};
    detector_.heard(seat, now);
    for (SeatSet* set : {&warns_, &accuses_, &votes_, &replaced_, &outsiders_, &warned_}) {
        set->set(seat, false);
    }
}

void MeshKickPolicy::update(Time now, const Situation& situation) {
    const Duration elapsed = now - std::exchange(updated_, now) - detector_.look(now);
    members_ = situation.members;
    leavers_ = situation.leavers;
    unstarted_ = situation.unstarted;
    in_contact_ = {self_};
    for (const Seat seat : members_ - self_) {
        check_contact(seat, situation);
        charge(seat, elapsed, situation);
    }
    if (kick_after_ > 0s) {
        judge_lateness(now);
    }
    count_opinions(now, situation);
    in_contact_ = in_contact_ - leavers_ - replaced_ - outsiders_;
    check_majority(now);
}

void MeshKickPolicy::check_contact(Seat seat, const Situation& situation) {
    const Evidence& evidence = situation.evidence[seat];
    Suspect& suspect = suspects_[seat];
    // A joiner counts once it knows that it is a member: until then it could not take part.
    if (evidence.heartbeat.member) {
        detector_.heard(seat, std::max(detector_.last_heard(seat), evidence.last_acked));
        in_contact_.set(seat, evidence.in_contact);
    }
    suspect.patience = std::max(kick_after_, kContactWindow + evidence.round_trip);
    if (!situation.running && evidence.last_acked == kLongAgo) {
        suspect.patience += kFirstContactGrace;
    } else if (unstarted_.contains(seat)) {
        // Nobody should wait for a joiner that got stuck on the threshold.
        suspect.patience = std::min(suspect.patience, kJoinerPatience + 2 * evidence.round_trip);
    }
}

void MeshKickPolicy::charge(Seat seat, Duration elapsed, const Situation& situation) {
    Suspect& suspect = suspects_[seat];
    const Evidence& evidence = situation.evidence[seat];
    if (!situation.running) {
        const bool stuck = !evidence.heartbeat.loaded && updated_ - suspect.since > kLongestLoad;
        suspect.debt = stuck ? kick_after_ : 0s;
        return;
    }
    const Duration waited = std::min(evidence.waited, elapsed);
    if (evidence.last_acked > updated_ - elapsed) {
        suspect.debt_this_outage = {};
    }
    // One long silence is for the other rule to judge.
    const Duration charged = suspect.debt_this_outage < kick_after_ / 3 ? waited : 0s;
    suspect.debt_this_outage += charged;
    suspect.debt = std::clamp(suspect.debt + charged - (elapsed - waited) / kDebtRelief, Duration{},
                              kick_after_ * 5 / 4);
}

void MeshKickPolicy::judge_lateness(Time now) {
    const SeatSet others = members_ - self_;
    for (const Seat seat : others) {
        const Duration threshold = warns_.contains(seat) ? kick_after_ / 4 : kick_after_ / 2;
        warns_.set(seat, suspects_[seat].debt >= threshold);
    }
    // If most seem late, the fault is here, or in a pinned pace that no link can keep.
    if (2 * warns_.size() >= members_.size()) {
        SeatSet worst;
        for (const Seat seat : warns_) {
            const auto dwarfs = [&](Seat other) {
                return other == seat || suspects_[seat].debt > 2 * suspects_[other].debt;
            };
            bool stands_out = true;
            for (const Seat other : others) {
                stands_out = stands_out && dwarfs(other);
            }
            worst.set(seat, stands_out);
        }
        warns_ = worst;
    }
    const Duration notice = std::min(kick_after_ / 3, kLongestNotice);
    accuses_ = {};
    for (const Seat seat : warns_& warned_) {
        const Suspect& suspect = suspects_[seat];
        accuses_.set(seat, suspect.debt >= kick_after_ && now - suspect.warned_at >= notice);
    }
}

void MeshKickPolicy::count_opinions(Time now, const Situation& situation) {
    VoteTally warnings;
    VoteTally accusations;
    kick_votes_ = {};
    Heartbeat own{.term = situation.term};
    fill(own);
    for (const Seat seat : in_contact_ - outsiders_) {
        const Heartbeat& heartbeat = seat == self_ ? own : situation.evidence[seat].heartbeat;
        if (heartbeat.term != situation.term) {
            continue;
        }
        replaced_ = replaced_ | ((heartbeat.replaced & members_) - self_);
        join_split(heartbeat.outsiders - self_);
        warnings.cast(seat, heartbeat.warns);
        accusations.cast(seat, heartbeat.accuses);
        kick_votes_.cast(seat, heartbeat.votes);
    }
    warned_ = warnings.outvoted(electorate()) & members_;
    condemned_ = accusations.outvoted(electorate()) & in_contact_;
    outvoted_ = kick_votes_.outvoted(electorate()) & members_;
    for (const Seat seat : members_) {
        Time& warned_at = suspects_[seat].warned_at;
        warned_at = warned_.contains(seat) ? std::min(warned_at, now) : kNever;
    }
}

SeatSet MeshKickPolicy::voters(SeatSet present) const {
    // A replaced process took its promises to the grave. Any two majorities still meet if one such
    // is left out; if more are, only the presence of everyone else shows that nothing was decided.
    const SeatSet voters = members_ - leavers_ - outsiders_;
    // Of two, the joiner can decide nothing alone; so the other may, until the joiner has played.
    if (voters.size() == 2 && !(voters & unstarted_).empty()) {
        return voters - unstarted_;
    }
    const SeatSet replaced = replaced_ & voters;
    return voters - (present == voters - replaced ? replaced : SeatSet{replaced.first()});
}

void MeshKickPolicy::check_majority(Time now) {
    if (is_majority(in_contact_, voters(in_contact_))) {
        if (std::exchange(majority_lost_at_, {})) {
            detector_.doubt(now);
        }
    } else if (!majority_lost_at_) {
        Time last_heard = kLongAgo;
        for (const Seat seat : members_ - in_contact_) {
            last_heard = std::max(last_heard, detector_.last_heard(seat));
        }
        majority_lost_at_ = last_heard;
    }
}

std::optional<WantedChange> MeshKickPolicy::wanted(Time now) const {
    if (auto whole = wanted_sparing(now, {self_})) {
        return whole;
    }
    // Those who are voted out or late may be needed for the majority that removes the others.
    for (const Seat seat : ((outvoted_ | condemned_) & in_contact_) - self_) {
        if (auto one_of_them = wanted_sparing(now, in_contact_ - seat)) {
            return one_of_them;
        }
    }
    return wanted_sparing(now, in_contact_);
}

std::optional<WantedChange> MeshKickPolicy::wanted_sparing(Time now, SeatSet spared) const {
    WantedChange wanted{.outsiders = outsiders_};
    for (const Seat seat : members_ - spared) {
        const bool liable = detector_.may_judge(now, kick_after_) || unstarted_.contains(seat);
        const bool silent = liable && detector_.silence(now, seat) >= suspects_[seat].patience;
        if ((leavers_ | replaced_).contains(seat)) {
            wanted.reasons[seat] = KickReason::Left;
        } else if (outvoted_.contains(seat)) {
            wanted.reasons[seat] = KickReason::Vote;
        } else if (condemned_.contains(seat)) {
            wanted.reasons[seat] = KickReason::Late;
        } else if (silent || outsiders_.contains(seat)) {
            wanted.reasons[seat] = KickReason::Silent;
        } else {
            continue;
        }
        wanted.lost.set(seat);
    }
    const SeatSet survivors = members_ - wanted.lost;
    wanted.voters = voters(survivors);
    if (!(survivors - in_contact_).empty() || !is_majority(survivors, wanted.voters)) {
        return std::nullopt;
    }
    return wanted;
}

void MeshKickPolicy::fill(Heartbeat& heartbeat) const {
    heartbeat.warns = warns_;
    heartbeat.accuses = accuses_;
    heartbeat.votes = votes_ & members_;
    heartbeat.replaced = replaced_;
    heartbeat.outsiders = outsiders_;
}

void MeshKickPolicy::describe(Time now, SessionStatus& status) const {
    status.warned = warned_.contains(self_);
    status.votes_needed = votes_needed(electorate());
    for (PeerStatus& peer : status.peers) {
        if (!members_.contains(peer.seat)) {
            continue;
        }
        const Suspect& suspect = suspects_[peer.seat];
        peer.silent_for = detector_.silence(now, peer.seat);
        peer.warned = warned_.contains(peer.seat);
        peer.voters = kick_votes_.voters(peer.seat);
        if (kick_after_ == 0s) {
            continue;
        }
        peer.lateness = std::min(to_ms(suspect.debt) / to_ms(kick_after_), 1.0);
        if (status.waiting && status.waiting->awaited.contains(peer.seat) && !majority_lost_at_ &&
            !in_contact_.contains(peer.seat)) {
            status.waiting->kick_in =
                std::max(status.waiting->kick_in.value_or(0s), suspect.patience - peer.silent_for);
        }
    }
}

} // namespace cohort::net
