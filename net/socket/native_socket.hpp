#pragma once

#include "net/socket/library.hpp"

#include <cstddef>
#include <optional>

namespace cohort::net {

/// The system's socket under one of SDL2_net's, for the settings that SDL2_net has no call for.
class NativeSocket {
public:
    /// Nothing if this SDL2_net keeps it in another place than its second version does.
    [[nodiscard]] static std::optional<NativeSocket> under(UDPsocket socket);

    /// Makes a send fail rather than wait, and makes room so that it seldom has to.
    void prepare() const;
    /// Asks that so many bytes may wait to be received, and returns how many may.
    [[nodiscard]] std::size_t resize_receive_buffer(std::size_t bytes) const;

private:
    explicit NativeSocket(std::uintptr_t handle) : handle_{handle} {}

    std::uintptr_t handle_;
};

} // namespace cohort::net
