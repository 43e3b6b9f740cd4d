#pragma once

// The steps that a joiner takes alike towards a member of a mesh and towards a hub.

#include "net/link/handshake.hpp"
#include "net/session/replica/replica.hpp"

namespace cohort::net {

[[nodiscard]] inline SessionHello joiner_hello(const Replica& joiner) {
    return {joiner.target.spectate ? Purpose::Spectate : Purpose::Rejoin,
            joiner.roster ? joiner.roster->match : 0, joiner.incarnation};
}

[[nodiscard]] inline Ending version_ending(std::uint16_t theirs) {
    return theirs > kProtocolVersion ? Ending::TheyAreNewer : Ending::TheyAreOlder;
}

/// Takes the seat that the reply to a hello offers, or returns why there is no way in.
[[nodiscard]] inline std::optional<Ending> take_offer(Replica& joiner, Seat seat,
                                                      bool spectators_allowed) {
    if (joiner.target.spectate ? !spectators_allowed : seat == Seat::None) {
        return joiner.target.spectate ? Ending::NoSpectators : Ending::NoSeat;
    }
    joiner.seat = joiner.target.spectate ? Seat::None : seat;
    return std::nullopt;
}

[[nodiscard]] inline JoinRequest join_request(const Replica& joiner) {
    return {!joiner.roster, joiner.target.pass, spectator_name(joiner.target.name)};
}

/// How long a joiner goes on without an answer. A player who has been in the match tries longer.
[[nodiscard]] inline Duration join_patience(const Replica& joiner) {
    constexpr Duration kLeast = 60s;
    return joiner.roster && !joiner.target.spectate
               ? std::max(kLeast, 6 * joiner.roster->options.kick_after)
               : joiner.target.give_up_after;
}

/// Where a joiner's one bar stands, from its `phase` and `transfer`.
[[nodiscard]] inline double join_progress(const SessionStatus& status, std::size_t turns_to_run) {
    if (status.phase > Phase::CatchingUp) {
        return 1;
    }
    // How the bar is shared: the welcome, the snapshot, and catching up.
    constexpr std::array<double, 4> kMarks{0.0, 0.2, 0.8, 0.95};
    std::size_t part = status.phase == Phase::Connecting ? 0 : 1;
    double share = 0;
    if (status.phase == Phase::CatchingUp) {
        part = 2;
        share = 1 / (1 + static_cast<double>(turns_to_run) / 20);
    } else if (status.transfer) {
        share = static_cast<double>(status.transfer->received_bytes) /
                static_cast<double>(status.transfer->total_bytes);
    }
    return kMarks[part] + share * (kMarks[part + 1] - kMarks[part]);
}

} // namespace cohort::net
