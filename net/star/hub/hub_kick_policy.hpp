#pragma once

#include "net/star/hub/hub_state.hpp"

namespace cohort::net::star {

/// Judges a star's members. Nobody can stall the others here, so all that counts against one is
/// silence, falling ever further behind, and the others' votes.
class HubKickPolicy {
public:
    HubKickPolicy(Time now, const HubState& hub);

    /// Who must go now, and why.
    [[nodiscard]] PerSeat<std::optional<KickReason>> review(Time now, SeatSet members);
    /// The members in contact at the last review.
    [[nodiscard]] SeatSet heard() const { return heard_; }
    [[nodiscard]] StatusTable table(Time now, SeatSet members) const;

private:
    [[nodiscard]] std::optional<KickReason> judge(Time now, Seat seat, SeatSet members) const;
    [[nodiscard]] Time last_heard(const ClientLink* client) const {
        return client != nullptr ? client->link.last_acked() : opened_;
    }
    /// From 0 to 1, at which it is kicked.
    [[nodiscard]] double lateness_of(Time now, const ClientLink& client) const;
    [[nodiscard]] VoteTally count_votes() const;

    const HubState& hub_;
    FailureDetector detector_;
    Time opened_;
    SeatSet heard_;
};

} // namespace cohort::net::star
