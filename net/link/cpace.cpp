#include "net/link/cpace.hpp"

#include <algorithm>

#include <sodium.h>

#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kSha512BlockBytes = 128;

/// The draft's `lv_cat`: each part with its length in front, in LEB128.
Bytes with_lengths(std::initializer_list<ByteView> parts) {
    Bytes bytes;
    for (const ByteView part : parts) {
        Writer{bytes}.view(part, part.size());
    }
    return bytes;
}

Cpace::SessionKey sha512(std::initializer_list<ByteView> parts) {
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    for (const ByteView part : parts) {
        crypto_hash_sha512_update(&state, part.data(), part.size());
    }
    Cpace::SessionKey hash;
    crypto_hash_sha512_final(&state, hash.data());
    return hash;
}

Cpace::Share generator_for(const Cpace::Inputs& inputs) {
    const ByteView domain = text_bytes("CPaceRistretto255");
    // The padding gives the password the hash's first block to itself.
    const std::size_t used = with_lengths({domain, inputs.password}).size() + 1;
    const Bytes padding(kSha512BlockBytes - std::min(used, kSha512BlockBytes));
    const auto hash =
        sha512({with_lengths({domain, inputs.password, padding, inputs.channel, inputs.session})});
    Cpace::Share generator;
    crypto_core_ristretto255_from_hash(generator.data(), hash.data());
    return generator;
}

Cpace::Tag tag_for(const Cpace::SessionKey& mac_key, ByteView message) {
    crypto_auth_hmacsha512256_state state;
    crypto_auth_hmacsha512256_init(&state, mac_key.data(), mac_key.size());
    crypto_auth_hmacsha512256_update(&state, message.data(), message.size());
    Cpace::Tag tag;
    crypto_auth_hmacsha512256_final(&state, tag.data());
    return tag;
}

} // namespace

bool Cpace::Agreed::confirmed_by(const Tag& tag) const {
    return crypto_verify_32(tag.data(), other_tag.data()) == 0;
}

Cpace::Scalar Cpace::draw_scalar(Entropy& entropy) {
    Scalar scalar = entropy.key();
    scalar.back() &= 0x0fU; // The group's order is just over 2^252.
    return scalar;
}

Cpace::Cpace(Role role, const Inputs& inputs, const Scalar& scalar)
    : role_{role}, scalar_{scalar}, session_(inputs.session.begin(), inputs.session.end()),
      own_data_(inputs.initiator_data.begin(), inputs.initiator_data.end()),
      other_data_(inputs.responder_data.begin(), inputs.responder_data.end()) {
    if (role == Role::Responder) {
        own_data_.swap(other_data_);
    }
    const Share generator = generator_for(inputs);
    if (crypto_scalarmult_ristretto255(share_.data(), scalar.data(), generator.data()) != 0) {
        share_ = {}; // The neutral element, which the other end refuses.
    }
}

std::optional<Cpace::Agreed> Cpace::finish(const Share& other) const {
    Share point;
    // Our own share, sent back, would make the two tags equal.
    if (other == share_ ||
        crypto_scalarmult_ristretto255(point.data(), scalar_.data(), other.data()) != 0) {
        return std::nullopt;
    }
    const Bytes ours = with_lengths({share_, own_data_});
    const Bytes theirs = with_lengths({other, other_data_});
    const bool first = role_ == Role::Initiator;
    const SessionKey key =
        sha512({with_lengths({text_bytes("CPaceRistretto255_ISK"), session_, point}),
                first ? ours : theirs, first ? theirs : ours});
    const SessionKey mac_key = sha512({text_bytes("CPaceMac"), session_, key});
    return Agreed{key, tag_for(mac_key, ours), tag_for(mac_key, theirs)};
}

} // namespace cohort::net
