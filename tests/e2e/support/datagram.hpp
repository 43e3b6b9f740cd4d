#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cohort::test {

inline sockaddr_in loopback_port(const std::string& port) {
    return {AF_INET, htons(std::stoi(port)), {htonl(INADDR_LOOPBACK)}};
}

/// Sends a datagram to a port of this machine, as a stranger would.
inline void send_to_port(const std::string& port, const std::vector<std::uint8_t>& bytes) {
    const int socket = ::socket(AF_INET, SOCK_DGRAM, 0);
    const sockaddr_in to = loopback_port(port);
    sendto(socket, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&to),
           sizeof to);
    close(socket);
}

} // namespace cohort::test
