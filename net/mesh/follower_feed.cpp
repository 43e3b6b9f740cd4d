#include "net/mesh/follower_feed.hpp"

#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostBacklogTurns = 2400;
constexpr std::size_t kMostQueuedTurnBytes = std::size_t{4} << 20;
constexpr Duration kCaughtUpLag = 500ms;
constexpr Duration kCaughtUpLasts = 600ms;

std::vector<Address> unrelayed(std::vector<Address> addresses) {
    // A relay's channel joins one pair of peers, and is of no use to a third.
    std::erase_if(addresses, [](const Address& address) { return address.is_relayed(); });
    return addresses;
}

} // namespace

FollowerFeed::Served* FollowerFeed::follower_at(const Peer& peer) {
    const auto found = std::ranges::find(followers_, peer.link.id(), &Served::link);
    return found != followers_.end() ? &*found : nullptr;
}

bool FollowerFeed::serves(const Peer& peer) const {
    return std::ranges::find(followers_, peer.link.id(), &Served::link) != followers_.end();
}

std::vector<Spectator> FollowerFeed::spectators() const {
    std::vector<Spectator> spectators;
    for (const Served& follower : followers_) {
        const Peer* peer = mesh_.links.find(follower.link);
        if (peer != nullptr && follower.seat == Seat::None) {
            spectators.push_back({peer->link.remote_key(), peer->name});
        }
    }
    return spectators;
}

bool FollowerFeed::announced(const Peer& follower) const {
    if (follower.seat != Seat::None) {
        return true;
    }
    const Spectator spectator{follower.link.remote_key(), follower.name};
    for (const Seat seat : membership_.members() - SeatSet{mesh_.seat}) {
        const Peer* member = mesh_.links.find(seat, membership_.log(seat).incarnation);
        if (member == nullptr || !knows_of(*member, spectator)) {
            return false;
        }
    }
    return true;
}

void FollowerFeed::take(Peer& from, const JoinRequest& request) {
    const Roster& roster = *mesh_.roster;
    if (serves(from) || from.told_farewell || membership_.is_member(from.seat, from.incarnation)) {
        return;
    }
    if (from.seat == Seat::None) {
        const bool room = roster.options.allow_spectators && spectators().size() < kMaxSpectators;
        if (!room || !roster.admits(request.pass, from.link.remote_key())) {
            from.told_farewell = true;
            PeerLinks::post(from, Channel::Control, JoinRefusal{.bad_pass = room});
            return;
        }
        from.name = spectator_name(request.name);
    } else {
        for (const Address& address : unrelayed(request.addresses)) {
            mesh_.links.add_address(from.seat, address);
        }
    }
    followers_.push_back({.link = from.link.id(), .seat = from.seat});
    if (request.wants_welcome) {
        if (!welcome_) {
            Roster shared = roster;
            for (RosterSeat& player : shared.players) {
                // Absent players too, whom the joiner may be the last one left to call.
                player.addresses = unrelayed(mesh_.links.addresses(player.seat));
            }
            welcome_ = Welcome{mesh_.baselines.pack(encode(shared))};
        }
        PeerLinks::post(from, Channel::Bulk, *welcome_);
    }
    PeerLinks::post(from, Channel::Control, directory());
}

MemberDirectory FollowerFeed::directory() const {
    MemberDirectory directory{.term = membership_.term()};
    for (const Seat seat : membership_.members()) {
        auto addresses =
            unrelayed(seat == mesh_.seat ? mesh_.local.addresses : mesh_.links.addresses(seat));
        addresses.resize(std::min(addresses.size(), kMaxAddresses));
        directory.members.push_back(
            {seat, membership_.log(seat).incarnation, std::move(addresses)});
    }
    return directory;
}

void FollowerFeed::take(const Peer& from, SnapshotRequest request) {
    if (Served* follower = follower_at(from);
        follower != nullptr && follower->step == Step::Welcomed) {
        follower->request = std::move(request);
        follower->step = Step::Asking;
    }
}

