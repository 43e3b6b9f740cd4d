#pragma once

#include "net/star/hub/client_link.hpp"

namespace cohort::net::star {

/// Judges a star's members. Nobody can stall the others here, so all that counts against one is
/// silence, falling ever further behind, and the others' votes.
class HubKickPolicy {
public:
    struct Kick {
        Seat seat{};
        KickReason reason{};
    };

    HubKickPolicy(Time now, const ClientLinks& clients, const SessionState& session_state,
                  Duration kick_after);

    /// Who must go now.
    [[nodiscard]] std::vector<Kick> review(Time now, SeatSet members);
    /// As of the last review.
    [[nodiscard]] SeatSet in_contact() const { return in_contact_; }
    [[nodiscard]] StatusTable table(Time now, SeatSet members) const;
    /// How far a client's play is behind the turns closed.
    [[nodiscard]] Duration lag_of(const ClientLink& client) const;

private:
    [[nodiscard]] std::optional<KickReason> judge(Time now, Seat seat, SeatSet members) const;
    [[nodiscard]] Duration silence_of(Time now, const ClientLink* client) const;
    /// From 0 to 1, at which it is kicked.
    [[nodiscard]] double lateness_of(Time now, const ClientLink& client) const;
    [[nodiscard]] SeatSet voters_against(Seat seat) const;

    const ClientLinks& clients_;
    const SessionState& session_state_;
    Duration kick_after_;
    Time opened_;
    Time reviewed_;
    Time deaf_at_; ///< The hub last heard nobody, or was itself suspended.
    SeatSet in_contact_;
};

} // namespace cohort::net::star
