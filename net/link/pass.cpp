#include "net/link/pass.hpp"

#include <sodium.h>

namespace cohort::net {
namespace {

static_assert(sizeof(Pass) == crypto_sign_BYTES);
static_assert(sizeof(PassKey) == crypto_sign_PUBLICKEYBYTES);
static_assert(sizeof(Key) == crypto_sign_SEEDBYTES);

struct SigningKeys {
    PassKey open;
    std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};

    explicit SigningKeys(const Key& seed) {
        crypto_sign_seed_keypair(open.bytes.data(), secret.data(), seed.data());
    }
};

} // namespace

bool PassKey::accepts(const std::optional<Pass>& pass, const PublicKey& holder) const {
    return pass && crypto_sign_verify_detached(pass->data(), holder.data(), holder.size(),
                                               bytes.data()) == 0;
}

PassKey PassIssuer::key() const {
    return SigningKeys{seed}.open;
}

Pass PassIssuer::issue(const PublicKey& holder) const {
    Pass pass;
    crypto_sign_detached(pass.data(), nullptr, holder.data(), holder.size(),
                         SigningKeys{seed}.secret.data());
    return pass;
}

} // namespace cohort::net
