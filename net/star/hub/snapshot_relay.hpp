#pragma once

#include "net/star/hub/client_link.hpp"

namespace cohort::net::star {

/// Carries rules and worlds from a member to the client that needs them, no faster than that one
/// takes them. So a hub's memory does not depend on their size.
class SnapshotRelay {
public:
    SnapshotRelay(ClientLinks& clients, RedundantStream& stream)
        : clients_{clients}, stream_{stream} {}

    /// It goes out once there is a source, and replaces any earlier order of this client.
    void order(Time now, ClientLink& recipient, SnapshotOrder order);
    void take(Time now, const ClientLink& source, const Chunk& part);
    /// Finds sources, gives them credit and drops what has got stuck. A joiner must then start
    /// again.
    void review(Time now, TurnNumber turn);
    void cancel(ClientLink& recipient);

private:
    [[nodiscard]] ClientLink* find(LinkId link) const;
    [[nodiscard]] ClientLink* best_source(Time now, TurnNumber turn) const;
    void place(Time now, ClientLink& recipient, TurnNumber turn);

    ClientLinks& clients_;
    RedundantStream& stream_;
    TransferId last_id_ = 0;
};

} // namespace cohort::net::star
