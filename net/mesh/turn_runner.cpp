#include "net/mesh/turn_runner.hpp"

namespace cohort::net {
namespace {

constexpr Duration kFirstReminder = 15ms;
constexpr Duration kQuickestReminder = 30ms;
constexpr Duration kSlowestReminder = 300ms;
constexpr Duration kQuickestResend = 15ms;
constexpr Duration kFarewellMargin = 150ms;
constexpr TurnNumber kMostFarewellTurns = 24;
constexpr int kMostDatagramsAtOnce = 6;
constexpr Sequence kYoungLinkDatagrams = 200;
// What is left of a payload beside its flags, a heartbeat and the run's own fields.
constexpr std::size_t kRunBytes = kMaxPayloadBytes - 32;
constexpr std::size_t kBundleLengthBytes = 2;

} // namespace

TurnRunner::TurnRunner(Time now, Mesh& mesh, Membership& membership, const Paxos& paxos)
    : mesh_{mesh}, membership_{membership}, paxos_{paxos}, pace_{mesh.roster->options.pace},
      accounted_{now} {
    if (mesh.incarnation != 0) {
        announced_ = true;
        clock_.set(now, mesh.state().clock());
    }
}

Duration TurnRunner::worst_round_trip() const {
    Duration worst{};
    for (const Seat seat : others()) {
        if (const Peer* peer = peer_at(seat)) {
            worst = std::max(worst, peer->link.rtt());
        }
    }
    return worst;
}

void TurnRunner::review_pace(Time now, SeatSet peers) {
    if (mesh_.roster->options.pinned) {
        return;
    }
    Duration crossing{};
    for (const Seat seat : peers& others()) {
        if (const Peer* peer = peer_at(seat)) {
            const RoundTripGauge& trip = peer->link.round_trip();
            crossing = std::max(
                crossing, crossing_time(trip.mean(), trip.deviation(), peer->link.loss_out()));
        }
    }
    if (const auto request = pace_.update(now, crossing)) {
        mesh_.turns.say(*request);
    }
}

// The first bundles say "loaded", and carry a pace that fits the links from turn 0.
bool TurnRunner::announce(Time now) {
    if (!mesh_.loaded) {
        return false;
    }
    for (const Seat seat : others()) {
        const Peer* peer = peer_at(seat);
        if (peer == nullptr || !peer->link.round_trip().measured()) {
            return false;
        }
    }
    announced_ = true;
    review_pace(now, others());
    seal_before(now, mesh_.state().pace().delay);
    // If we are the last, the others start when this reaches them. So do we.
    clock_.set(now + worst_round_trip() / 2, {});
    return true;
}

std::optional<TurnRunner::Ran> TurnRunner::run(Time now) {
    if ((!announced_ && !announce(now)) || now < clock_.due()) {
        return std::nullopt;
    }
    const SessionState& state = mesh_.state();
    const TurnNumber number = state.turn();
    seal_before(now, number + state.pace().delay);
    account(now);
    slow_ = mesh_.turns.simulation_behind();
    missing_ = membership_.missing(number);
    if (slow_ || !missing_.empty() || number >= paxos_.fence()) {
        stall(now, missing_);
        return std::nullopt;
    }
    blocked_since_.reset();
    to_blame_ = {};
    if (number == 0) {
        clock_.set(now, {});
    }
    const Duration length = state.turn_length();
    const bool seated = number >= membership_.log(mesh_.seat).first;
    haste_ = clock_.haste(now, membership_.expected(number) & others(), length,
                          seated ? length : length / 16);
    TurnRecord record = membership_.take_record(number);
    const Turn& turn = mesh_.turns.play(record, haste_);
    mesh_.stalls.ran(now, turn);
    clock_.started(now, turn.duration, state.clock());
    return Ran{turn, std::move(record)};
}

void TurnRunner::stall(Time now, SeatSet missing) {
    if (!blocked_since_) {
        blocked_since_ = now;
        next_reminder_ = now + kFirstReminder;
    }
    const bool remind = now >= next_reminder_;
    if (remind) {
        next_reminder_ =
            now + std::clamp((now - *blocked_since_) / 4, kQuickestReminder, kSlowestReminder);
    }
    SeatSet culprits = missing;
    bool slow_computer = slow_;
    for (const Seat seat : missing) {
        Peer* peer = peer_at(seat);
        if (peer == nullptr) {
            continue;
        }
        peer->send_at = remind ? now : peer->send_at;
        slow_computer = slow_computer || peer->heartbeat.slow;
        // Waiting for a third is no lateness. Waiting for us is, since we are waiting too: our
        // bundle went out, and the link between us is at fault.
        const SeatSet awaited = peer->heartbeat.awaiting;
        const bool fresh = now - peer->link.last_heard() < 2 * kSlowestReminder + 100ms;
        culprits.set(seat, awaited.empty() || awaited.contains(mesh_.seat) || !fresh);
    }
    const bool adapted =
        mesh_.roster->options.pinned || !slower(pace_.requested(), mesh_.state().pace());
    to_blame_ = adapted ? culprits - paxos_.frozen() : SeatSet{};
    if (culprits.empty()) {
        culprits = !missing.empty() ? missing
                                    : SeatSet{slow_ ? mesh_.seat : paxos_.acceptor().promised.seat};
    }
    if (mesh_.turns.seated()) {
        mesh_.stalls.wait(now, missing, culprits,
                          slow_computer ? StallCause::SlowComputer : StallCause::Link);
    }
}

void TurnRunner::account(Time now) {
    for (const Seat seat : to_blame_) {
        waited_[seat] += now - accounted_;
    }
    accounted_ = now;
}

PerSeat<Duration> TurnRunner::take_waited(Time now) {
    account(now);
    return std::exchange(waited_, {});
}

void TurnRunner::seal_before(Time now, TurnNumber end) {
    MemberLog& own = membership_.log(mesh_.seat);
    if (own.held >= end) {
        return;
    }
    while (own.held < end) {
        own.store(own.held, mesh_.turns.seal(own.held));
    }
    for (const Seat seat : others()) {
        if (Peer* peer = peer_at(seat)) {
            peer->send_at = now;
            // A young link may be lossy without having shown it yet.
            const bool young = peer->link.next_sequence() < kFirstSequence + kYoungLinkDatagrams;
            const int least = young && !mesh_.roster->options.pinned ? 2 : 1;
            peer->copies_left = std::max(copies_for(peer->link.loss_out()), least);
        }
    }
}

void TurnRunner::seal_last(Time now) {
    if (!announced_) {
        return;
    }
    const SessionState& state = mesh_.state();
    const auto cover =
        static_cast<TurnNumber>((4 * worst_round_trip() + kFarewellMargin) / state.turn_length());
    const TurnNumber due = state.turn() + state.pace().delay;
    seal_before(now, due + std::min(cover, kMostFarewellTurns));
    const auto unsent = [](const PendingCommand& command) { return !command.turn; };
    for (TurnNumber end = due; end <= due + kMostFarewellTurns && !state.paused() &&
                               std::ranges::any_of(mesh_.turns.pending(), unsent);
         ++end) {
        seal_before(now, end);
    }
    missing_ = to_blame_ = {};
}

TurnNumber TurnRunner::first_unacked(const Peer& peer) const {
    const MemberLog& own = membership_.log(mesh_.seat);
    return std::clamp(std::max(peer.needs, membership_.log(peer.seat).needs_from), own.base,
                      own.held);
}

void TurnRunner::transmit(Time now, Peer& peer) {
    const MemberLog& own = membership_.log(mesh_.seat);
    TurnNumber turn = first_unacked(peer);
    int datagrams = 0;
    do {
        BundleRun run{membership_.log(peer.seat).held, clock_.stamp(now), turn};
        run.bundles.reserve(std::min<std::size_t>(own.held - turn, BundleRun::kMostBundles));
        for (std::size_t bytes = 0; turn < own.held && run.bundles.size() < BundleRun::kMostBundles;
             ++turn) {
            bytes += own.bundle(turn).size() + kBundleLengthBytes;
            if (bytes > kRunBytes) {
                break;
            }
            run.bundles.emplace_back(own.bundle(turn));
        }
        mesh_.router.send(now, peer, std::move(run));
    } while (turn < own.held && ++datagrams < kMostDatagramsAtOnce);

    peer.copies_left = delivered_to(peer) ? 0 : std::max(peer.copies_left - 1, 0);
    if (peer.copies_left > 0) {
        peer.send_at = now + kCopySpacing;
    }
}

void TurnRunner::take_run(Time now, Peer& peer, const BundleRun& run, bool newest) {
    peer.needs = std::max(peer.needs, run.needs);
    if (!paxos_.frozen().contains(peer.seat)) {
        MemberLog& log = membership_.log(peer.seat);
        const TurnNumber horizon = mesh_.state().turn() + kTurnsAhead;
        for (TurnNumber at = 0; at < run.bundles.size() && run.first + at < horizon; ++at) {
            log.store(run.first + at, run.bundles[at]);
        }
    }
    if (newest && run.clock != 0) {
        clock_.hear(now, peer.seat, run.clock, peer.link.rtt() / 2);
    }
    if (peer.heartbeat.awaiting.contains(mesh_.seat) && !delivered_to(peer)) {
        peer.send_at = std::min(peer.send_at, peer.link.last_sent() + kQuickestResend);
    }
}

void TurnRunner::fill(Heartbeat& heartbeat) const {
    heartbeat.awaiting = missing_;
    heartbeat.slow = slow_;
}

void TurnRunner::describe(Time now, SessionStatus& status) const {
    status.clock_nudge = haste_;
    for (PeerStatus& peer : status.peers) {
        peer.clock_lead = clock_.lead_of(now, peer.seat);
    }
    const TurnNumber next = mesh_.state().turn();
    for (TurnNumber turn = next; turn < next + mesh_.state().pace().delay; ++turn) {
        TimelineTurn column{.turn = turn, .stalled = turn == next ? mesh_.stalls.length(now) : 0s};
        const SeatSet missing = membership_.missing(turn);
        for (const Seat seat : membership_.expected(turn)) {
            column.bundles[seat] =
                missing.contains(seat) ? BundleState::Missing : BundleState::OnTime;
        }
        status.timeline.push_back(column);
    }
}

} // namespace cohort::net
