#include "net/mesh/member.hpp"

#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {
namespace {

constexpr Duration kReviewInterval = 100ms;
constexpr Duration kDialAgainAfter = 1500ms;
constexpr Duration kDialAbsentFor = 2min;
constexpr Duration kFollowerSilence = 4s;
constexpr Duration kLeavingResend = 40ms;
constexpr Duration kGoodbyeAnywayAfter = 1s;
constexpr Duration kLongestLeaving = 2s;

} // namespace

Member::Member(Time now, Mesh& mesh, Membership membership)
    : mesh_{mesh}, membership_{std::move(membership)}, membership_change_{now, mesh, membership_},
      runner_{now, mesh, membership_, paxos_},
      source_{mesh, std::bind_front(&Member::deliver, this)},
      heartbeat_{.member = true, .term = membership_.term()} {
    mesh.turns.take_seat(mesh.seat, membership_.log(mesh.seat).first);
}

void Member::post_to(Seat member, Channel channel, const MeshMessage& message) const {
    Peer* peer = mesh_.links.find(membership_, member);
    if (peer != nullptr && is_member(*peer)) {
        peer->post(message, channel);
    }
}

void Member::deliver(const SnapshotOrder& order, TransferPayload payload) {
    if (auto* repair = std::get_if<RepairSnapshot>(&payload)) {
        post_to(order.recipient, Channel::Bulk, std::move(*repair));
    } else {
        feed_.deliver(order.id, std::get<Snapshot>(std::move(payload)));
    }
}

std::optional<SessionHelloReply> Member::answer(const SessionHello& hello, Seat seat) {
    const Roster& roster = *mesh_.roster;
    if (leaving_ || (hello.match != 0 && hello.match != roster.match)) {
        return std::nullopt;
    }
    SessionHelloReply answer{mesh_.seat, mesh_.incarnation, membership_.match(), seat,
                             roster.options.allow_spectators};
    if (hello.purpose != Purpose::Member) {
        const bool own_key = hello.purpose == Purpose::Rejoin && seat == mesh_.seat;
        return own_key ? std::nullopt : std::optional{answer};
    }
    if (const MemberLog* ended = membership_.ended(seat, hello.incarnation)) {
        answer.dismissal = ended->dismissal();
        return answer;
    }
    // Both ends dial, which opens both routers; the lower seat's hello is the one answered.
    const bool wanted = membership_.is_member(seat, hello.incarnation) && seat < mesh_.seat &&
                        !kick_policy_.outsiders().contains(seat) &&
                        mesh_.links.find(seat, hello.incarnation) == nullptr;
    return wanted ? std::optional{answer} : std::nullopt;
}

bool Member::answered(const PeerLinks::PendingDial& pending, const SessionHelloReply& answer,
                      const PublicKey& /*key*/) {
    // A side without a majority binds nobody. But if it is all that we were waiting for, its match
    // is the only one left to play in.
    const bool only_hope = membership_.members().size() == 2 && kick_policy_.outsiders().empty();
    if (answer.dismissal && !leaving_ && membership_.is_member(pending.seat, pending.incarnation) &&
        (!answer.dismissal->split || only_hope)) {
        dismissed(*answer.dismissal);
    }
    return !answer.dismissal && membership_.is_member(pending.seat, pending.incarnation) &&
           answer.seat == pending.seat && answer.incarnation == pending.incarnation;
}

void Member::take_run(Time now, Peer& peer, const BundleRun& run, bool newest) {
    if (is_member(peer)) {
        runner_.take_run(now, peer, run, newest);
    }
}

void Member::transmit(Time now, Peer& peer) {
    if (is_member(peer)) {
        runner_.transmit(now, peer);
    } else {
        mesh_.router.send(now, peer);
    }
}

void Member::take(Time now, Peer& from, MeshMessage& message) {
    next_review_ = kLongAgo;
    const bool goodbye = std::holds_alternative<Goodbye>(message);
    if (goodbye && !is_member(from)) {
        // Acked first, or it would linger.
        mesh_.router.send(now, from);
        mesh_.links.close(from);
    } else if (leaving_) {
        // Our promises are final. Whoever has gone too, or has let us go, need not be waited for.
        if (goodbye || std::holds_alternative<Dismissal>(message)) {
            leaving_->also_leaving.set(from.seat);
        }
    } else if (const auto* decided = std::get_if<Decided>(&message)) {
        // The only member left to tell us may be the one that the decision admits.
        const auto& admission = decided->decision.admission;
        const bool admitted = admission && admission->seat == from.seat &&
                              admission->incarnation == from.incarnation &&
                              paxos_.fence() != kNoTurn;
        if (decided->term == membership_.term() && (is_member(from) || admitted)) {
            from.told_term = decided->term + 1;
            apply(now, decided->decision);
        }
    } else if (is_member(from)) {
        take_from_member(now, from.seat, message);
    } else {
        std::visit(Cases{[&](JoinRequest& request) { feed_.take(from, request); },
                         [&](SnapshotRequest& request) { feed_.take(from, std::move(request)); },
                         [&](CaughtUp& caught_up) { feed_.take(now, from, caught_up); },
                         [](auto& /*other*/) {}},
                   message);
    }
}

