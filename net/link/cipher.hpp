#pragma once

// ChaCha20-Poly1305 in its IETF form. One key must never seal two messages with the same sequence.

#include "net/link/ack_window.hpp"
#include "net/link/identity.hpp"

namespace cohort::net {

inline constexpr std::size_t kTagBytes = 16;

/// Encrypts all but the first `clear_bytes`, and appends a tag over the whole.
void encrypt(const Key& key, Sequence sequence, Bytes& bytes, std::size_t clear_bytes);
/// Whether `sealed`, which has room for a tag, is genuine. `plain` is what was encrypted.
[[nodiscard]] bool decrypt(const Key& key, Sequence sequence, ByteView sealed,
                           std::size_t clear_bytes, Bytes& plain);

} // namespace cohort::net
