#pragma once

#include "net/star/hub/hub_state.hpp"

namespace cohort::net::star {

/// Writes on the hub's stream where each player is, and who watches.
class Announcer {
public:
    Announcer(HubState& hub, std::vector<std::string> past_spectators)
        : hub_{hub}, past_spectators_{std::move(past_spectators)} {}

    void announce_address(ClientLink& client);
    /// At once, since this hub may be gone in a moment; but one who keeps moving cannot flood it.
    void announce_move(Time now, ClientLink& client);
    /// The list comes ahead of the order for a spectator's world, so every member reads it first.
    void announce_spectators(Time now);

    [[nodiscard]] std::size_t held_bytes() const {
        return past_spectators_.size() * (sizeof(std::string) + kMaxNameBytes);
    }
    /// The last that was announced of each player.
    [[nodiscard]] const std::vector<AddressUpdate>& addresses() const { return addresses_; }

private:
    HubState& hub_;
    std::vector<AddressUpdate> addresses_;
    std::vector<std::string> past_spectators_;
    std::vector<Spectator> spectators_; ///< As the stream last listed them.
    Time listed_at_ = kLongAgo;
};

} // namespace cohort::net::star
