#pragma once

// The part of a handshake that opens a link in a mesh, or asks about a match of either kind.

#include "net/session/events.hpp"

namespace cohort::net {

/// What a hello says about its sender.
struct SessionHello {
    enum class Purpose : std::uint8_t { Ask, Member, Rejoin, Spectate };

    Purpose purpose{};
    MatchId match = 0; ///< The id that the match began with, or zero for whichever runs there.
    Incarnation incarnation = 0;
    std::optional<Pass> pass; ///< Of one who asks, and has no seat, to be told where a hub is.

    void fields(auto& wire) {
        wire.choice(purpose, Purpose::Spectate);
        wire.fixed(match);
        wire.fixed(incarnation);
        wire.optional(pass);
    }
};

/// You are no member from `turn` on.
struct Dismissal {
    KickReason reason{};
    TurnNumber turn = 0;
    TurnNumber void_from = 0;
    bool split = false; ///< No majority decided this.

    void fields(auto& wire) {
        wire.choice(reason, KickReason::Vote);
        wire.number(turn);
        wire.number(void_from);
        wire.flag(split);
    }
};

/// What a member puts in its reply to a hello.
struct SessionHelloReply {
    Seat seat{};
    Incarnation incarnation = 0;
    MatchId match = 0;
    Seat your_seat{};
    bool spectators_allowed = false;
    std::optional<Dismissal> dismissal;
    std::optional<HubLocation> hub; ///< In a star. With no address, it is whoever answers.

    void fields(auto& wire) {
        wire.choice(seat, kLastSeat);
        wire.fixed(incarnation);
        wire.fixed(match);
        wire.choice(your_seat, kLastSeat);
        wire.flag(spectators_allowed);
        wire.optional(dismissal);
        wire.optional(hub);
        wire.require(seat != Seat::None || hub);
    }
};

} // namespace cohort::net