void Member::take_from_member(Time now, Seat from, MeshMessage& message) {
    std::visit(Cases{[&](Goodbye& goodbye) { paxos_.receive(from, goodbye); },
                     [&](Dismissal& dismissal) { dismissed(dismissal); },
                     [&](RepairRequest& request) {
                         source_.fill({0, Wanted::Repair, mesh_.seat, from, request});
                     },
                     [&](RepairSnapshot& snapshot) {
                         if (from == receiver_.repair_source()) {
                             receiver_.take(snapshot);
                         }
                     },
                     [&]<class Other>(Other& other) {
                         if constexpr (std::is_constructible_v<PaxosMessage, Other>) {
                             membership_change_.take(now, from, std::move(other),
                                                     runner_.worst_round_trip());
                             conclude_ballot(now);
                         }
                     }},
               message);
}

void Member::update(Time now) {
    if (leaving_) {
        go_on_leaving(now);
        return;
    }
    if (now >= next_review_) {
        review(now);
    }
    while (!mesh_.change && !leaving_) {
        const auto ran = runner_.run(now);
        if (!ran) {
            break;
        }
        after_turn(now, *ran);
    }
    heartbeat_.loaded = mesh_.loaded;
    runner_.fill(heartbeat_);
    mesh_.router.set_heartbeat(now, heartbeat_);
}

void Member::after_turn(Time now, const TurnRunner::Ran& ran) {
    feed_.feed(ran.record);
    source_.after_turn(ran.turn);
    if (const auto request = receiver_.after_turn(ran.turn)) {
        post_to(receiver_.repair_source(), Channel::Control, *request);
    }
    if (mesh_.beyond_repair(ran.turn)) {
        begin_leaving(now, Ending::BeyondRepair);
    }
}

Time Member::next_deadline() const {
    return leaving_ ? next_review_ : std::min(next_review_, runner_.next_deadline());
}

void Member::review(Time now) {
    const std::vector<Spectator> own_spectators = feed_.spectators();
    update_spectators(now, mesh_, own_spectators);
    send_spectator_lists(mesh_, *this, own_spectators);
    const bool alone =
        membership_.members().size() == 1 && mesh_.peers.empty() && mesh_.spectators.empty();
    next_review_ = alone && mesh_.roster->players.size() == 1 ? kNever : now + kReviewInterval;
    feed_.review(kick_policy_);
    membership_change_.review(now, runner_.take_waited(now));
    runner_.review_pace(now, kick_policy_.in_contact());
    membership_change_.consider(now, feed_.candidate(now), runner_.worst_round_trip());
    conclude_ballot(now);
    tend_links(now);
    heartbeat_.term = membership_.term();
    mesh_.router.fill_reach(now, heartbeat_);
    kick_policy_.fill(heartbeat_);
}

bool Member::should_dial(Time now, Seat seat) const {
    const MemberLog& log = membership_.log(seat);
    if (seat == mesh_.seat || log.seat != seat || kick_policy_.outsiders().contains(seat)) {
        return false;
    }
    const Peer* peer = mesh_.links.find(seat, log.incarnation);
    if (membership_.members().contains(seat)) {
        // Dialling a silent member is how we learn that the others went on without us.
        return peer == nullptr || now - peer->link.last_acked() > kDialAgainAfter;
    }
    // One that was kicked may be dialling us. This shows it where we are now, and opens our router.
    return peer == nullptr && log.reason == KickReason::Silent && log.split_into == 0 &&
           now - kick_policy_.member_since(seat) < kDialAbsentFor;
}

void Member::tend_links(Time now) {
    for (const RosterSeat& player : mesh_.roster->players) {
        if (should_dial(now, player.seat)) {
            mesh_.links.dial(now, player.seat, membership_.log(player.seat).incarnation,
                             {Purpose::Member, mesh_.roster->match, mesh_.incarnation});
        } else {
            mesh_.links.stop_dialling(player.seat);
        }
    }
    for (const auto& peer : mesh_.peers) {
        if (peer->closed || is_member(*peer)) {
            continue;
        }
        const MemberLog* ended = membership_.ended(peer->seat, peer->incarnation);
        if (ended != nullptr && ended->split_into == 0 &&
            !std::exchange(peer->told_farewell, true)) {
            peer->post(ended->dismissal());
        }
        const bool told = peer->told_farewell && peer->link.queued_bytes(Channel::Control) == 0;
        // A stranger gets only so long to ask for something.
        const bool idle =
            peer->seat == Seat::None && !serves(*peer) && now - peer->linked_at > kFollowerSilence;
        if (told || idle || (ended != nullptr && ended->split_into != 0) ||
            now - peer->link.last_acked() > kFollowerSilence) {
            mesh_.links.close(*peer);
        }
    }
}

