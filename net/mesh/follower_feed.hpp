#pragma once

#include "net/mesh/membership/mesh_kick_policy.hpp"
#include "net/mesh/role.hpp"

namespace cohort::net {

/// A member's service to its followers, who are spectators and players on their way back: it sends
/// each a welcome, a snapshot and then every turn. Nothing here ever holds the match up.
class FollowerFeed {
public:
    FollowerFeed(Mesh& mesh, const Membership& membership) : mesh_{mesh}, membership_{membership} {}

    void take(Peer& from, const JoinRequest& request);
    void take(const Peer& from, SnapshotRequest request);
    void take(Time now, const Peer& from, const CaughtUp& caught_up);
    void provide_snapshot(TurnTicket ticket, const Bytes& world);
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
    enum class Step : std::uint8_t { Welcomed, Asking, Waiting, Fed };

    struct Served {
        LinkId link = 0;
        Seat seat{};
        Step step = Step::Welcomed;
        SnapshotRequest request;
        SessionState session_state;
        std::vector<TurnRecord> backlog;
        std::size_t most_queued_bytes = 0;
        Time caught_up_at = kLongAgo;
        Term caught_up_term = 0;
    };

    [[nodiscard]] Served* follower_at(const Peer& peer);
    /// A spectator is sent the world only once every member knows of it.
    [[nodiscard]] bool announced(const Peer& follower) const;
    [[nodiscard]] MemberDirectory directory() const;

    Mesh& mesh_;
    const Membership& membership_;
    std::vector<Served> followers_;
    std::optional<Welcome> welcome_;
};

} // namespace cohort::net
