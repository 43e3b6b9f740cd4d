#pragma once

#include "net/star/client/client_state.hpp"

namespace cohort::net::star {

/// A client's numbers for the overlay and the report. Those of the other players come from the hub.
class ClientStatus {
public:
    explicit ClientStatus(ClientState& client) : client_{client} {}

    /// Tells the game who has been newly warned.
    void take(Time now, const StatusTable& table);
    void add_hub_lateness(Duration overdue) { hub_late_ += overdue; }
    [[nodiscard]] SessionStatus describe(Time now, bool ended) const;

private:
    [[nodiscard]] Phase phase() const;
    [[nodiscard]] PeerStatus describe_peer(Time now, Seat seat) const;

    ClientState& client_;
    PerSeat<StatusTable::Row> rows_;
    PerSeat<PeerStatus> last_known_; ///< Outlives a link, for the report.
    LinkStats last_link_;
    Duration hub_late_{};
};

} // namespace cohort::net::star
