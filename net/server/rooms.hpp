#pragma once

// A room is the server's side of one lobby and of the matches played from it. Those who belong to
// them are told where each other are, and may send to each other through the server. Anyone else in
// the room is a caller, who may only ask to be let in: see service/relay_permissions.hpp.

#include "net/lobby/invite.hpp"
#include "net/lobby/people.hpp"
#include "net/session/roster.hpp"
#include "net/star/hub_location.hpp"
#include "net/wire/text.hpp"

namespace cohort::net::server {

/// Every player and spectator of a lobby, with as many again who are only calling.
inline constexpr std::size_t kMaxRoomMembers = 2 * kMaxPeople;
inline constexpr std::size_t kMaxMapNameBytes = 48;

/// The pin of the key of the host who opened it.
using RoomId = KeyPin;

/// Where the holder of `key` is reached through the server. It is the same for every member and
/// outlives a restart, so it may be passed on like any address. Its IP and port are zero.
[[nodiscard]] inline Address relay_address(const PublicKey& key) {
    const auto bits = leading_number<std::uint32_t>(digest({key}));
    return {.relay_channel = std::max(bits & ~star::kStarBit, 1U)};
}

/// Somebody in a room.
struct RoomMember {
    PublicKey key{};
    /// Where the server has proven them to be. Nothing between a caller and anyone.
    std::optional<Address> observed;
    std::vector<Address> own; ///< Where they say that they are: their LAN, a mapped port.
    /// In place of an address that is not told: the same for all who share its IP address.
    std::uint32_t origin = 0;

    [[nodiscard]] Address relayed() const { return relay_address(key); }
    bool operator==(const RoomMember&) const = default;

    void fields(auto& wire) { wire(key, observed, at_most(own, kMaxAddresses), fixed(origin)); }
};

/// What a public lobby shows in a browser.
struct Listing {
    std::string name;
    std::string map;
    std::uint8_t players = 0;
    std::uint8_t seats = 0;
    bool password = false;
    bool started = false;
    std::uint32_t release = 0;

    bool operator==(const Listing&) const = default;

    void fields(auto& wire) {
        wire(at_most(name, kMaxNameBytes), at_most(map, kMaxMapNameBytes), players, seats, password,
             started, release);
    }
};

/// Makes a listing's words one line of printable text, within their limits.
inline void tidy(Listing& listing) {
    listing.name = tidy_text(listing.name, kMaxNameBytes);
    listing.map = tidy_text(listing.map, kMaxMapNameBytes);
}

struct ListedLobby {
    RoomId room{};
    Listing listing;

    bool operator==(const ListedLobby&) const = default;

    void fields(auto& wire) { wire(room, listing); }
};

/// A match that the server runs.
struct Star {
    MatchId match = 0;
    PublicKey key{}; ///< The hub's.

    [[nodiscard]] Address address() const { return star::address_on_server(match); }
    bool operator==(const Star&) const = default;

    void fields(auto& wire) { wire(fixed(match), key); }
};

/// Why the server says no.
enum class Refusal : std::uint8_t {
    NoSuchRoom,
    RoomFull,
    ServerFull,
    TooManyFromAddress,
    Kicked,
    Replaced, ///< Another process has entered the room with the same key.
    NotHost,
};

} // namespace cohort::net::server
