#include "net/link/identity.hpp"

#include "net/wire/serial.hpp"

#include <sodium.h>

#include <new>
#include <stdexcept>

namespace cohort::net {
namespace {

constexpr unsigned kStretchPasses = 2;
constexpr std::size_t kStretchBytes = std::size_t{16} << 20;

static_assert(sizeof(Key) == crypto_scalarmult_SCALARBYTES);
static_assert(sizeof(PublicKey) == crypto_scalarmult_BYTES);
static_assert(sizeof(Key) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
// Argon2id reads only the first bytes of the digest that it is given as its salt.
static_assert(sizeof(Digest) >= crypto_pwhash_SALTBYTES);

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw std::runtime_error{"libsodium could not start"};
    }
}

std::array<std::uint8_t, 8> little_endian(std::uint64_t number) {
    std::array<std::uint8_t, 8> bytes{};
    for (auto& byte : bytes) {
        byte = static_cast<std::uint8_t>(number);
        number >>= 8;
    }
    return bytes;
}

} // namespace

Entropy::Entropy(const Key& seed) : seed_{seed} {}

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
    const Key bytes = key();
    std::uint64_t number = 0;
    Reader{bytes}.fixed(number);
    return number;
}

Identity Identity::from_secret(const Key& secret) {
    start_sodium();
    Identity identity{.secret = secret};
    crypto_scalarmult_base(identity.key.data(), secret.data());
    return identity;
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

Key stretch_password(std::string_view password, std::uint64_t salt) {
    Key key{};
    if (password.empty()) {
        return key;
    }
    const Digest wide_salt = digest({little_endian(salt)});
    if (crypto_pwhash(key.data(), key.size(), password.data(), password.size(), wide_salt.data(),
                      kStretchPasses, kStretchBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::bad_alloc{};
    }
    return key;
}

Digest prove_password(const Key& stretched, const Digest& binding) {
    return digest({stretched, binding});
}

bool check_password(const Key& stretched, const Digest& binding, const Digest& proof) {
    return stretched == Key{} ||
           crypto_verify_32(prove_password(stretched, binding).data(), proof.data()) == 0;
}

} // namespace cohort::net
