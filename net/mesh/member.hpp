#pragma once

#include "net/mesh/follower_feed.hpp"
#include "net/mesh/membership_change.hpp"
#include "net/mesh/turn_runner.hpp"
#include "net/session/snapshot_transfer/snapshot_receiver.hpp"

namespace cohort::net {

/// The role of a peer that turns wait for.
class Member final : public MeshRole {
public:
    Member(Time now, Mesh& mesh, Membership membership);

    std::optional<SessionHelloReply> answer(const SessionHello& hello, Seat seat) override;
    bool answered(const PeerLinks::PendingDial& pending, const SessionHelloReply& answer,
                  const PublicKey& key) override;
    void linked(Time /*now*/, Peer& /*peer*/) override { next_review_ = kLongAgo; }
    void take_run(Time now, Peer& peer, const BundleRun& run, bool newest) override;
    void heartbeat_changed() override { next_review_ = kLongAgo; }
    void transmit(Time now, Peer& peer) override;

    void take(Time now, Peer& from, MeshMessage& message) override;
    void update(Time now) override;
    [[nodiscard]] Time next_deadline() const override;

    void provide_snapshot(TurnTicket ticket, const Bytes& world) override;
    void vote_kick(Seat seat, bool kick) override;
    void continue_alone() override;
    void leave(Time now) override { begin_leaving(now, Ending::Left); }
    void describe(Time now, SessionStatus& status) const override;
    [[nodiscard]] bool serves(const Peer& peer) const override { return feed_.serves(peer); }

private:
    struct Departing {
        Time since;
        Ending why{};
        SeatSet also_leaving;
    };

    void take_from_member(Time now, Seat from, MeshMessage& message);
    void post_to(Seat member, Channel channel, const MeshMessage& message) const;
    void deliver(const SnapshotOrder& order, TransferPayload payload);
    void review(Time now);
    [[nodiscard]] bool should_dial(Time now, Seat seat) const;
    void tend_links(Time now);
    void conclude_ballot(Time now);
    void apply(Time now, const Decision& decision);
    void dismissed(const Dismissal& dismissal);
    void after_turn(Time now, const TurnRunner::Ran& ran);
    void begin_leaving(Time now, Ending why);
    void go_on_leaving(Time now);
    [[nodiscard]] bool say_goodbye(Time now, Peer& peer);
    [[nodiscard]] bool is_member(const Peer& peer) const {
        return membership_.is_member(peer.seat, peer.incarnation);
    }

    Mesh& mesh_;
    Membership membership_;
    MembershipChange membership_change_;
    MeshKickPolicy& kick_policy_ = membership_change_.kick_policy();
    Paxos& paxos_ = membership_change_.paxos();
    TurnRunner runner_;
    SnapshotSource source_;
    SnapshotReceiver receiver_{mesh_};
    FollowerFeed feed_{mesh_, membership_, source_};
    Heartbeat heartbeat_;
    Time next_review_ = kLongAgo;
    std::optional<Departing> leaving_;
};

} // namespace cohort::net
