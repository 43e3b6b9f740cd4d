#pragma once

// A pass is how one game vouches for a caller to another, or to a hub: an Ed25519 signature over
// the caller's key. It is of no use without that key, so it may travel in the clear. Whoever only
// checks passes holds a public key, which has nothing to do with any password.

#include <array>
#include <optional>

#include "net/link/identity.hpp"

namespace cohort::net {

using Pass = std::array<std::uint8_t, 64>;

/// Checks passes.
struct PassKey {
    std::array<std::uint8_t, 32> bytes{};

    [[nodiscard]] bool accepts(const std::optional<Pass>& pass, const PublicKey& holder) const;

    bool operator==(const PassKey&) const = default;
    void fields(auto& wire) { wire(bytes); }
};

/// Makes passes.
struct PassIssuer {
    Key seed{};

    [[nodiscard]] PassKey key() const;
    [[nodiscard]] Pass issue(const PublicKey& holder) const;

    void fields(auto& wire) { wire(seed); }
};

} // namespace cohort::net
