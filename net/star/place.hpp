#pragma once

#include "net/session/roster.hpp"

namespace cohort::net::star {

/// Where a match's hub is at its start. Nothing for a mesh.
[[nodiscard]] std::optional<HubPlace> hub_of(const Roster& roster);

} // namespace cohort::net::star
