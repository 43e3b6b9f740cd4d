#pragma once

#include <memory>

#include "net/session/session.hpp"

// Makes the session of a match, as a mesh or a star.

namespace cohort::net {

/// A founding member, of a mesh or a star. `local.identity` must have a seat in the roster; with no
/// other player in it, this is solo play.
[[nodiscard]] std::unique_ptr<Session> found_match(Time now, LocalPeer local, Roster roster);

/// A player who comes back to a running match, or a spectator. Its events begin with
/// `Welcomed`, and after `start` go on with `LoadSnapshot` and turns.
[[nodiscard]] std::unique_ptr<Session> join_match(Time now, LocalPeer local, JoinTarget target);

} // namespace cohort::net
