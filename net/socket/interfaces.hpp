#pragma once

#include "net/wire/address_scope.hpp"

#include <vector>

namespace cohort::net {

/// This machine's address on each network that it is connected to, the likeliest to be a player's
/// first. Loopback is left out.
[[nodiscard]] std::vector<Subnet> network_interfaces();

} // namespace cohort::net
