#pragma once

#include "net/wire/bytes.hpp"

#include <array>
#include <initializer_list>

namespace cohort::net {

using Key = std::array<std::uint8_t, 32>;
using PublicKey = Key;
using Digest = std::array<std::uint8_t, 32>;

/// A stream of unguessable bytes. Seeded with a number it repeats, for tests and the lab.
class Entropy {
public:
    [[nodiscard]] static Entropy from_system();
    [[nodiscard]] static Entropy from_seed(std::uint64_t seed);

    [[nodiscard]] Key key();
    [[nodiscard]] std::uint64_t number();
    /// A stream of its own, to hand to another part. A copy would repeat this one.
    [[nodiscard]] Entropy fork() { return Entropy{key()}; }

private:
    explicit Entropy(const Key& seed) : seed_{seed} {}

    Key seed_;
    std::uint64_t drawn_ = 0;
};

/// Who a player is: an X25519 key pair. Keep `secret` on disk, and the same seat is theirs again.
struct Identity {
    Key secret{};
    PublicKey key{};

    [[nodiscard]] static Identity from_secret(const Key& secret);
    [[nodiscard]] static Identity generate(Entropy& entropy) { return from_secret(entropy.key()); }
};

/// Quick, and unguessable without the key.
[[nodiscard]] std::uint64_t keyed_hash(const Key& key, ByteView bytes);

/// BLAKE2b of the parts, each with its length.
[[nodiscard]] Digest digest(std::initializer_list<ByteView> parts);

} // namespace cohort::net
