#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace cohort::game {

/// Asks that so many bytes may wait at this process's UDP socket on `port`, and returns how many
/// may. Nothing where that cannot be done. The usual buffer holds a few milliseconds of a busy
/// server's traffic, and SDL2_net has no call to change it.
std::optional<std::size_t> enlarge_receive_buffer(std::uint16_t port, std::size_t bytes);

} // namespace cohort::game
