#include "net/mesh/follower.hpp"

#include "net/mesh/spectator_lists.hpp"
#include "net/session/join_progress.hpp"

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFollowerReview = 50ms;
constexpr Duration kSponsorSilence = 2500ms;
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

Follower::Follower(Time now, Mesh& mesh, Quest& quest)
    : mesh_{mesh}, quest_{quest}, all_linked_at_{now} {
    mesh.life = static_cast<Life>(mesh.local.entropy.number()) | 1U;
    mesh.playback.lose_seat();
    mesh.board.close_all();
    mesh.board.set_standing(now, {});
    mesh.board.call(now, Seat::None, 0, greeting());
}

Greeting Follower::greeting() const {
    return {quest_.target.spectate ? Greeting::Purpose::Spectate : Greeting::Purpose::Rejoin,
            mesh_.roster ? mesh_.roster->match : 0, mesh_.life};
}

std::optional<Answer> Follower::answer(const Greeting& /*greeting*/, Seat /*seat*/) {
    return std::nullopt;
}

std::optional<Ending> Follower::obstacle(const Answer& answer) const {
    if (quest_.target.spectate) {
        return answer.spectators_allowed ? std::nullopt : std::optional{Ending::NoSpectators};
    }
    return answer.your_seat != Seat::None ? std::nullopt : std::optional{Ending::NoSeat};
}

bool Follower::answered(const PeerLinks::Call& call, const Answer& answer, const PublicKey& key) {
    if (call.seat != Seat::None) {
        return answer.seat == call.seat && answer.life == call.life;
    }
    if (mesh_.roster ? mesh_.board.seat_of(key) != answer.seat
                     : quest_.target.key.value_or(key) != key) {
        return false;
    }
    if (answer.seat == quest_.shunned && next_review_ - call.since < kShunnedFor) {
        return false;
    }
    if (const auto ending = obstacle(answer)) {
        mesh_.change = *ending;
        return false;
    }
    mesh_.seat = quest_.target.spectate ? Seat::None : answer.your_seat;
    return true;
}

void Follower::other_version(std::uint16_t version) {
    if (!mesh_.roster) {
        mesh_.change = version > kProtocolVersion ? Ending::TheyAreNewer : Ending::TheyAreOlder;
    }
}

void Follower::linked(Time now, Peer& peer) {
    next_review_ = kLongAgo;
    if (sponsor_) {
        return;
    }
    sponsor_ = peer.link.id();
    quest_.shunned = Seat::None;
    quest_.heard_goodbye = false;
    all_linked_at_ = now;
    JoinRequest request{!mesh_.roster, quest_.target.pass, mesh_.local.addresses,
                        spectator_name(quest_.target.name)};
    request.addresses.resize(std::min(request.addresses.size(), kMaxAddresses));
    PeerLinks::post(peer, Channel::Control, request);
    phase_ = mesh_.roster ? Phase::Loading : Phase::Connecting;
}

