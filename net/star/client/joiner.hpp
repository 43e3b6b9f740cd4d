#pragma once

#include "net/star/client/client_state.hpp"

namespace cohort::net::star {

/// Takes a spectator, or a player on its way back, from its first hello to a running world, and
/// starts again when the hub is lost.
class Joiner {
public:
    explicit Joiner(ClientState& client) : client_{client} {}

    void review(Time now);
    /// Whether to link to a hub that has answered.
    [[nodiscard]] bool accepts(Time now, const StarHelloReply& answer);
    void take(Time now, TransferPayload payload);
    void take(const HubClosed& closed) { closed_ = closed; }

private:
    ClientState& client_;
    std::optional<HubClosed> closed_; ///< The last hub's, until another has sent a world.
};

} // namespace cohort::net::star
