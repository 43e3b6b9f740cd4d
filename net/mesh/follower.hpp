#pragma once

#include "net/mesh/role.hpp"
#include "net/session/snapshot_transfer/snapshot_receiver.hpp"

namespace cohort::net {

/// The role of a spectator, or of a player on its way back: it gets a snapshot and then every turn
/// from one member, its snapshot source. If that one goes, it starts again with another.
class Follower final : public MeshRole {
public:
    /// What outlasts one attempt.
    struct SourceSearch {
        Time last_contact;
        Seat shunned{}; ///< The last source led nowhere, so the others get a head start.
        bool heard_goodbye = false; ///< From the last source.
    };

    Follower(Time now, Mesh& mesh, SourceSearch& search);

    bool answered(const PeerLinks::PendingDial& pending, const SessionHelloReply& answer,
                  const PublicKey& key) override;
    void other_version(std::uint16_t version) override;
    void linked(Time now, Peer& peer) override;
    void transmit(Time now, Peer& peer) override { mesh_.router.send(now, peer); }

    void take(Time now, Peer& from, MeshMessage& message) override;
    void update(Time now) override;
    [[nodiscard]] Time next_deadline() const override;
    void leave(Time now) override;
    void describe(Time now, SessionStatus& status) const override;

private:
    void take_welcome(const Welcome& welcome);
    void take_snapshot(Time now, Snapshot& snapshot);
    void take_handover(Time now, Handover& handover);
    void play(Time now);
    void review(Time now);
    [[nodiscard]] bool link_to_members(Time now);
    void say_goodbye();
    void start_over();
    [[nodiscard]] Peer* source() const { return source_ ? mesh_.links.find(*source_) : nullptr; }

    Mesh& mesh_;
    SourceSearch& search_;
    SnapshotReceiver receiver_{mesh_};
    std::optional<LinkId> source_;
    Phase phase_ = Phase::Connecting;
    std::optional<MemberDirectory> directory_;
    std::deque<TurnRecord> records_;
    Duration played_{}; ///< The length of the turns handed out since the snapshot.
    bool source_left_ = false;
    Time next_turn_ = kLongAgo;
    Time next_review_ = kLongAgo;
    Time next_report_ = kLongAgo;
    Time all_linked_at_;
};

} // namespace cohort::net
