#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "net/link/pass.hpp"
#include "net/lobby/invite.hpp"

namespace cohort::net::lobby {

/// Tells one password of a lobby from the next, and says nothing about either. Zero is none.
using PasswordId = std::uint64_t;

/// What it takes to admit people to one lobby, and to the match that starts from it. The host has
/// it, and from the start every player. Nothing in it is derived from the password.
struct Access {
    InviteSecret code{};
    PassIssuer issuer; ///< A match has a new one, which also serves the lobby of its rematch.
    PasswordId password = 0;
    bool open = false;            ///< Without a password, anyone may come in.
    bool on_hosts_network = true; ///< Whether the holder's neighbours are the host's too.

    [[nodiscard]] static Access draw(Entropy& entropy, bool has_password, bool open) {
        Access access{.password = has_password ? entropy.number() | 1U : 0, .open = open};
        access.renew(entropy);
        return access;
    }
    /// Neither the old code nor any pass is good after this.
    void renew(Entropy& entropy) {
        std::copy_n(entropy.key().begin(), code.size(), code.begin());
        issuer = {entropy.key()};
    }

    void fields(auto& wire) { wire(code, issuer, fixed(password), open, on_hosts_network); }
};

/// What a guest has from being admitted, and brings to the rematch.
struct Credentials {
    std::optional<Pass> pass;
    PasswordId password = 0; ///< Which password it has shown that it knows.
};

/// Where a datagram's sender is.
struct CallerOrigin {
    std::uint64_t id = 0; ///< The same for all who share an IP address.
    bool nearby = false;  ///< On this machine, or on one of its own networks.
};

using Locate = std::function<CallerOrigin(const Address&)>;

/// For a game that knows none of its networks: only its own machine is nearby.
[[nodiscard]] inline CallerOrigin locate_by_address(const Address& address) {
    return {address.ip, address.is_loopback()};
}

} // namespace cohort::net::lobby
