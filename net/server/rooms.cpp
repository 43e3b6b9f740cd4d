#include "net/server/rooms.hpp"

#include "net/wire/serial.hpp"

namespace cohort::net::server {

Address relay_address(const PublicKey& key) {
    std::uint32_t bits = 0;
    const Digest hash = digest({key});
    Reader{hash}.fixed(bits);
    return {.relay_channel = std::max(bits & ~star::kStarBit, 1U)};
}

} // namespace cohort::net::server
