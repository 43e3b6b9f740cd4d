#pragma once

#include "net/link/identity.hpp"
#include "net/link/pass.hpp"
#include "net/session/seats.hpp"
#include "net/wire/address.hpp"
#include "net/wire/containers.hpp"
#include "net/wire/time.hpp"

#include <algorithm>
#include <string>

namespace cohort::net {

/// Names one match. Never zero.
using MatchId = std::uint64_t;

inline constexpr Duration kTickLength = 50ms;
inline constexpr Duration kLongestAutoTurn = 300ms;
inline constexpr Duration kLongestTurn = 1000ms;
inline constexpr Duration kLongestKickAfter = 24h;
inline constexpr std::uint8_t kMaxDelay = 10;
inline constexpr std::uint16_t kNormalSpeedPercent = 100;
inline constexpr std::uint16_t kMinSpeedPercent = 25;
inline constexpr std::uint16_t kMaxSpeedPercent = 800;
inline constexpr std::size_t kMaxCommandBytes = 8192;
inline constexpr std::size_t kMaxNameBytes = 48;
inline constexpr std::size_t kMaxChatBytes = 512;
inline constexpr std::size_t kMaxWelcomeBytes = 8 * kMiB;
inline constexpr std::size_t kMaxSnapshotBytes = 64 * kMiB;
inline constexpr std::size_t kMaxAddresses = 8;
inline constexpr std::size_t kMaxSpectators = 8; ///< For each member that serves them.

/// How long a turn lasts, and how many turns ahead a command is stamped.
struct Pace {
    Duration turn = kTickLength; ///< Rounded up to whole ticks, and at most `kLongestTurn`.
    std::uint8_t delay = 2;      ///< From 1 to `kMaxDelay`.

    bool operator==(const Pace&) const = default;

    void fields(auto& wire) {
        wire(at_most(turn, kLongestTurn), at_most(delay, kMaxDelay));
        wire.require(turn > Duration{} && delay > 0);
    }
};

inline constexpr Pace kClassicPace{200ms, 2};

/// Where the hub of a star is, and enough of its key to know it by.
struct HubLocation {
    Address address;
    std::array<std::uint8_t, 16> key_prefix{}; ///< Zeros on a server, which alone can answer.

    [[nodiscard]] static HubLocation of(const Address& address, const PublicKey& key) {
        HubLocation location{address};
        std::copy_n(key.begin(), location.key_prefix.size(), location.key_prefix.begin());
        return location;
    }
    bool operator==(const HubLocation&) const = default;

    void fields(auto& wire) { wire(address, key_prefix); }
};

/// The host's choices, the same on every peer.
struct MatchOptions {
    Pace pace; ///< The pace itself if pinned, else the quickest that `auto` may choose.
    bool pinned = false;
    Duration kick_after = 10s; ///< Zero: never, but players may vote.
    std::uint16_t speed_percent = kNormalSpeedPercent;
    bool allow_spectators = true;
    bool star = false;      ///< A hub closes the turns, so one bad link stalls nobody else.
    bool on_server = false; ///< A server runs the star's hub. Otherwise the host's game does.

    void fields(auto& wire) {
        wire(pace, pinned, at_most(kick_after, kLongestKickAfter),
             at_most(speed_percent, kMaxSpeedPercent));
        wire.require(speed_percent >= kMinSpeedPercent);
        wire(allow_spectators, star, on_server);
    }
};

/// A seat that belongs to a person.
struct RosterSeat {
    Seat seat{};
    PublicKey key{};
    std::vector<Address> addresses; ///< Where they may be reached; all are tried.

    void fields(auto& wire) { wire(SomeSeat{seat}, key, at_most(addresses, kMaxAddresses)); }
};

/// What a match starts from. Peers may differ in the addresses, and in nothing else.
struct Roster {
    MatchId match = 1;
    std::vector<RosterSeat> players; ///< The host first.
    SeatSet bots;                    ///< Seats that no person owns. Some member drives each.
    MatchOptions options;
    std::uint32_t first_tick = 0; ///< The world's tick before turn 0: not zero in a loaded match.
    std::optional<PassKey> pass_key; ///< Checks spectators' passes. With none, anyone may watch.
    Bytes welcome; ///< What a joiner needs to build the starting world: the rules and set-up.

    [[nodiscard]] Seat seat_of(const PublicKey& key) const {
        const auto player = std::ranges::find(players, key, &RosterSeat::key);
        return player != players.end() ? player->seat : Seat::None;
    }
    [[nodiscard]] bool admits(const std::optional<Pass>& pass, const PublicKey& holder) const {
        return !pass_key || pass_key->accepts(pass, holder);
    }

    void fields(auto& wire) {
        wire(fixed(match), at_most(players, kMaxSeats), bots, options, first_tick, pass_key,
             at_most(welcome, kMaxWelcomeBytes));
    }
};

/// A mistake made on purpose, to show that the fault simulator notices it.
enum class Flaw : std::uint8_t {
    None,
    KickIgnoresReports, ///< The coordinator cuts a lost peer off at its own last bundle.
};

/// What is this process's own.
struct LocalPeer {
    Identity identity;
    Entropy entropy = Entropy::from_system();
    std::vector<Address> addresses; ///< Its own (LAN, mapped port), to tell the others.
    /// After so long without a majority, continue alone unasked. For headless peers.
    std::optional<Duration> continue_alone_after;
    Flaw flaw = Flaw::None;
};

/// How to enter a match that is already running.
struct JoinTarget {
    std::vector<Address> addresses; ///< Of any members; the first to answer is used.
    std::optional<PublicKey> key;   ///< If known, whoever answers first must have it.
    bool spectate = false;          ///< Otherwise this identity's seat is taken back.
    std::string name;               ///< A spectator's, under which it is announced.
    std::optional<Pass> pass;       ///< A spectator's, from a player's gate.
    Duration give_up_after = 15s;
    std::optional<HubLocation> hub; ///< Set for a star, from `MatchInfo` or `star::hub_of`.
};

} // namespace cohort::net
