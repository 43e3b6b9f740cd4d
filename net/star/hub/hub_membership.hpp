#pragma once

#include "net/star/hub/announcer.hpp"
#include "net/star/hub/hub_kick_policy.hpp"

namespace cohort::net::star {

/// Decides who comes to a hub's match and who goes, and whether those who stay are a split.
class HubMembership {
public:
    HubMembership(Time now, HubState& hub, Announcer& announcer, const HubSetup& setup);

    /// A client says in its hello that it is a member already.
    void take_claim(Time now, ClientLink& client, const StarHello& hello);
    void note_answered(Seat seat) { came_.set(seat); }
    /// Removes those who must go, and forgets the stream that all the rest have.
    void review(Time now);
    /// Lets leavers go and joiners in, and returns all the changes for the turn about to close.
    [[nodiscard]] std::vector<MemberChange> take_changes(Time now);

    /// With the changes that no turn has carried yet.
    [[nodiscard]] SeatSet members() const { return members_; }
    [[nodiscard]] bool split() const { return split_; }
    [[nodiscard]] bool host_gone() const {
        return hub_.host != Seat::None && !members_.contains(hub_.host);
    }
    /// Another hub may yet take this one's place, and undo every turn closed here.
    [[nodiscard]] bool contested() const {
        return !has_quorum() && !split_ && !(members_ - came_).empty();
    }
    [[nodiscard]] const HubKickPolicy& kick_policy() const { return kick_policy_; }

private:
    [[nodiscard]] bool has_quorum() const { return (came_ & electors_).size() >= quorum_; }
    [[nodiscard]] bool has_majority(Time now, const ClientLink* silent) const;
    [[nodiscard]] TurnNumber first_unsettled() const;
    void seat_member(ClientLink& client);
    void remove(Time now, Seat seat, KickReason reason);
    void replace_old_processes(Time now);
    void trim_stream(Time now);
    void drop_clients(Time now);

    HubState& hub_;
    Announcer& announcer_;
    HubKickPolicy kick_policy_;
    SeatSet members_;
    std::vector<MemberChange> changes_;
    bool split_ = false;
    SeatSet electors_;
    int quorum_;
    SeatSet came_; ///< Whoever has ever answered on a link to this hub.
};

} // namespace cohort::net::star
