#pragma once

#include "net/wire/datagram.hpp"

#include <stdexcept>

#include <netinet/in.h>
#include <sched.h>

namespace cohort::net::server {

/// Holds this thread to one core.
inline void hold_to(int core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

inline void keep_off(int core) {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    CPU_CLR(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) {
        throw std::runtime_error{"the players need a core besides the server's"};
    }
}

inline int socket_to(const Address& server) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    const sockaddr_in address{AF_INET, htons(server.port), {htonl(server.ip)}};
    if (connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error{"cannot open a socket"};
    }
    return descriptor;
}

} // namespace cohort::net::server
