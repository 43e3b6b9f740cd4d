#include "net/socket/udp_socket.hpp"

#include "net/socket/interfaces.hpp"
#include "net/socket/library.hpp"
#include "net/socket/native_socket.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

// So that a flood from beyond the socket's reach cannot hold up its caller.
constexpr int kMostIgnoredAtOnce = 256;
constexpr int kNoChannel = -1;
// Windows fails to receive what does not fit, so there is room for the longest that UDP has.
constexpr std::size_t kLongestUdpBytes = 65'535;

} // namespace

struct UdpSocket::Handles {
    std::unique_ptr<std::remove_pointer_t<UDPsocket>, decltype(&SDLNet_UDP_Close)> socket{
        nullptr, SDLNet_UDP_Close};
    std::unique_ptr<std::remove_pointer_t<SDLNet_SocketSet>, decltype(&SDLNet_FreeSocketSet)> set{
        SDLNet_AllocSocketSet(1), SDLNet_FreeSocketSet};
    std::optional<NativeSocket> native; ///< Only if it never waits.
    Bytes buffer = Bytes(kLongestUdpBytes);

    std::optional<NativeSocket::Arrival> receive() {
        if (native) {
            return native->receive(buffer);
        }
        UDPpacket packet{.data = buffer.data(), .maxlen = static_cast<int>(buffer.size())};
        if (SDLNet_UDP_Recv(socket.get(), &packet) <= 0) {
            return std::nullopt;
        }
        return NativeSocket::Arrival{from_sdl(packet.address),
                                     static_cast<std::size_t>(packet.len)};
    }
};

std::unique_ptr<UdpSocket> UdpSocket::open(std::uint16_t port, Reach reach) {
    if (!start_sdl_net()) {
        return nullptr;
    }
    auto handles = std::make_unique<Handles>();
    handles->socket.reset(SDLNet_UDP_Open(port));
    if (!handles->socket || !handles->set) {
        return nullptr;
    }
    if (const auto native = NativeSocket::under(handles->socket.get());
        native && native->prepare()) {
        handles->native = native;
    }
    SDLNet_UDP_AddSocket(handles->set.get(), handles->socket.get());
    return std::unique_ptr<UdpSocket>{new UdpSocket{std::move(handles), reach}};
}

UdpSocket::UdpSocket(std::unique_ptr<Handles> handles, Reach reach)
    : handles_{std::move(handles)}, reach_{reach} {}

UdpSocket::~UdpSocket() = default;

std::uint16_t UdpSocket::port() const {
    // The manual promises only a port that was asked for, but the library asks the system.
    return from_sdl(*SDLNet_UDP_GetPeerAddress(handles_->socket.get(), kNoChannel)).port;
}

std::vector<Subnet> UdpSocket::subnets() const {
    return reach_ == Reach::Anywhere ? network_interfaces() : std::vector<Subnet>{};
}

std::vector<Address> UdpSocket::own_addresses() const {
    std::vector<Address> addresses;
    for (const Subnet& subnet : subnets()) {
        addresses.push_back({subnet.ip, port()});
    }
    addresses.push_back(Address::loopback(port()));
    return addresses;
}

std::optional<std::size_t> UdpSocket::resize_receive_buffer(std::size_t bytes) {
    const std::optional<NativeSocket>& native = handles_->native;
    return native ? std::optional{native->resize_receive_buffer(bytes)} : std::nullopt;
}

bool UdpSocket::reaches(const Address& address) const {
    return !address.is_relayed() && address.ip != 0 &&
           (reach_ == Reach::Anywhere || address.is_loopback());
}

void UdpSocket::wait(Duration longest) {
    const auto ms = std::chrono::ceil<std::chrono::milliseconds>(std::max(longest, Duration{}));
    SDLNet_CheckSockets(handles_->set.get(), static_cast<Uint32>(ms.count()));
}

std::optional<Datagram> UdpSocket::receive() {
    for (int ignored = 0; ignored < kMostIgnoredAtOnce; ++ignored) {
        const auto arrival = handles_->receive();
        if (!arrival) {
            break;
        }
        if (reaches(arrival->source)) {
            const std::uint8_t* first = handles_->buffer.data();
            const std::size_t kept = std::min(arrival->bytes, kMaxDatagramBytes + 1);
            return Datagram{arrival->source, Bytes(first, first + kept)};
        }
    }
    return std::nullopt;
}

void UdpSocket::send(const Datagram& datagram) {
    if (!reaches(datagram.address)) {
        return;
    }
    // SDL only reads the bytes, but has one packet type for both directions.
    UDPpacket packet{.channel = kNoChannel,
                     .data = const_cast<std::uint8_t*>(datagram.bytes.data()),
                     .len = static_cast<int>(datagram.bytes.size()),
                     .address = to_sdl(datagram.address)};
    SDLNet_UDP_Send(handles_->socket.get(), kNoChannel, &packet);
}

} // namespace cohort::net
