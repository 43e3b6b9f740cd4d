#pragma once

#include "net/link/ack_window.hpp"

#include <array>
#include <cstddef>

namespace cohort::net {

/// For ChaCha20-Poly1305 in its IETF form. One key must never seal two messages with the same one.
using Nonce = std::array<std::uint8_t, 12>;

[[nodiscard]] constexpr Nonce nonce_of(Sequence sequence) {
    Nonce nonce{};
    for (std::size_t byte = 0; byte < sizeof sequence; ++byte) {
        nonce[byte] = static_cast<std::uint8_t>(sequence >> (8 * byte));
    }
    return nonce;
}

} // namespace cohort::net
