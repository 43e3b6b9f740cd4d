#pragma once

#include "net/socket/udp_socket.hpp"

#include <future>
#include <string>

namespace cohort::net {

/// Finds a host's address, if it has one within `reach`. A name server can take long to answer, so
/// it is asked on a thread that nobody has to wait for; within `ThisMachine` it is never asked.
[[nodiscard]] std::future<std::optional<Address>> look_up(std::string host, std::uint16_t port,
                                                          Reach reach);

} // namespace cohort::net