void FollowerFeed::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    for (Served& follower : followers_) {
        Peer* peer = mesh_.links.find(follower.link);
        if (peer == nullptr || follower.step != Step::Waiting ||
            follower.session_state.turn() != ticket.turn) {
            continue;
        }
        PeerLinks::post(*peer, Channel::Bulk,
                        Snapshot{std::exchange(follower.session_state, {}),
                                 mesh_.baselines.pack(world, follower.request.baselines)});
        for (const TurnRecord& record : std::exchange(follower.backlog, {})) {
            PeerLinks::post(*peer, Channel::Bulk, record);
        }
        follower.most_queued_bytes = peer->link.queued_bytes(Channel::Bulk) + kMostQueuedTurnBytes;
        follower.step = Step::Fed;
    }
}

void FollowerFeed::feed(const TurnRecord& record) {
    for (Served& follower : followers_) {
        Peer* peer = mesh_.links.find(follower.link);
        if (follower.step == Step::Waiting) {
            follower.backlog.push_back(record);
        } else if (follower.step == Step::Fed && peer != nullptr) {
            PeerLinks::post(*peer, Channel::Bulk, record);
        }
    }
}

void FollowerFeed::take(Time now, const Peer& from, const CaughtUp& caught_up) {
    const SessionState& session_state = mesh_.turns.session_state();
    Served* follower = follower_at(from);
    const TurnNumber behind = session_state.turn() - std::min(caught_up.turn, session_state.turn());
    if (follower != nullptr && follower->step == Step::Fed &&
        session_state.turn_length() * behind <=
            kCaughtUpLag + from.link.round_trip().mean() + session_state.turn_length()) {
        follower->caught_up_at = now;
        follower->caught_up_term = caught_up.term;
    }
}

std::optional<Admission> FollowerFeed::candidate(Time now) const {
    for (const Served& follower : followers_) {
        const Peer* peer = mesh_.links.find(follower.link);
        if (peer != nullptr && follower.seat != Seat::None &&
            !membership_.members().contains(follower.seat) &&
            now - follower.caught_up_at < kCaughtUpLasts &&
            follower.caught_up_term == membership_.term()) {
            return Admission{.seat = follower.seat,
                             .incarnation = peer->incarnation,
                             .first = membership_.vacant_from(follower.seat),
                             .addresses = unrelayed(mesh_.links.addresses(follower.seat))};
        }
    }
    return std::nullopt;
}

void FollowerFeed::begin_term() {
    std::erase_if(followers_, [&](const Served& follower) {
        Peer* peer = mesh_.links.find(follower.link);
        const bool admitted =
            peer != nullptr && membership_.is_member(peer->seat, peer->incarnation);
        if (admitted) {
            PeerLinks::post(*peer, Channel::Bulk,
                            membership_.hand_over(mesh_.turns.session_state().turn()));
        } else if (peer != nullptr) {
            PeerLinks::post(*peer, Channel::Control, directory());
        }
        return admitted;
    });
}

void FollowerFeed::review(MeshKickPolicy& kick_policy) {
    std::erase_if(followers_, [&](const Served& follower) {
        return mesh_.links.find(follower.link) == nullptr;
    });
    bool asked = false;
    for (Served& follower : followers_) {
        Peer& peer = *mesh_.links.find(follower.link);
        // A follower that died before the seat's member came is not that member's successor.
        if (membership_.members().contains(follower.seat) &&
            peer.link.alive_at() > kick_policy.member_since(follower.seat)) {
            kick_policy.note_replaced(follower.seat);
        }
        if (follower.step == Step::Asking && mesh_.loaded && announced(peer)) {
            if (!std::exchange(asked, true)) {
                mesh_.turns.want_snapshot();
            }
            follower.session_state = mesh_.turns.session_state();
            follower.step = Step::Waiting;
        }
        if (follower.backlog.size() > kMostBacklogTurns ||
            (follower.step == Step::Fed &&
             peer.link.queued_bytes(Channel::Bulk) > follower.most_queued_bytes)) {
            mesh_.links.close(peer);
        }
    }
}

} // namespace cohort::net
