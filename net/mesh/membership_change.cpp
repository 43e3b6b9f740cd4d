#include "net/mesh/membership_change.hpp"

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration kStagger = 200ms;
constexpr Duration kEpochPatience = 1s;
constexpr Duration kAdmissionMargin = 200ms;
// From a promise to the joiner's first bundle there are eight crossings.
constexpr int kAdmissionRoundTrips = 4;
// With kicks turned off, a side without a majority still has to be offered a way out.
constexpr Duration kWaitWithoutKicks = 10s;

Duration epoch_patience(Duration round_trip) {
    return kEpochPatience + 6 * round_trip;
}

} // namespace

MembershipChange::MembershipChange(Time now, Mesh& mesh, const Membership& membership)
    : mesh_{mesh}, membership_{membership},
      failure_detector_{now, mesh.seat, mesh.roster->options.kick_after},
      paxos_{mesh.seat, membership, mesh.local.flaw} {}

void MembershipChange::review(Time now, const PerSeat<Duration>& waited) {
    FailureDetector::Situation situation{.members = membership_.members(),
                                         .era = membership_.era(),
                                         .leavers = paxos_.leavers(),
                                         .running = mesh_.playback.session_state().turn() > 0};
    for (const Seat seat : situation.members - SeatSet{mesh_.seat}) {
        const Tenure& tenure = membership_.tenure(seat);
        situation.unstarted.set(seat, tenure.held == tenure.first &&
                                          tenure.first > membership_.tenure(mesh_.seat).first);
        if (Peer* peer = mesh_.board.find(seat, tenure.life)) {
            const bool acked = peer->link.alive_at() != kLongAgo;
            situation.evidence[seat] = {acked ? peer->link.last_acked() : kLongAgo,
                                        peer->link.round_trip().mean(), waited[seat],
                                        peer->standing};
            bring_up_to_date(*peer);
        }
    }
    failure_detector_.update(now, situation);
    announce(now);
    for (const Seat seat : failure_detector_.outsiders()) {
        if (Peer* peer = mesh_.board.find(seat, membership_.tenure(seat).life)) {
            mesh_.board.close(*peer);
        }
    }
}

void MembershipChange::announce(Time now) {
    for (const Seat seat : failure_detector_.warned() - warned_) {
        mesh_.playback.emit(Warned{seat});
    }
    warned_ = failure_detector_.warned();

    const Duration kick_after = mesh_.roster->options.kick_after;
    const Duration without = now - failure_detector_.majority_lost_at().value_or(now);
    const bool lost = without >= (kick_after > 0s ? kick_after : kWaitWithoutKicks);
    if (std::exchange(majority_lost_, lost) != lost) {
        mesh_.playback.emit(lost ? Event{MajorityLost{}} : Event{MajorityRegained{}});
    }
    const auto& patience = mesh_.local.continue_alone_after;
    if (patience && *patience > 0s && without >= *patience) {
        continue_alone();
    }
}

void MembershipChange::continue_alone() {
    if (failure_detector_.majority_lost_at()) {
        failure_detector_.split();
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
    auto motion = failure_detector_.motion(now);
    if (!motion || (motion->lost.empty() && !candidate && !paxos_.unfinished())) {
        wanted_since_ = kNever;
        return;
    }
    wanted_since_ = std::min(wanted_since_, now);
    if (motion->lost.empty() && candidate) {
        const SessionState& session_state = mesh_.playback.session_state();
        const auto turns =
            (kAdmissionRoundTrips * round_trip + kAdmissionMargin) / session_state.turn_length();
        motion->admission = candidate;
        motion->headroom =
            std::min(static_cast<TurnNumber>(turns) + session_state.pace().delay, kTurnsAhead / 2);
    }
    const Motion* ours = paxos_.motion();
    const bool outdated = ours != nullptr && ours->lost != motion->lost;
    const bool coordinator_lost =
        motion->lost.contains(paxos_.pledge().promised.seat) && ours == nullptr;
    const Duration wait =
        motion->admission ? 0s : stagger(membership_.members() - motion->lost, round_trip);
    if (outdated || (now >= wanted_since_ + wait && (now >= hold_until_ || coordinator_lost))) {
        paxos_.open(*motion, mesh_.playback.session_state().turn());
        hold_until_ = now + epoch_patience(round_trip);
    }
}

void MembershipChange::take(Time now, Seat from, const Paxos::Message& message,
                            Duration round_trip) {
    const Epoch before = paxos_.pledge().promised;
    paxos_.receive(from, message, mesh_.playback.session_state().turn());
    if (paxos_.pledge().promised == before) {
        return;
    }
    hold_until_ =
        now + epoch_patience(round_trip) + stagger(failure_detector_.in_contact(), round_trip);
    if (const auto* prepare = std::get_if<Prepare>(&message)) {
        failure_detector_.join_split(prepare->outsiders & prepare->lost);
    }
}

std::optional<Decision> MembershipChange::deliver() {
    while (const auto letter = paxos_.poll_letter()) {
        if (letter->to == mesh_.seat) {
            paxos_.receive(mesh_.seat, letter->message, mesh_.playback.session_state().turn());
        } else if (Peer* peer = mesh_.board.find(letter->to, membership_.tenure(letter->to).life)) {
            bring_up_to_date(*peer);
            std::visit(
                [&](const auto& message) { PeerLinks::post(*peer, Channel::Control, message); },
                letter->message);
        }
    }
    return paxos_.poll_decision();
}

void MembershipChange::bring_up_to_date(Peer& peer) const {
    // A joiner that has yet to get its handover could not use a decision.
    if (peer.standing.member && std::max(peer.told_era, peer.standing.era) < membership_.era()) {
        peer.told_era = membership_.era();
        PeerLinks::post(peer, Channel::Control, *membership_.latest());
    }
}

void MembershipChange::begin_era(Time now, const Decision& decision) {
    paxos_.begin_era();
    for (const Departure& departure : decision.departures) {
        failure_detector_.reset(now, departure.tail.seat);
    }
    if (decision.admission) {
        failure_detector_.reset(now, decision.admission->seat);
    }
    wanted_since_ = kNever;
    hold_until_ = kLongAgo;
}

void MembershipChange::describe(Time now, SessionStatus& status) const {
    failure_detector_.describe(now, status);
    if (majority_lost_) {
        status.without_majority_for = now - failure_detector_.majority_lost_at().value_or(now);
    }
}

} // namespace cohort::net
