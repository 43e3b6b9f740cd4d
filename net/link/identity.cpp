#include "net/link/identity.hpp"

#include "net/wire/serial.hpp"

#include <sodium.h>

#include <stdexcept>

namespace cohort::net {
namespace {

static_assert(sizeof(Key) == crypto_scalarmult_SCALARBYTES);
static_assert(sizeof(PublicKey) == crypto_scalarmult_BYTES);

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw std::runtime_error{"libsodium could not start"};
    }
}

} // namespace

Entropy Entropy::from_system() {
    start_sodium();
    Key seed;
    randombytes_buf(seed.data(), seed.size());
    return Entropy{seed};
}

Entropy Entropy::from_seed(std::uint64_t seed) {
    return Entropy{digest({little_endian(seed)})};
}

Key Entropy::key() {
    return digest({seed_, little_endian(drawn_++)});
}

std::uint64_t Entropy::number() {
    return leading_number<std::uint64_t>(key());
}

Identity Identity::from_secret(const Key& secret) {
    start_sodium();
    Identity identity{.secret = secret};
    crypto_scalarmult_base(identity.key.data(), secret.data());
    return identity;
}

std::uint64_t keyed_hash(const Key& key, ByteView bytes) {
    // SipHash reads only the first bytes of the key.
    static_assert(sizeof(Key) >= crypto_shorthash_KEYBYTES);
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), bytes.data(), bytes.size(), key.data());
    return leading_number<std::uint64_t>(hash);
}

Digest digest(std::initializer_list<ByteView> parts) {
    start_sodium();
    Digest result;
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, result.size());
    for (const ByteView part : parts) {
        const auto length = little_endian(part.size());
        crypto_generichash_update(&state, length.data(), length.size());
        crypto_generichash_update(&state, part.data(), part.size());
    }
    crypto_generichash_final(&state, result.data(), result.size());
    return result;
}

} // namespace cohort::net
