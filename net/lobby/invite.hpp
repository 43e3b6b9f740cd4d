#pragma once

#include "net/link/identity.hpp"
#include "net/wire/address.hpp"

#include <variant>
#include <vector>

namespace cohort::net {

/// Enough of the hash of a host's key that nobody can make a key to match while a lobby is open.
using KeyPin = std::array<std::uint8_t, 6>;

[[nodiscard]] KeyPin pin_of(const PublicKey& key);

/// Shows that its holder was invited. It can only be guessed at online, one handshake a guess.
using InviteSecret = std::array<std::uint8_t, 6>;

/// Where the players of one lobby meet: a server, and their room on it.
struct Venue {
    Address server;
    KeyPin room{};

    bool operator==(const Venue&) const = default;

    void fields(auto& wire) {
        wire(server);
        wire.require(!server.is_relayed());
        wire(room);
    }
};

/// All that a guest needs to find one host, and to know that it is the right one.
struct Invite {
    static constexpr std::size_t kMostOwn = 3;

    KeyPin pin{};
    std::vector<Address> own;           ///< The host's interfaces, all with one port.
    std::optional<Address> outside;     ///< Its router's.
    std::optional<Address> server;      ///< The room there is named by `pin`.
    std::optional<InviteSecret> secret; ///< Only in a code that the host has given out.

    /// Where the host itself may answer.
    [[nodiscard]] std::vector<Address> addresses() const;
    bool operator==(const Invite&) const = default;
};

enum class InviteFault : std::uint8_t {
    NotACode, ///< It does not look like one, and may be a host's name.
    Typo,
    Newer, ///< Correctly typed, in a layout that this version does not know.
};

/// Groups of four letters and digits, such as "17RG-22R1-081Z-…": eight for a home's LAN alone.
[[nodiscard]] std::string write_invite(const Invite& invite);

/// Forgives case, spaces, dashes of any kind or none, and O, I or L for a digit.
[[nodiscard]] std::variant<Invite, InviteFault> read_invite(std::string_view text);

} // namespace cohort::net
