#pragma once

#include "net/session/replica/replica.hpp"
#include "net/session/snapshot_transfer/messages.hpp"

#include <functional>

namespace cohort::net {

/// A member's giving of snapshots: it has the game save its world at the right turn, and packs that
/// against a baseline that the recipient holds.
class SnapshotSource {
public:
    using Deliver = std::function<void(const SnapshotOrder&, TransferPayload)>;

    SnapshotSource(Replica& replica, Deliver deliver)
        : replica_{replica}, deliver_{std::move(deliver)} {}

    void fill(const SnapshotOrder& order);
    /// A joiner no longer wants its world.
    void cancel(TransferId id);
    void cancel_all();
    /// Saves the world for each repair that `turn` gives this member, whose order may come later.
    void after_turn(const Turn& turn);
    void provide_snapshot(TurnTicket ticket, const Bytes& world);

    [[nodiscard]] Welcome welcome() const;

private:
    struct Join {
        SnapshotOrder order;
        SessionState session_state;
    };
    struct Repair {
        TurnNumber turn = 0;
        std::uint32_t tick = 0;
        std::optional<Bytes> world;
    };

    void deliver_repair(Seat recipient);

    Replica& replica_;
    Deliver deliver_;
    std::deque<Join> joins_;
    PerSeat<std::optional<Repair>> repairs_;
    /// A recipient may ask before we have reached the turn that names us.
    PerSeat<std::optional<SnapshotOrder>> repair_orders_;
};

} // namespace cohort::net
