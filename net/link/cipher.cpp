#include "net/link/cipher.hpp"

#include <sodium.h>

namespace cohort::net {
namespace {

static_assert(sizeof(Key) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(kTagBytes == crypto_aead_chacha20poly1305_ietf_ABYTES);

constexpr std::size_t kNonceBytes = crypto_aead_chacha20poly1305_ietf_NPUBBYTES;

} // namespace

void encrypt(const Key& key, Sequence sequence, Bytes& bytes, std::size_t clear_bytes) {
    const std::size_t secret_bytes = bytes.size() - clear_bytes;
    bytes.resize(bytes.size() + kTagBytes);
    std::uint8_t* secret = bytes.data() + clear_bytes;
    crypto_aead_chacha20poly1305_ietf_encrypt(
        secret, nullptr, secret, secret_bytes, bytes.data(), clear_bytes, nullptr,
        little_endian<kNonceBytes>(sequence).data(), key.data());
}

bool decrypt(const Key& key, Sequence sequence, ByteView sealed, std::size_t clear_bytes,
             Bytes& plain) {
    const ByteView secret = sealed.subspan(clear_bytes);
    plain.resize(secret.size() - kTagBytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               plain.data(), nullptr, nullptr, secret.data(), secret.size(), sealed.data(),
               clear_bytes, little_endian<kNonceBytes>(sequence).data(), key.data()) == 0;
}

} // namespace cohort::net
