#include "net/server/tunnel.hpp"

#include "net/link/cipher.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::server {
namespace {

struct Wrapping {
    std::uint8_t first = first_byte(Service::Relay, 0);
    LinkId link = 0;
    std::uint32_t channel = 0;
    std::uint32_t sequence = 0;

    void fields(auto& wire) { wire(fixed(first), fixed(link), fixed(channel), fixed(sequence)); }
};

constexpr std::size_t kWrappingBytes = 13;
static_assert(kWrappingBytes + kTagBytes <= kRelayOverheadBytes);

Key direction_key(const Digest& binding, bool to_server) {
    const std::array<std::uint8_t, 2> purpose{first_byte(Service::Relay, 0),
                                              static_cast<std::uint8_t>(to_server)};
    return digest({binding, purpose});
}

} // namespace

Tunnel::Tunnel(End end, LinkId server_link, const Digest& binding)
    : server_link_{server_link}, sending_{direction_key(binding, end == End::ServerClient)},
      receiving_{direction_key(binding, end == End::Server)} {}

Bytes Tunnel::wrap(std::uint32_t channel, ByteView datagram) {
    assert(datagram.size() <= kMaxParcelBytes);
    const Sequence sequence = next_sequence_++;
    Bytes bytes;
    bytes.reserve(kWrappingBytes + datagram.size() + kTagBytes);
    Writer writer{bytes};
    writer.write(Wrapping{.link = server_link_,
                          .channel = channel,
                          .sequence = static_cast<std::uint32_t>(sequence)});
    writer.raw(datagram);
    encrypt(sending_, sequence, bytes, bytes.size());
    return bytes;
}

std::optional<Tunnel::Parcel> Tunnel::unwrap(ByteView datagram) {
    constexpr std::size_t kAdded = kWrappingBytes + kTagBytes;
    if (datagram.size() <= kAdded || datagram.size() > kAdded + kMaxParcelBytes) {
        return std::nullopt;
    }
    const ByteView signed_part = datagram.first(datagram.size() - kTagBytes);
    Reader reader{signed_part};
    Wrapping wrapping;
    reader.value(wrapping);
    const auto ahead = static_cast<std::int32_t>(wrapping.sequence - window_.newest());
    const Sequence sequence = window_.newest() + ahead;
    Bytes none;
    if (wrapping.channel == 0 ||
        !decrypt(receiving_, sequence, datagram, signed_part.size(), none)) {
        return std::nullopt;
    }
    const AckWindow::Arrival arrival = window_.record(sequence);
    if (arrival == AckWindow::Arrival::Duplicate || arrival == AckWindow::Arrival::TooOld) {
        return std::nullopt;
    }
    return Parcel{wrapping.channel, reader.rest(), arrival == AckWindow::Arrival::InOrder};
}

} // namespace cohort::net::server
