#pragma once

#include "net/mesh/membership/mesh_kick_policy.hpp"
#include "net/mesh/role.hpp"
#include "net/session/snapshot_transfer/snapshot_source.hpp"

namespace cohort::net {

/// A member's service to its followers, who are spectators and players on their way back: it sends
/// each a welcome, a snapshot and then every turn. Nothing here ever holds the match up.
class FollowerFeed {
public:
    FollowerFeed(Mesh& mesh, const Membership& membership, SnapshotSource& source)
        : mesh_{mesh}, membership_{membership}, source_{source} {}

    void take(Peer& from, const JoinRequest& request);
    void take(const Peer& from, SnapshotRequest request);
    void take(Time now, const Peer& from, const CaughtUp& caught_up);
    /// Sends a follower the snapshot that was ordered for it, and the turns since.
    void deliver(LinkId link, Snapshot snapshot);
    void feed(const TurnRecord& record);
    /// Hands over to a follower that the latest decision admits, and tells the rest of the change.
    void begin_term();
    /// Drops followers that are gone or hopelessly behind, and reports seats with a new process.
    void review(MeshKickPolicy& kick_policy);

    /// A follower that is ready to be a member.
    [[nodiscard]] std::optional<Admission> candidate(Time now) const;
    [[nodiscard]] bool serves(const Peer& peer) const;
    [[nodiscard]] std::vector<Spectator> spectators() const;

private:
    enum class FeedStage : std::uint8_t { Welcomed, Asking, Waiting, Fed };

    struct Served {
        LinkId link = 0;
        Seat seat{};
        FeedStage stage = FeedStage::Welcomed;
        SnapshotRequest request;
        std::vector<TurnRecord> backlog;
        std::size_t most_queued_bytes = 0;
        Time caught_up_at = kLongAgo;
        Term caught_up_term = 0;
    };

    [[nodiscard]] Served* follower_at(const Peer& peer) {
        return find_by(followers_, &Served::link, peer.link.id());
    }
    /// A spectator is sent the world only once every member knows of it.
    [[nodiscard]] bool announced(const Peer& follower) const;
    [[nodiscard]] MemberDirectory directory() const;

    Mesh& mesh_;
    const Membership& membership_;
    SnapshotSource& source_;
    std::vector<Served> followers_;
    std::optional<Welcome> welcome_;
};

} // namespace cohort::net