void Member::conclude_ballot(Time now) {
    if (const auto decision = membership_change_.deliver()) {
        apply(now, *decision);
    }
}

void Member::apply(Time now, const Decision& decision) {
    membership_.apply(decision, mesh_.state().turn());
    // Even if it removes us, the others must hear of a decision that only we may know.
    for (const auto& peer : mesh_.peers) {
        if (!peer->closed && is_member(*peer)) {
            membership_change_.bring_up_to_date(*peer);
        }
    }
    if (const MemberLog* own = membership_.ended(mesh_.seat, mesh_.incarnation)) {
        dismissed(own->dismissal());
        return;
    }
    if (membership_.stranded()) {
        mesh_.change = Mesh::Rejoin{};
        return;
    }
    if (decision.admission) {
        mesh_.addresses.add_all(decision.admission->seat, decision.admission->addresses);
    }
    membership_change_.begin_term(now, decision);
    feed_.begin_term();
    next_review_ = kLongAgo;
}

void Member::dismissed(const Dismissal& dismissal) {
    // Our followers have run turns that never counted, and should look elsewhere at once.
    for (const auto& peer : mesh_.peers) {
        if (serves(*peer)) {
            peer->post(dismissal);
        }
    }
    const auto ending = mesh_.take_dismissal(dismissal);
    mesh_.change = ending ? Mesh::Change{*ending} : Mesh::Change{Mesh::Rejoin{}};
}

void Member::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    source_.provide_snapshot(ticket, world);
    receiver_.provide_snapshot(ticket, world);
}

void Member::vote_kick(Seat seat, bool kick) {
    kick_policy_.vote(seat, kick && membership_.members().contains(seat));
    next_review_ = kLongAgo;
}

void Member::continue_alone() {
    membership_change_.continue_alone();
    next_review_ = kLongAgo;
}

void Member::begin_leaving(Time now, Ending why) {
    if (!leaving_) {
        leaving_ = Departing{now, why, paxos_.leavers()};
        runner_.seal_last(now);
        mesh_.abandon_stall(now);
        next_review_ = now;
    }
}

void Member::go_on_leaving(Time now) {
    const bool resend = now >= next_review_;
    next_review_ = resend ? now + kLeavingResend : next_review_;
    bool done = true;
    for (const auto& peer : mesh_.peers) {
        if (peer->closed || !(is_member(*peer) || serves(*peer))) {
            continue;
        }
        const bool heard = say_goodbye(now, *peer);
        done = done && (heard || leaving_->also_leaving.contains(peer->seat));
        peer->send_at = resend && !heard ? now : peer->send_at;
    }
    if (done || now - leaving_->since >= kLongestLeaving) {
        mesh_.change = leaving_->why;
    }
}

/// Returns whether the peer has it.
bool Member::say_goodbye(Time now, Peer& peer) {
    // A follower's follows the last turn on the same channel. A member's waits for the last
    // bundles, which it would refuse once it has heard it.
    const Channel channel = is_member(peer) ? Channel::Control : Channel::Bulk;
    const bool ready = !is_member(peer) || (peer.heartbeat.member && runner_.delivered_to(peer)) ||
                       leaving_->also_leaving.contains(peer.seat) ||
                       now - leaving_->since >= kGoodbyeAnywayAfter;
    if (ready && !std::exchange(peer.told_farewell, true)) {
        membership_change_.bring_up_to_date(peer);
        peer.post(Goodbye{paxos_.acceptor()}, channel);
    }
    return peer.told_farewell && peer.link.queued_bytes(channel) == 0;
}

void Member::describe(Time now, SessionStatus& status) const {
    status.phase = mesh_.turns.seated()     ? Phase::Playing
                   : mesh_.incarnation == 0 ? Phase::Loading
                                            : Phase::CatchingUp;
    status.phase = leaving_ ? Phase::Leaving : status.phase;
    status.join_progress = mesh_.turns.seated() ? 1 : mesh_.incarnation == 0 ? 0 : 0.95;
    runner_.describe(now, status);
    membership_change_.describe(now, status);
}

} // namespace cohort::net
