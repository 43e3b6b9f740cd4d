#include "game/support/socket_buffer.hpp"

#ifdef __linux__
#include <netinet/in.h>
#include <sys/socket.h>
#endif

namespace cohort::game {

#ifdef __linux__

std::optional<std::size_t> enlarge_receive_buffer(std::uint16_t port, std::size_t bytes) {
    // SDL2_net hides the descriptor, but can only wait on those that `select` takes.
    constexpr int kMostDescriptors = 1024;
    for (int descriptor = 0; descriptor < kMostDescriptors; ++descriptor) {
        sockaddr_in address{};
        socklen_t address_size = sizeof address;
        int value = 0;
        socklen_t value_size = sizeof value;
        if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &address_size) == 0 &&
            address.sin_family == AF_INET && ntohs(address.sin_port) == port &&
            getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &value, &value_size) == 0 &&
            value == SOCK_DGRAM) {
            value = static_cast<int>(bytes);
            setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &value, sizeof value);
            getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &value, &value_size);
            // Linux reports twice what it granted, the other half being for its own records.
            return static_cast<std::size_t>(value) / 2;
        }
    }
    return std::nullopt;
}

#else

std::optional<std::size_t> enlarge_receive_buffer(std::uint16_t /*port*/, std::size_t /*bytes*/) {
    return std::nullopt;
}

#endif

} // namespace cohort::game
