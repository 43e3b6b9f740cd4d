#pragma once

#include "net/star/client/client_state.hpp"

namespace cohort::net::star {

/// Keeps a member with a hub: it dials for one that is lost, takes part in the election, and opens
/// a hub in this game when its turn comes.
class Takeover {
public:
    Takeover(Time now, ClientState& client) : client_{client}, sought_since_{now} {}

    void review(Time now);
    void take_election_message(Time now, const Datagram& datagram);
    /// Whether to link to a hub that has answered.
    [[nodiscard]] bool accepts(Time now, const StarHelloReply& answer);
    /// Our own hub gives way to a later one, unless the player chose a split instead of that hub.
    void take_rival(Time now, const HubFinder::Found& found);
    void take_over(Time now, HubElection::Occasion occasion);
    void open_hub(Time now, HubSetup setup);
    void continue_alone() { wants_to_go_alone_ = true; }

    /// A hub that has only just taken over waits for the members, one of whom must be the next.
    [[nodiscard]] bool awaits_members(Time now) const;

private:
    void review_as_host(Time now);
    [[nodiscard]] StarHello member_hello() const;

    ClientState& client_;
    Time hub_opened_ = kLongAgo;
    SeatSet sought_;
    Time sought_since_;
    bool wants_to_go_alone_ = false;
};

} // namespace cohort::net::star
