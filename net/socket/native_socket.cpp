#include "net/socket/native_socket.hpp"

#include <cerrno>
#include <cstring>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#endif

namespace cohort::net {
namespace {

#ifdef _WIN32
using SystemSocket = SOCKET;
constexpr int kReportedPerGrantedByte = 1;

/// Windows tells of an earlier send that came to nothing by failing a receive.
bool worth_another_receive() {
    const int error = WSAGetLastError();
    return error == WSAECONNRESET || error == WSAENETRESET;
}
#else
using SystemSocket = int;
// Linux reports twice what it granted, the other half being for its own records.
constexpr int kReportedPerGrantedByte = 2;

bool worth_another_receive() {
    return errno == EINTR || errno == ECONNREFUSED;
}
#endif

// While Linux looks for a machine on the LAN that has been unplugged, it holds what is sent there:
// as much as the usual send buffer takes, which would leave no room for anybody else.
constexpr int kSendBufferBytes = 1 << 20;

/// How each of SDL2_net's sockets begins. Its own socket sets rely on that.
struct SocketHead {
    int ready;
    SystemSocket channel;
};

void set_socket_option(SystemSocket socket, int option, int value) {
    setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

std::optional<NativeSocket> NativeSocket::under(UDPsocket socket) {
    SocketHead head{};
    std::memcpy(&head, static_cast<const void*>(socket), sizeof head);
    sockaddr_in address{};
    socklen_t size = sizeof address;
    if (getsockname(head.channel, reinterpret_cast<sockaddr*>(&address), &size) != 0 ||
        address.sin_port != SDLNet_UDP_GetPeerAddress(socket, -1)->port) {
        return std::nullopt;
    }
    return NativeSocket{static_cast<std::uintptr_t>(head.channel)};
}

bool NativeSocket::prepare() const {
    const auto socket = static_cast<SystemSocket>(handle_);
    set_socket_option(socket, SO_SNDBUF, kSendBufferBytes);
#ifdef _WIN32
    // Windows gives 64 KiB, less than a third of what Linux does.
    constexpr int kReceiveBufferBytes = 256 << 10;
    set_socket_option(socket, SO_RCVBUF, kReceiveBufferBytes);
    u_long on = 1;
    return ioctlsocket(socket, FIONBIO, &on) == 0;
#else
    int on = 1;
    return ioctl(socket, FIONBIO, &on) == 0;
#endif
}

std::optional<NativeSocket::Arrival> NativeSocket::receive(std::span<std::uint8_t> buffer) const {
    do {
        sockaddr_in source{};
        socklen_t size = sizeof source;
        const auto bytes = recvfrom(
            static_cast<SystemSocket>(handle_), reinterpret_cast<char*>(buffer.data()),
            static_cast<int>(buffer.size()), 0, reinterpret_cast<sockaddr*>(&source), &size);
        if (bytes >= 0) {
            return Arrival{from_sdl({source.sin_addr.s_addr, source.sin_port}),
                           static_cast<std::size_t>(bytes)};
        }
    } while (worth_another_receive());
    return std::nullopt;
}

std::size_t NativeSocket::resize_receive_buffer(std::size_t bytes) const {
    const auto socket = static_cast<SystemSocket>(handle_);
    set_socket_option(socket, SO_RCVBUF, static_cast<int>(bytes));
    int reported = 0;
    socklen_t size = sizeof reported;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&reported), &size);
    return static_cast<std::size_t>(reported / kReportedPerGrantedByte);
}

} // namespace cohort::net
