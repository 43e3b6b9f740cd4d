#pragma once

#include "net/star/hub/hub_state.hpp"

namespace cohort::net::star {

/// Carries rules and worlds from a snapshot source to the client that needs them, no faster than
/// that one takes them. So a hub's memory does not depend on their size.
class SnapshotRelay {
public:
    explicit SnapshotRelay(HubState& hub) : hub_{hub} {}

    /// It goes out once there is a source, and replaces any earlier order of this client.
    void order(Time now, ClientLink& recipient, SnapshotOrder order);
    void take(Time now, const ClientLink& source, const Chunk& chunk);
    /// Finds sources, gives them credit and drops what is stuck. A joiner must then start again.
    void review(Time now);
    void cancel(ClientLink& recipient);

private:
    [[nodiscard]] ClientLink* find_member(LinkId link) const;
    [[nodiscard]] ClientLink* best_source(Time now) const;
    void assign_source(Time now, ClientLink& recipient);

    HubState& hub_;
    TransferId last_id_ = 0;
};

} // namespace cohort::net::star
