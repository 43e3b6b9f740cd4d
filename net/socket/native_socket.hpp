#pragma once

#include "net/socket/library.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace cohort::net {

/// The system's socket under one of SDL2_net's, for what SDL2_net has no call for.
class NativeSocket {
public:
    /// Where a datagram came from, and how much of the buffer it fills.
    struct Arrival {
        Address source;
        std::size_t bytes = 0;
    };

    /// Nothing if this SDL2_net keeps it in another place than its second version does.
    [[nodiscard]] static std::optional<NativeSocket> under(UDPsocket socket);

    /// Makes calls fail rather than wait, and makes room so that a send seldom has to. False if
    /// they may still wait.
    [[nodiscard]] bool prepare() const;
    /// Once prepared. It takes one system call where SDL2_net, which polls first, takes two.
    [[nodiscard]] std::optional<Arrival> receive(std::span<std::uint8_t> buffer) const;
    /// Asks that so many bytes may wait to be received, and returns how many may.
    [[nodiscard]] std::size_t resize_receive_buffer(std::size_t bytes) const;

private:
    explicit NativeSocket(std::uintptr_t handle) : handle_{handle} {}

    std::uintptr_t handle_;
};

} // namespace cohort::net
