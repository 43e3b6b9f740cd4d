#pragma once

// What both a mesh and a star send.

#include "net/session/events.hpp"

namespace cohort::net {

/// Why a hello is sent. One that only asks never becomes a link.
enum class Purpose : std::uint8_t { Ask, Member, Rejoin, Spectate };

/// What a hello says about its sender: to a member of a mesh, or to ask about a match of any kind.
struct SessionHello {
    Purpose purpose{};
    MatchId match = 0; ///< The id that the match began with, or zero for whichever runs there.
    Incarnation incarnation = 0;
    std::optional<Pass> pass; ///< Of one who asks, and has no seat, to be told where a hub is.

    void fields(auto& wire) {
        wire(at_most(purpose, Purpose::Spectate), fixed(match), fixed(incarnation), pass);
    }
};

/// A spectator is not let in.
struct JoinRefusal {
    bool bad_pass = false;

    [[nodiscard]] Ending ending() const {
        return bad_pass ? Ending::NotAdmitted : Ending::NoSpectators;
    }

    void fields(auto& wire) { wire(bad_pass); }
};

/// The sender has done with this process, which is no member from `turn` on.
struct Dismissal {
    KickReason reason{};
    TurnNumber turn = 0;
    TurnNumber void_from = turn; ///< Its play before this counts, whatever happens to the sender.
    bool split = false;          ///< No majority decided this.
    std::optional<JoinRefusal> refusal;

    void fields(auto& wire) {
        wire(at_most(reason, KickReason::Vote), turn, void_from, split, refusal);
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
        wire(at_most(seat, kLastSeat), fixed(incarnation), fixed(match),
             at_most(your_seat, kLastSeat), spectators_allowed, dismissal, hub);
        wire.require(seat != Seat::None || hub);
    }
};

/// A joiner's first message on its link.
struct JoinRequest {
    bool wants_welcome = false;
    std::optional<Pass> pass;
    std::string name;               ///< A spectator's.
    std::vector<Address> addresses; ///< Its own, for the members of a mesh to dial.

    /// For a spectator with `key`, who asks where so many are `watching` already.
    [[nodiscard]] std::optional<JoinRefusal> refusal(const Roster& roster, const PublicKey& key,
                                                     std::size_t watching) const {
        const bool room = roster.options.allow_spectators && watching < kMaxSpectators;
        return room && roster.admits(pass, key) ? std::nullopt : std::optional{JoinRefusal{room}};
    }

    void fields(auto& wire) {
        wire(wants_welcome, pass, at_most(name, kMaxNameBytes), at_most(addresses, kMaxAddresses));
    }
};

/// Where the sender has heard a player from, or where it is itself. So two players learn where to
/// punch if they cannot hear each other, and where to look if their hub goes.
struct AddressUpdate {
    Seat seat{};
    Address address;

    void fields(auto& wire) { wire(SomeSeat{seat}, address); }
};

} // namespace cohort::net
