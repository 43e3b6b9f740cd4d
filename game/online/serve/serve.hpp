#pragma once

#include <functional>

#include "game/base/errors/result.hpp"
#include "net/server/rooms.hpp"
#include "net/server/service/limits.hpp"

namespace cohort::game {

struct ServeOptions {
    std::uint16_t port = net::kDefaultPort; ///< Zero is any free one.
    bool local = false;
    net::server::Limits limits;
};

/// Runs a server on this thread until `should_stop`, and then for as long as its stars take to pass
/// to their players. It logs to standard output, and fails only if the port cannot be had.
[[nodiscard]] Result<> serve(const ServeOptions& options, const std::function<bool()>& should_stop);

} // namespace cohort::game
