#include "net/mesh/follower.hpp"

#include "net/mesh/spectator_lists.hpp"
#include "net/session/join_progress.hpp"

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFollowerReview = 50ms;
constexpr Duration kSourceSilence = 2500ms;
constexpr Duration kLinkedWithin = 1s;
constexpr Duration kReportInterval = 250ms;
constexpr Duration kUnlinkedPatience = 12s;
constexpr Duration kShunnedFor = 1s;
constexpr Duration kMatchIsOver = 2s;
constexpr Duration kLeastRejoinPatience = 60s;
constexpr Duration kSimulationCaughtUp = 250ms;
// A spectator keeps a turn or two in hand, to ride out jitter, and hurries when it has more.
constexpr std::size_t kTurnsInHand = 2;
constexpr double kSpectatorHaste = 0.1;
constexpr Duration kFarBehind = 1s;
constexpr std::size_t kMostRecords = 100'000;

} // namespace

Follower::Follower(Time now, Mesh& mesh, Search& search)
    : mesh_{mesh}, search_{search}, all_linked_at_{now} {
    mesh.incarnation = static_cast<Incarnation>(mesh.local.entropy.number()) | 1U;
    mesh.turns.lose_seat();
    mesh.links.close_all();
    mesh.links.set_heartbeat(now, {});
    mesh.links.dial(now, Seat::None, 0, hello());
}

SessionHello Follower::hello() const {
    return {search_.target.spectate ? SessionHello::Purpose::Spectate
                                    : SessionHello::Purpose::Rejoin,
            mesh_.roster ? mesh_.roster->match : 0, mesh_.incarnation};
}

std::optional<SessionHelloReply> Follower::answer(const SessionHello& /*hello*/, Seat /*seat*/) {
    return std::nullopt;
}

std::optional<Ending> Follower::obstacle(const SessionHelloReply& answer) const {
    if (search_.target.spectate) {
        return answer.spectators_allowed ? std::nullopt : std::optional{Ending::NoSpectators};
    }
    return answer.your_seat != Seat::None ? std::nullopt : std::optional{Ending::NoSeat};
}

bool Follower::answered(const PeerLinks::PendingDial& pending, const SessionHelloReply& answer,
                        const PublicKey& key) {
    if (pending.seat != Seat::None) {
        return answer.seat == pending.seat && answer.incarnation == pending.incarnation;
    }
    if (mesh_.roster ? mesh_.links.seat_of(key) != answer.seat
                     : search_.target.key.value_or(key) != key) {
        return false;
    }
    if (answer.seat == search_.shunned && next_review_ - pending.since < kShunnedFor) {
        return false;
    }
    if (const auto ending = obstacle(answer)) {
        mesh_.change = *ending;
        return false;
    }
    mesh_.seat = search_.target.spectate ? Seat::None : answer.your_seat;
    return true;
}

