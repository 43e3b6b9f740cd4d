#pragma once

// A fuzzer makes the same handshakes for every input, and their X25519 takes much of its time.
// These stand in for libsodium's two entry points, and give the same results, worked out once. They
// are definitions, so a program includes this in one file only.

#include <sodium.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace cohort::test {

/// `secret` times `point`, or null if libsodium refuses that point.
inline const unsigned char* x25519(const unsigned char* secret, const unsigned char* point) {
    using Block = std::array<unsigned char, crypto_scalarmult_BYTES>;
    struct Product {
        Block secret;
        Block point;
        Block result;
        bool refused;
    };
    // The rig's own come first. Later ones are made from inputs, and take turns in the last place.
    constexpr std::size_t kMostKept = 128;
    static std::vector<Product> kept;
    // Compared by libsodium, where the fuzzer does not see it and take it for progress.
    auto found = std::ranges::find_if(kept, [&](const Product& product) {
        return crypto_verify_32(product.secret.data(), secret) == 0 &&
               crypto_verify_32(product.point.data(), point) == 0;
    });
    if (found == kept.end()) {
        kept.resize(std::min(kept.size() + 1, kMostKept));
        found = kept.end() - 1;
        std::memcpy(found->secret.data(), secret, sizeof(Block));
        std::memcpy(found->point.data(), point, sizeof(Block));
        found->refused = crypto_scalarmult_curve25519(found->result.data(), secret, point) != 0;
    }
    return found->refused ? nullptr : found->result.data();
}

} // namespace cohort::test

extern "C" int crypto_scalarmult(unsigned char* q, const unsigned char* n, const unsigned char* p) {
    const unsigned char* product = cohort::test::x25519(n, p);
    if (product == nullptr) {
        return -1;
    }
    std::memcpy(q, product, crypto_scalarmult_BYTES);
    return 0;
}

extern "C" int crypto_scalarmult_base(unsigned char* q, const unsigned char* n) {
    constexpr std::array<unsigned char, crypto_scalarmult_BYTES> kBasePoint{9};
    return crypto_scalarmult(q, n, kBasePoint.data());
}
