#pragma once

// A guest dials with its pass in its hello, and reads the `LobbyHelloReply` in the reply. If
// that does not admit it, it applies for a pass (see admission.hpp) and dials again. Then it sends
// a `LobbyJoin`, and from then on the host sends a whole `LobbyState` after every change, its
// content as a delta against the one before.

#include "net/lobby/invite.hpp"
#include "net/lobby/participant.hpp"
#include "net/session/baselines.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::lobby {

/// Counts the host's changes that clear Ready, so that a Ready for older terms is known as such.
using Revision = std::uint32_t;

/// The answer to a hello.
struct LobbyHelloReply {
    std::uint32_t release = 0;
    KeyPin host{};         ///< A guest answers too, for its host.
    bool admitted = false; ///< The hello had a good pass. Nobody else is told what follows.
    std::optional<Address> host_address; ///< From a guest.
    std::optional<Venue> venue;          ///< For a guest who came without the invite.

    void fields(auto& wire) { wire(fixed(release), host, admitted, host_address, venue); }
};

struct LobbyJoin {
    std::string name;
    bool spectate = false;
    std::vector<Address> addresses;

    void fields(auto& wire) {
        wire(at_most(name, kMaxNameBytes), spectate, at_most(addresses, kMaxAddresses));
    }
};

/// Also tells the host that the guest has its first lobby state.
struct Readiness {
    Revision revision = 0;
    bool ready = false;

    void fields(auto& wire) { wire(revision, ready); }
};

struct LobbyChatRequest {
    std::string text;

    void fields(auto& wire) { wire(at_most(text, kMaxChatBytes)); }
};

struct SeatRequest {
    Bytes bytes;

    void fields(auto& wire) { wire(at_most(bytes, kMaxRequestBytes)); }
};

struct GuestLeaving {
    void fields(auto& /*wire*/) {}
};

using GuestMessage =
    std::variant<LobbyJoin, Readiness, LobbyChatRequest, SeatRequest, GuestLeaving>;

/// Why a host sends a guest away.
enum class FarewellReason : std::uint8_t { Full, NewCode, NoSpectators, Kicked, Twin, HostLeft };

struct Farewell {
    FarewellReason why{};

    void fields(auto& wire) { wire(at_most(why, FarewellReason::HostLeft)); }
};

struct LobbyState {
    Revision revision = 0;
    PersonId you = 0;
    std::vector<Person> people;
    MatchOptions options;
    SeatSet bots;
    Packed content;
    MatchId match = 0; ///< Not zero in the last lobby state, which starts the match.
    std::vector<RosterSeat> players;

    PassKey pass_key;             ///< The lobby's, and in the last lobby state the match's.
    std::optional<Pass> pass;     ///< In the last: this guest's, for the match and its rematch.
    std::optional<Access> access; ///< In the last, for a player.

    void fields(auto& wire) {
        wire(revision, you, at_most(people, kMaxPeople), options, bots, content);
        wire.require(content.plain_bytes <= kMaxWelcomeBytes);
        wire(fixed(match), at_most(players, kMaxSeats), pass_key, pass, access);
    }
};

using HostMessage = std::variant<LobbyState, LobbyChatLine, Farewell>;

/// Rides unreliably on the host's datagrams.
struct Pings {
    struct Entry {
        PersonId person = 0;
        std::uint16_t ms = 0;
        std::uint8_t loss_percent = 0;

        void fields(auto& wire) { wire(person, ms, loss_percent); }
    };

    std::vector<Entry> entries;

    void fields(auto& wire) { wire(at_most(entries, kMaxPeople)); }
};

} // namespace cohort::net::lobby
