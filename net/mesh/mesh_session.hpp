#pragma once

#include "net/session/session.hpp"

namespace cohort::net {

/// What `found_match` and `join_match` give for a mesh.
[[nodiscard]] std::unique_ptr<Session> found_mesh(Time now, LocalPeer local, Roster roster);
[[nodiscard]] std::unique_ptr<Session> join_mesh(Time now, LocalPeer local, JoinTarget target);

} // namespace cohort::net
