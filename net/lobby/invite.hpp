#pragma once

#include "net/link/identity.hpp"
#include "net/wire/address.hpp"

#include <variant>

namespace cohort::net {

/// Enough of the hash of a host's key that nobody can make a key to match while a lobby is open.
using KeyPin = std::array<std::uint8_t, 6>;

[[nodiscard]] KeyPin pin_of(const PublicKey& key);

/// All that a guest needs to find one host, and to know that it is the right one.
struct Invite {
    Address address;
    KeyPin pin{};

    bool operator==(const Invite&) const = default;
};

enum class InviteFault : std::uint8_t {
    NotACode, ///< It does not look like one, and may be a host's name.
    Typo,
    Newer, ///< Correctly typed, in a layout that this version does not know.
};

/// Six groups of four letters and digits, such as "11ZG-0001-E20A-…".
[[nodiscard]] std::string write_invite(const Invite& invite);

/// Forgives case, spaces, missing dashes, and O, I or L for a digit.
[[nodiscard]] std::variant<Invite, InviteFault> read_invite(std::string_view text);

} // namespace cohort::net
