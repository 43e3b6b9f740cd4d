#include "net/mesh/membership_change.hpp"

namespace cohort::net {
namespace {

constexpr Duration kStagger = 200ms;
constexpr Duration kBallotPatience = 1s;
constexpr Duration kAdmissionMargin = 200ms;
// From a promise to the joiner's first bundle there are eight crossings.
constexpr int kAdmissionRoundTrips = 4;

Duration ballot_patience(Duration round_trip) {
    return kBallotPatience + 6 * round_trip;
}

} // namespace

void MembershipChange::review(Time now, const PerSeat<Duration>& waited) {
    MeshKickPolicy::Situation situation{.members = membership_.members(),
                                        .term = membership_.term(),
                                        .leavers = paxos_.leavers(),
                                        .running = mesh_.state().turn() > 0};
    for (const Seat seat : situation.members - mesh_.seat) {
        const MemberLog& log = membership_.log(seat);
        situation.unstarted.set(seat, log.held == log.first &&
                                          log.first > membership_.log(mesh_.seat).first);
        if (Peer* peer = mesh_.links.find(seat, log.incarnation)) {
            situation.evidence[seat] = {peer->link.answered() ? peer->link.last_acked() : kLongAgo,
                                        in_contact(now, peer->link), peer->link.rtt(), waited[seat],
                                        peer->heartbeat};
            bring_up_to_date(*peer);
        }
    }
    kick_policy_.update(now, situation);
    announce(now);
    for (const Seat seat : kick_policy_.outsiders()) {
        if (Peer* peer = mesh_.links.find(membership_, seat)) {
            mesh_.links.close(*peer);
        }
    }
}

void MembershipChange::announce(Time now) {
    for (const Seat seat : kick_policy_.warned() - warned_) {
        mesh_.turns.emit(Warned{seat});
    }
    warned_ = kick_policy_.warned();

    const Duration kick_after = mesh_.roster->options.kick_after;
    const Duration without = now - kick_policy_.majority_lost_at().value_or(now);
    mesh_.set_majority_lost(without >= (kick_after > 0s ? kick_after : kWaitWithoutKicks));
    if (mesh_.out_of_patience(without)) {
        continue_alone();
    }
}

void MembershipChange::continue_alone() {
    if (kick_policy_.majority_lost_at()) {
        kick_policy_.split();
    }
}

Duration MembershipChange::stagger(SeatSet survivors, Duration round_trip) const {
    int rank = 0;
    for (const Seat seat : survivors) {
        rank += seat < mesh_.seat ? 1 : 0;
    }
    return (kStagger + 2 * round_trip) * rank;
}

void MembershipChange::consider(Time now, const std::optional<Admission>& candidate,
                                Duration round_trip) {
    auto wanted = kick_policy_.wanted(now);
    if (!wanted || (wanted->lost.empty() && !candidate && !paxos_.unfinished())) {
        wanted_since_ = kNever;
        return;
    }
    wanted_since_ = std::min(wanted_since_, now);
    if (wanted->lost.empty() && candidate) {
        const SessionState& state = mesh_.state();
        const auto turns =
            (kAdmissionRoundTrips * round_trip + kAdmissionMargin) / state.turn_length();
        wanted->admission = candidate;
        wanted->headroom =
            std::min(static_cast<TurnNumber>(turns) + state.pace().delay, kTurnsAhead / 2);
    }
    const WantedChange* ours = paxos_.wanted();
    const bool outdated = ours != nullptr && ours->lost != wanted->lost;
    const bool coordinator_lost =
        wanted->lost.contains(paxos_.acceptor().promised.seat) && ours == nullptr;
    const Duration wait =
        wanted->admission ? 0s : stagger(membership_.members() - wanted->lost, round_trip);
    if (outdated || (now >= wanted_since_ + wait && (now >= hold_until_ || coordinator_lost))) {
        paxos_.open(*wanted, mesh_.state().turn());
        hold_until_ = now + ballot_patience(round_trip);
    }
}

void MembershipChange::take(Time now, Seat from, const PaxosMessage& message, Duration round_trip) {
    const Ballot before = paxos_.acceptor().promised;
    paxos_.receive(from, message, mesh_.state().turn());
    if (paxos_.acceptor().promised == before) {
        return;
    }
    hold_until_ =
        now + ballot_patience(round_trip) + stagger(kick_policy_.in_contact(), round_trip);
    if (const auto* prepare = std::get_if<Prepare>(&message)) {
        kick_policy_.join_split(prepare->outsiders & prepare->lost);
    }
}

std::optional<Decision> MembershipChange::deliver() {
    while (const auto envelope = paxos_.poll_envelope()) {
        if (envelope->to == mesh_.seat) {
            paxos_.receive(mesh_.seat, envelope->message, mesh_.state().turn());
        } else if (Peer* peer = mesh_.links.find(membership_, envelope->to)) {
            bring_up_to_date(*peer);
            std::visit([&](const auto& message) { peer->post(message); }, envelope->message);
        }
    }
    return paxos_.poll_decision();
}

void MembershipChange::bring_up_to_date(Peer& peer) const {
    // A joiner that has yet to get its handover could not use a decision.
    if (peer.heartbeat.member &&
        std::max(peer.told_term, peer.heartbeat.term) < membership_.term()) {
        peer.told_term = membership_.term();
        peer.post(*membership_.latest());
    }
}

void MembershipChange::begin_term(Time now, const Decision& decision) {
    paxos_.begin_term();
    for (const Departure& departure : decision.departures) {
        kick_policy_.reset(now, departure.tail.seat);
    }
    if (decision.admission) {
        kick_policy_.reset(now, decision.admission->seat);
    }
    wanted_since_ = kNever;
    hold_until_ = kLongAgo;
}

void MembershipChange::describe(Time now, SessionStatus& status) const {
    kick_policy_.describe(now, status);
    if (mesh_.majority_lost) {
        status.without_majority_for = now - kick_policy_.majority_lost_at().value_or(now);
    }
}

} // namespace cohort::net
