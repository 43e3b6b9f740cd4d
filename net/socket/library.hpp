#pragma once

#include "net/wire/address.hpp"

#include <SDL_net.h>

namespace cohort::net {

/// Starts SDL2_net once, for the life of the process. False if it cannot be.
[[nodiscard]] inline bool start_sdl_net() {
    static const bool started = SDLNet_Init() == 0;
    return started;
}

[[nodiscard]] inline Address from_sdl(const IPaddress& address) {
    return {SDL_SwapBE32(address.host), SDL_SwapBE16(address.port)};
}

[[nodiscard]] inline IPaddress to_sdl(const Address& address) {
    return {SDL_SwapBE32(address.ip), SDL_SwapBE16(address.port)};
}

} // namespace cohort::net
