#pragma once

#include "net/mesh/membership_change.hpp"
#include "net/mesh/sponsor.hpp"
#include "net/mesh/turn_runner.hpp"
#include "net/session/turns/repair.hpp"

namespace cohort::net {

/// The role of a peer that turns wait for.
class Member final : public Role {
public:
    Member(Time now, Mesh& mesh, Membership membership);

    std::optional<Answer> answer(const Greeting& greeting, Seat seat) override;
    bool answered(const PeerLinks::Call& call, const Answer& answer, const PublicKey& key) override;
    void linked(Time now, Peer& peer) override;
    void take_run(Time now, Peer& peer, const BundleRun& run, bool newest) override;
    void standing_changed() override { next_review_ = kLongAgo; }
    void transmit(Time now, Peer& peer) override;

    void take(Time now, Peer& from, Message& message) override;
    void update(Time now) override;
    [[nodiscard]] Time next_deadline() const override;

    void provide_snapshot(TurnTicket ticket, const Bytes& world) override;
    void vote_kick(Seat seat, bool kick) override;
    void continue_alone() override;
    void leave(Time now) override { begin_leaving(now, Ending::Left); }
    void describe(Time now, SessionStatus& status) const override;
    [[nodiscard]] bool serves(const Peer& peer) const override { return sponsor_.serves(peer); }

private:
    struct Leaving {
        Time since;
        Ending why{};
        SeatSet also_leaving;
    };

    void take_from_member(Time now, Seat from, Message& message);
    void post_to(Seat member, Channel channel, const Message& message) const;
    void review(Time now);
    [[nodiscard]] bool should_call(Time now, Seat seat) const;
    void tend_links(Time now);
    void conclude_rounds(Time now);
    void apply(Time now, const Decision& decision);
    void dismissed(const Dismissal& dismissal);
    void after_turn(Time now, const TurnRunner::Ran& ran);
    void begin_leaving(Time now, Ending why);
    void go_on_leaving(Time now);
    [[nodiscard]] bool say_goodbye(Time now, Peer& peer);
    [[nodiscard]] bool is_member(const Peer& peer) const {
        return membership_.is_member(peer.seat, peer.life);
    }

    Mesh& mesh_;
    Membership membership_;
    MembershipChange membership_change_;
    TurnRunner runner_;
    Sponsor sponsor_;
    Repair repair_;
    Heartbeat standing_;
    Time next_review_ = kLongAgo;
    std::optional<Leaving> leaving_;
};

} // namespace cohort::net
