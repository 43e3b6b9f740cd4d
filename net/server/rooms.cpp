#include "net/server/rooms.hpp"

#include "net/wire/serial.hpp"

namespace cohort::net::server {
namespace {

/// Set in the channels of stars, so that no key can be made to take a star's.
constexpr std::uint32_t kStarBit = 1U << 31;

} // namespace

Address relay_address(const PublicKey& key) {
    std::uint32_t bits = 0;
    const Digest hash = digest({key});
    Reader{hash}.fixed(bits);
    return {.relay_channel = std::max(bits & ~kStarBit, 1U)};
}

Address star_address(MatchId match) {
    return {.relay_channel = static_cast<std::uint32_t>(match ^ match >> 32) | kStarBit};
}

} // namespace cohort::net::server
