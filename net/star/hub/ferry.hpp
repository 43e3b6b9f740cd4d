#pragma once

#include "net/star/hub/client_link.hpp"

namespace cohort::net::star {

/// Carries rules and worlds from a member to the client that needs them, no faster than that one
/// takes them. So a hub's memory does not depend on their size.
class Ferry {
public:
    Ferry(ClientLinks& client_links, RedundantStream& tape)
        : client_links_{client_links}, tape_{tape} {}

    /// It goes out once there is a donor, and replaces any earlier order of this client.
    void order(Time now, ClientLink& recipient, Order order);
    void take(Time now, const ClientLink& donor, const Part& part);
    /// Finds donors, gives them credit and drops what has got stuck. A joiner must then start
    /// again.
    void review(Time now, TurnNumber turn);
    void cancel(ClientLink& recipient);

private:
    [[nodiscard]] ClientLink* find(LinkId link) const;
    [[nodiscard]] ClientLink* best_donor(Time now, TurnNumber turn) const;
    void place(Time now, ClientLink& recipient, TurnNumber turn);

    ClientLinks& client_links_;
    RedundantStream& tape_;
    ShipmentId last_id_ = 0;
};

} // namespace cohort::net::star
