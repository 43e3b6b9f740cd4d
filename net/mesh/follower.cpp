#include "net/mesh/follower.hpp"

#include "net/mesh/spectator_lists.hpp"
#include "net/session/replica/joining.hpp"

namespace cohort::net {
namespace {

constexpr Duration kFollowerReview = 50ms;
constexpr Duration kLinkedWithin = 1s;
constexpr Duration kReportInterval = 250ms;
constexpr Duration kUnlinkedPatience = 12s;
constexpr Duration kShunnedFor = 1s;
constexpr Duration kMatchIsOver = 2s;
constexpr Duration kSimulationCaughtUp = 250ms;
// A spectator keeps a turn or two in hand, to ride out jitter, and hurries when it has more.
constexpr std::size_t kTurnsInHand = 2;
constexpr double kSpectatorHaste = 0.1;
constexpr Duration kFarBehind = 1s;
constexpr std::size_t kMostRecords = 100'000;

} // namespace

Follower::Follower(Time now, Mesh& mesh, SourceSearch& search)
    : mesh_{mesh}, search_{search}, all_linked_at_{now} {
    mesh.reincarnate();
    mesh.links.close_all();
    mesh.router.set_heartbeat(now, {});
    mesh.links.dial(now, Seat::None, 0, joiner_hello(mesh));
}

bool Follower::answered(const PeerLinks::PendingDial& pending, const SessionHelloReply& answer,
                        const PublicKey& key) {
    if (pending.seat != Seat::None) {
        return answer.seat == pending.seat && answer.incarnation == pending.incarnation;
    }
    if (mesh_.roster ? mesh_.seat_of(key) != answer.seat : mesh_.target.key.value_or(key) != key) {
        return false;
    }
    if (answer.seat == search_.shunned && next_review_ - pending.since < kShunnedFor) {
        return false;
    }
    if (const auto ending = take_offer(mesh_, answer.your_seat, answer.spectators_allowed)) {
        mesh_.change = *ending;
        return false;
    }
    return true;
}

void Follower::other_version(std::uint16_t version) {
    if (!mesh_.roster) {
        mesh_.change = version_ending(version);
    }
}

void Follower::linked(Time now, Peer& peer) {
    next_review_ = kLongAgo;
    if (source_) {
        return;
    }
    source_ = peer.link.id();
    search_.shunned = Seat::None;
    search_.heard_goodbye = false;
    all_linked_at_ = now;
    JoinRequest request = join_request(mesh_);
    request.addresses = mesh_.local.addresses;
    keep_first(request.addresses, kMaxAddresses);
    peer.post(request);
    phase_ = mesh_.roster ? Phase::Loading : Phase::Connecting;
}

void Follower::take(Time now, Peer& from, MeshMessage& message) {
    if (from.link.id() != source_) {
        return;
    }
    next_review_ = kLongAgo;
    std::visit(Cases{[&](Welcome& welcome) { take_welcome(welcome); },
                     [&](MemberDirectory& directory) {
                         directory_ = std::move(directory);
                         next_report_ = kLongAgo;
                     },
                     [&](Snapshot& snapshot) { take_snapshot(now, snapshot); },
                     [&](TurnRecord& record) {
                         if (phase_ > Phase::Downloading) {
                             records_.push_back(std::move(record));
                         }
                     },
                     [&](Handover& handover) { take_handover(now, handover); },
                     [&](Goodbye& /*goodbye*/) { source_left_ = search_.heard_goodbye = true; },
                     [&](Dismissal& dismissal) {
                         // Unless it refuses us, it is the source's own.
                         source_left_ = true;
                         if (dismissal.refusal && !directory_) {
                             mesh_.change = dismissal.refusal->ending();
                         }
                     },
                     [](auto& /*other*/) {}},
               message);
    if (records_.size() > kMostRecords) {
        start_over();
    }
}

void Follower::take_welcome(const Welcome& welcome) {
    if (mesh_.roster) {
        return;
    }
    if (!receiver_.take(welcome)) {
        mesh_.change = Ending::Unreachable;
        return;
    }
    mesh_.peer_addresses.roster_arrived();
    phase_ = Phase::Loading;
}

void Follower::take_snapshot(Time now, Snapshot& snapshot) {
    if (phase_ != Phase::Downloading || !receiver_.take(std::move(snapshot))) {
        start_over();
        return;
    }
    phase_ = mesh_.target.spectate ? Phase::Watching : Phase::CatchingUp;
    all_linked_at_ = now;
}

void Follower::take_handover(Time now, Handover& handover) {
    if (phase_ != Phase::CatchingUp) {
        return;
    }
    for (; !records_.empty(); records_.pop_front()) {
        mesh_.stalls.ran(now, mesh_.turns.play(records_.front(), 1));
    }
    mesh_.change = std::move(handover);
}

void Follower::update(Time now) {
    play(now);
    if (now >= next_review_ || phase_ == Phase::Loading) {
        next_review_ = now + kFollowerReview;
        review(now);
    }
}

void Follower::play(Time now) {
    while (!records_.empty() && now >= next_turn_ && !mesh_.turns.simulation_behind()) {
        const Duration in_hand = mesh_.state().turn_length() * std::ssize(records_);
        double haste = records_.size() > kTurnsInHand ? kSpectatorHaste : 0;
        if (phase_ == Phase::CatchingUp ||
            (in_hand > kFarBehind && records_.size() > kTurnsInHand)) {
            haste = 1;
        }
        const Turn& turn = mesh_.turns.play(records_.front(), haste);
        records_.pop_front();
        played_ += mesh_.state().turn_length();
        mesh_.stalls.ran(now, turn);
        next_turn_ = std::max(next_turn_, now - turn.duration / 8) + turn.duration;
    }
}

Time Follower::next_deadline() const {
    const bool playable = !records_.empty() && !mesh_.turns.simulation_behind();
    return playable ? std::min(next_review_, next_turn_) : next_review_;
}

void Follower::review(Time now) {
    Peer* member = source();
    if (member != nullptr && member->link.answered()) {
        search_.last_contact = member->link.last_acked();
    }
    if (now - search_.last_contact >= join_patience(mesh_)) {
        mesh_.change = Ending::Unreachable;
        return;
    }
    if (!source_) {
        // When a match ends all say goodbye at once, and there is nobody to turn to.
        if (mesh_.target.spectate && search_.heard_goodbye &&
            now - all_linked_at_ >= kMatchIsOver) {
            mesh_.change = Ending::Left;
        }
        return;
    }
    const bool source_gone = member == nullptr || source_left_ ||
                             now - member->link.last_acked() > kSourceSilence + member->link.rtt();
    if (source_gone || (mesh_.turns.diverged() && phase_ > Phase::Downloading)) {
        if (records_.empty() || !source_gone) {
            start_over();
        }
        return;
    }
    if (phase_ == Phase::Loading && mesh_.loaded) {
        member->post(receiver_.request());
        phase_ = Phase::Downloading;
    }
    const bool linked = link_to_members(now);
    if (linked && phase_ > Phase::Downloading) {
        update_spectators(now, mesh_, {});
    }
    if (linked || (directory_ && phase_ != Phase::CatchingUp)) {
        all_linked_at_ = now;
    } else if (now - all_linked_at_ > kUnlinkedPatience) {
        search_.shunned = member->seat;
        start_over();
    }
    // Only a turn that the simulation has begun shows that it has loaded the snapshot.
    const Duration lag = mesh_.turns.simulation_lag();
    const bool caught_up = records_.empty() && lag <= kSimulationCaughtUp && lag < played_;
    if (phase_ == Phase::CatchingUp && linked && caught_up && now >= next_report_) {
        member->post(CaughtUp{directory_->term, mesh_.state().turn()});
        next_report_ = now + kReportInterval;
    }
}

/// Returns whether every member has a working link to us.
bool Follower::link_to_members(Time now) {
    if (!directory_ || !mesh_.roster) {
        return false;
    }
    bool all = true;
    SeatSet dialling;
    for (const auto& [seat, incarnation, addresses] : directory_->members) {
        mesh_.addresses.add_all(seat, addresses);
        if (mesh_.target.spectate || seat == mesh_.seat) {
            continue;
        }
        Peer* peer = mesh_.links.find(seat, incarnation);
        if (peer != nullptr && peer != source() && now - peer->link.last_acked() > kSourceSilence) {
            mesh_.links.close(*std::exchange(peer, nullptr));
        }
        if (peer == nullptr) {
            dialling.set(seat);
            mesh_.links.dial(now, seat, incarnation, joiner_hello(mesh_));
        }
        // A member in a later term than the source's shows that the source has been left behind.
        all = all && peer != nullptr && peer->heartbeat.term <= directory_->term &&
              peer->link.answered() && now - peer->link.last_acked() < kLinkedWithin;
    }
    for (const Seat seat : SeatSet::all() - dialling) {
        mesh_.links.stop_dialling(seat);
    }
    return all;
}

void Follower::say_goodbye() {
    // Nobody waits for a follower, so one try is enough. If it has just been admitted, it has
    // promised nothing.
    for (const auto& peer : mesh_.peers) {
        peer->post(Goodbye{});
    }
}

void Follower::start_over() {
    say_goodbye();
    mesh_.change = mesh_.turns.keeps_diverging() ? Mesh::Change{Ending::BeyondRepair}
                                                 : Mesh::Change{Mesh::Rejoin{}};
}

void Follower::leave(Time /*now*/) {
    say_goodbye();
    mesh_.change = Ending::Left;
}

void Follower::describe(Time /*now*/, SessionStatus& status) const {
    status.phase = phase_;
    const Peer* member = source();
    const auto progress = member != nullptr && phase_ <= Phase::Downloading
                              ? member->link.progress(Channel::Bulk)
                              : std::nullopt;
    if (progress && progress->total_bytes > 0) {
        status.transfer = progress;
    }
    status.join_progress = join_progress(status, records_.size());
}

} // namespace cohort::net