void Follower::other_version(std::uint16_t version) {
    if (!mesh_.roster) {
        mesh_.change = version > kProtocolVersion ? Ending::TheyAreNewer : Ending::TheyAreOlder;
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
    JoinRequest request{!mesh_.roster, search_.target.pass, mesh_.local.addresses,
                        spectator_name(search_.target.name)};
    request.addresses.resize(std::min(request.addresses.size(), kMaxAddresses));
    PeerLinks::post(peer, Channel::Control, request);
    phase_ = mesh_.roster ? Phase::Loading : Phase::Connecting;
}

void Follower::take(Time now, Peer& from, MeshMessage& message) {
    if (from.link.id() != source_) {
        return;
    }
    next_review_ = kLongAgo;
    std::visit(
        Cases{[&](JoinRefusal& refusal) {
                  mesh_.change = refusal.bad_pass ? Ending::NotAdmitted : Ending::NoSpectators;
              },
              [&](Welcome& welcome) { take_welcome(welcome); },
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
              [&](Dismissal& /*of the source*/) { source_left_ = true; }, [](auto& /*other*/) {}},
        message);
    if (records_.size() > kMostRecords) {
        start_over();
    }
}

void Follower::take_welcome(const Welcome& welcome) {
    if (mesh_.roster) {
        return;
    }
    const auto bytes = mesh_.baselines.unpack(welcome.roster);
    mesh_.roster = bytes ? decode<Roster>(*bytes) : std::nullopt;
    if (!mesh_.roster) {
        mesh_.change = Ending::Unreachable;
        return;
    }
    mesh_.links.add_players(mesh_.roster->players);
    mesh_.turns.begin(*mesh_.roster);
    mesh_.turns.emit(Welcomed{*mesh_.roster, mesh_.seat});
    phase_ = Phase::Loading;
}

void Follower::take_snapshot(Time now, Snapshot& snapshot) {
    auto world =
        phase_ == Phase::Downloading ? mesh_.baselines.unpack(snapshot.world) : std::nullopt;
    if (!world) {
        start_over();
        return;
    }
    mesh_.turns.load(std::move(snapshot.session_state), std::move(*world));
    phase_ = search_.target.spectate ? Phase::Watching : Phase::CatchingUp;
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
        const Duration in_hand = mesh_.turns.session_state().turn_length() * std::ssize(records_);
        double haste = records_.size() > kTurnsInHand ? kSpectatorHaste : 0;
        if (phase_ == Phase::CatchingUp ||
            (in_hand > kFarBehind && records_.size() > kTurnsInHand)) {
            haste = 1;
        }
        const Turn& turn = mesh_.turns.play(records_.front(), haste);
        records_.pop_front();
        played_ += mesh_.turns.session_state().turn_length();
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
    if (member != nullptr && member->link.alive_at() != kLongAgo) {
        search_.last_contact = member->link.last_acked();
    }
    const bool kicked_out = mesh_.roster && !search_.target.spectate;
    const Duration patience =
        kicked_out ? std::max(kLeastRejoinPatience, 6 * mesh_.roster->options.kick_after)
                   : search_.target.give_up_after;
    if (now - search_.last_contact >= patience) {
        mesh_.change = Ending::Unreachable;
        return;
    }
    if (!source_) {
        // When a match ends all say goodbye at once, and there is nobody to turn to.
        if (search_.target.spectate && search_.heard_goodbye &&
            now - all_linked_at_ >= kMatchIsOver) {
            mesh_.change = Ending::Left;
        }
        return;
    }
    const bool source_gone =
        member == nullptr || source_left_ ||
        now - member->link.last_acked() > kSourceSilence + member->link.round_trip().mean();
    if (source_gone || (mesh_.turns.diverged() && phase_ > Phase::Downloading)) {
        if (records_.empty() || !source_gone) {
            start_over();
        }
        return;
    }
    if (phase_ == Phase::Loading && mesh_.loaded) {
        PeerLinks::post(*member, Channel::Control, SnapshotRequest{mesh_.baselines.offer()});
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
        PeerLinks::post(*member, Channel::Control,
                        CaughtUp{directory_->term, mesh_.turns.session_state().turn()});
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
        for (const Address& address : addresses) {
            mesh_.links.add_address(seat, address);
        }
        if (search_.target.spectate || seat == mesh_.seat) {
            continue;
        }
        Peer* peer = mesh_.links.find(seat, incarnation);
        if (peer != nullptr && peer != source() && now - peer->link.last_acked() > kSourceSilence) {
            mesh_.links.close(*std::exchange(peer, nullptr));
        }
        if (peer == nullptr) {
            dialling.set(seat);
            mesh_.links.dial(now, seat, incarnation, hello());
        }
        // A member in a later term than the source's shows that the source has been left behind.
        all = all && peer != nullptr && peer->heartbeat.term <= directory_->term &&
              peer->link.alive_at() != kLongAgo && now - peer->link.last_acked() < kLinkedWithin;
    }
    for (const Seat seat : SeatSet::all() - dialling) {
        mesh_.links.stop_dialling(seat);
    }
    return all;
}

void Follower::say_goodbye() {
    // Nobody waits for a follower, so one try is enough. If it has just been admitted, it has
    // pledged nothing.
    for (const auto& peer : mesh_.links.peers()) {
        PeerLinks::post(*peer, Channel::Control, Goodbye{});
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
        status.transfer = Transfer{progress->received_bytes, progress->total_bytes};
    }
    status.join_progress = join_progress(status, records_.size());
}

} // namespace cohort::net
