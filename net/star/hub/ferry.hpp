#pragma once

#include "net/star/hub/spoke.hpp"

namespace cohort::net::star {

/// Carries rules and worlds from a member to the client that needs them, no faster than that one
/// takes them. So a hub's memory does not depend on their size.
class Ferry {
public:
    Ferry(Spokes& spokes, Tape& tape) : spokes_{spokes}, tape_{tape} {}

    /// It goes out once there is a donor, and replaces any earlier order of this client.
    void order(Time now, Spoke& recipient, Order order);
    void take(Time now, const Spoke& donor, const Part& part);
    /// Finds donors, gives them credit and drops what has got stuck. A joiner must then start
    /// again.
    void review(Time now, TurnNumber turn);
    void cancel(Spoke& recipient);

private:
    [[nodiscard]] Spoke* find(LinkId link) const;
    [[nodiscard]] Spoke* best_donor(Time now, TurnNumber turn) const;
    void place(Time now, Spoke& recipient, TurnNumber turn);

    Spokes& spokes_;
    Tape& tape_;
    ShipmentId last_id_ = 0;
};

} // namespace cohort::net::star
