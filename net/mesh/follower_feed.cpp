#include "net/mesh/follower_feed.hpp"

#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kMostBacklogTurns = 2400;
constexpr std::size_t kMostQueuedTurnBytes = 4 * kMiB;
constexpr Duration kCaughtUpLag = 500ms;
constexpr Duration kCaughtUpLasts = 600ms;

} // namespace

bool FollowerFeed::serves(const Peer& peer) const {
    return find_by(followers_, &Served::link, peer.link.id()) != nullptr;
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
    for (const Seat seat : membership_.members() - mesh_.seat) {
        const Peer* member = mesh_.links.find(membership_, seat);
        if (member == nullptr || !knows_of(*member, spectator)) {
            return false;
        }
    }
    return true;
}

void FollowerFeed::take(Peer& from, const JoinRequest& request) {
    if (serves(from) || from.told_farewell || membership_.is_member(from.seat, from.incarnation)) {
        return;
    }
    if (from.seat == Seat::None) {
        if (const auto refusal =
                request.refusal(*mesh_.roster, from.link.remote_key(), spectators().size())) {
            from.told_farewell = true;
            from.post(Dismissal{.refusal = refusal});
            return;
        }
        from.name = spectator_name(request.name);
    } else {
        mesh_.addresses.add_all(from.seat, unrelayed(request.addresses));
    }
    followers_.push_back({.link = from.link.id(), .seat = from.seat});
    if (request.wants_welcome) {
        if (!welcome_) {
            welcome_ = source_.welcome();
        }
        from.post(*welcome_, Channel::Bulk);
    }
    from.post(directory());
}

MemberDirectory FollowerFeed::directory() const {
    MemberDirectory directory{.term = membership_.term()};
    for (const Seat seat : membership_.members()) {
        auto addresses =
            unrelayed(seat == mesh_.seat ? mesh_.local.addresses : mesh_.addresses[seat]);
        keep_first(addresses, kMaxAddresses);
        directory.members.push_back(
            {seat, membership_.log(seat).incarnation, std::move(addresses)});
    }
    return directory;
}

void FollowerFeed::take(const Peer& from, SnapshotRequest request) {
    if (Served* follower = follower_at(from);
        follower != nullptr && follower->stage == FeedStage::Welcomed) {
        follower->request = std::move(request);
        follower->stage = FeedStage::Asking;
    }
}

void FollowerFeed::deliver(LinkId link, Snapshot snapshot) {
    Peer* peer = mesh_.links.find(link);
    Served* follower = peer != nullptr ? follower_at(*peer) : nullptr;
    if (follower == nullptr) {
        return;
    }
    peer->post(std::move(snapshot), Channel::Bulk);
    for (const TurnRecord& record : std::exchange(follower->backlog, {})) {
        peer->post(record, Channel::Bulk);
    }
    follower->most_queued_bytes = peer->link.queued_bytes(Channel::Bulk) + kMostQueuedTurnBytes;
    follower->stage = FeedStage::Fed;
}

void FollowerFeed::feed(const TurnRecord& record) {
    for (Served& follower : followers_) {
        Peer* peer = mesh_.links.find(follower.link);
        if (follower.stage == FeedStage::Waiting) {
            follower.backlog.push_back(record);
        } else if (follower.stage == FeedStage::Fed && peer != nullptr) {
            peer->post(record, Channel::Bulk);
        }
    }
}

void FollowerFeed::take(Time now, const Peer& from, const CaughtUp& caught_up) {
    const SessionState& state = mesh_.state();
    Served* follower = follower_at(from);
    const TurnNumber behind = state.turn() - std::min(caught_up.turn, state.turn());
    if (follower != nullptr && follower->stage == FeedStage::Fed &&
        state.turn_length() * behind <= kCaughtUpLag + from.link.rtt() + state.turn_length()) {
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
                             .addresses = unrelayed(mesh_.addresses[follower.seat])};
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
            peer->post(membership_.hand_over(mesh_.state().turn()), Channel::Bulk);
        } else if (peer != nullptr) {
            peer->post(directory());
        }
        return admitted;
    });
}

void FollowerFeed::review(MeshKickPolicy& kick_policy) {
    std::erase_if(followers_, [&](const Served& follower) {
        return mesh_.links.find(follower.link) == nullptr;
    });
    for (Served& follower : followers_) {
        Peer& peer = *mesh_.links.find(follower.link);
        // A follower that died before the seat's member came is not that member's successor.
        if (membership_.members().contains(follower.seat) &&
            peer.link.alive_at() > kick_policy.member_since(follower.seat)) {
            kick_policy.note_replaced(follower.seat);
        }
        if (follower.stage == FeedStage::Asking && mesh_.loaded && announced(peer)) {
            source_.fill(
                {.id = follower.link, .wanted = Wanted::World, .request = {0, follower.request}});
            follower.stage = FeedStage::Waiting;
        }
        if (follower.backlog.size() > kMostBacklogTurns ||
            (follower.stage == FeedStage::Fed &&
             peer.link.queued_bytes(Channel::Bulk) > follower.most_queued_bytes)) {
            mesh_.links.close(peer);
        }
    }
}

} // namespace cohort::net
