#pragma once

#include "net/link/handshake.hpp"
#include "net/session/roster.hpp"

namespace cohort::net::star {

/// Answers each `Inquiry` with where the hub is, so that any member's address leads into a star.
/// Only a player, or the holder of a pass, is told.
class HubRedirect {
public:
    HubRedirect(const Identity& identity, Entropy entropy);

    /// The reply, if the datagram is such a question.
    [[nodiscard]] std::optional<Datagram> answer(Time now, const Datagram& datagram,
                                                 const Roster& roster, const HubLocation& hub);

private:
    Listener listener_;
};

} // namespace cohort::net::star