void Follower::take(Time now, Peer& from, Message& message) {
    if (from.link.id() != sponsor_) {
        return;
    }
    next_review_ = kLongAgo;
    std::visit(
        Cases{[&](JoinRefusal& refusal) {
                  mesh_.change = refusal.bad_pass ? Ending::NotAdmitted : Ending::NoSpectators;
              },
              [&](Welcome& welcome) { take_welcome(welcome); },
              [&](Directory& directory) {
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
              [&](Goodbye& /*goodbye*/) { sponsor_left_ = quest_.heard_goodbye = true; },
              [&](Dismissal& /*of the sponsor*/) { sponsor_left_ = true; }, [](auto& /*other*/) {}},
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
    mesh_.board.add_players(mesh_.roster->players);
    mesh_.playback.begin(*mesh_.roster);
    mesh_.playback.emit(Welcomed{*mesh_.roster, mesh_.seat});
    phase_ = Phase::Loading;
}

void Follower::take_snapshot(Time now, Snapshot& snapshot) {
    auto world =
        phase_ == Phase::Downloading ? mesh_.baselines.unpack(snapshot.world) : std::nullopt;
    if (!world) {
        start_over();
        return;
    }
    mesh_.playback.load(std::move(snapshot.session_state), std::move(*world));
    phase_ = quest_.target.spectate ? Phase::Watching : Phase::CatchingUp;
    all_linked_at_ = now;
}

void Follower::take_handover(Time now, Handover& handover) {
    if (phase_ != Phase::CatchingUp) {
        return;
    }
    for (; !records_.empty(); records_.pop_front()) {
        mesh_.stalls.ran(now, mesh_.playback.play(records_.front(), 1));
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
    while (!records_.empty() && now >= next_turn_ && !mesh_.playback.simulation_behind()) {
        const Duration in_hand =
            mesh_.playback.session_state().turn_length() * std::ssize(records_);
        double haste = records_.size() > kTurnsInHand ? kSpectatorHaste : 0;
        if (phase_ == Phase::CatchingUp ||
            (in_hand > kFarBehind && records_.size() > kTurnsInHand)) {
            haste = 1;
        }
        const Turn& turn = mesh_.playback.play(records_.front(), haste);
        records_.pop_front();
        played_ += mesh_.playback.session_state().turn_length();
        mesh_.stalls.ran(now, turn);
        next_turn_ = std::max(next_turn_, now - turn.duration / 8) + turn.duration;
    }
}

Time Follower::next_deadline() const {
    const bool playable = !records_.empty() && !mesh_.playback.simulation_behind();
    return playable ? std::min(next_review_, next_turn_) : next_review_;
}

void Follower::review(Time now) {
    Peer* member = sponsor();
    if (member != nullptr && member->link.alive_at() != kLongAgo) {
        quest_.last_contact = member->link.last_acked();
    }
    const bool kicked_out = mesh_.roster && !quest_.target.spectate;
    const Duration patience =
        kicked_out ? std::max(kLeastRejoinPatience, 6 * mesh_.roster->options.kick_after)
                   : quest_.target.give_up_after;
    if (now - quest_.last_contact >= patience) {
        mesh_.change = Ending::Unreachable;
        return;
    }
    if (!sponsor_) {
        // When a match ends all say goodbye at once, and there is nobody to turn to.
        if (quest_.target.spectate && quest_.heard_goodbye &&
            now - all_linked_at_ >= kMatchIsOver) {
            mesh_.change = Ending::Left;
        }
        return;
    }
    const bool sponsor_gone =
        member == nullptr || sponsor_left_ ||
        now - member->link.last_acked() > kSponsorSilence + member->link.round_trip().mean();
    if (sponsor_gone || (mesh_.playback.diverged() && phase_ > Phase::Downloading)) {
        if (records_.empty() || !sponsor_gone) {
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
        update_audience(now, mesh_, {});
    }
    if (linked || (directory_ && phase_ != Phase::CatchingUp)) {
        all_linked_at_ = now;
    } else if (now - all_linked_at_ > kUnlinkedPatience) {
        quest_.shunned = member->seat;
        start_over();
    }
    // Only a turn that the simulation has begun shows that it has loaded the snapshot.
    const Duration lag = mesh_.playback.simulation_lag();
    const bool caught_up = records_.empty() && lag <= kSimulationCaughtUp && lag < played_;
    if (phase_ == Phase::CatchingUp && linked && caught_up && now >= next_report_) {
        PeerLinks::post(*member, Channel::Control,
                        CaughtUp{directory_->era, mesh_.playback.session_state().turn()});
        next_report_ = now + kReportInterval;
    }
}

/// Returns whether every member has a working link to us.
bool Follower::link_to_members(Time now) {
    if (!directory_ || !mesh_.roster) {
        return false;
    }
    bool all = true;
    SeatSet calling;
    for (const auto& [seat, life, addresses] : directory_->members) {
        for (const Address& address : addresses) {
            mesh_.board.add_address(seat, address);
        }
        if (quest_.target.spectate || seat == mesh_.seat) {
            continue;
        }
        Peer* peer = mesh_.board.find(seat, life);
        if (peer != nullptr && peer != sponsor() &&
            now - peer->link.last_acked() > kSponsorSilence) {
            mesh_.board.close(*std::exchange(peer, nullptr));
        }
        if (peer == nullptr) {
            calling.set(seat);
            mesh_.board.call(now, seat, life, greeting());
        }
        // A member in a later era than the sponsor's shows that the sponsor has been left behind.
        all = all && peer != nullptr && peer->standing.era <= directory_->era &&
              peer->link.alive_at() != kLongAgo && now - peer->link.last_acked() < kLinkedWithin;
    }
    for (const Seat seat : SeatSet::all() - calling) {
        mesh_.board.hang_up(seat);
    }
    return all;
}

void Follower::say_goodbye() {
    // Nobody waits for a follower, so one try is enough. If it has just been admitted, it has
    // pledged nothing.
    for (const auto& peer : mesh_.board.peers()) {
        PeerLinks::post(*peer, Channel::Control, Goodbye{});
    }
}

void Follower::start_over() {
    say_goodbye();
    mesh_.change = mesh_.playback.keeps_diverging() ? Mesh::Change{Ending::BeyondRepair}
                                                    : Mesh::Change{Mesh::Rejoin{}};
}

void Follower::leave(Time /*now*/) {
    say_goodbye();
    mesh_.change = Ending::Left;
}

void Follower::describe(Time /*now*/, SessionStatus& status) const {
    status.phase = phase_;
    const Peer* member = sponsor();
    const auto progress = member != nullptr && phase_ <= Phase::Downloading
                              ? member->link.progress(Channel::Bulk)
                              : std::nullopt;
    if (progress && progress->total_bytes > 0) {
        status.transfer = Transfer{progress->received_bytes, progress->total_bytes};
    }
    status.join_progress = join_progress(status, records_.size());
}

} // namespace cohort::net
