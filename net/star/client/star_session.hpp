#pragma once

#include "net/session/session.hpp"

namespace cohort::net::star {

/// What `found_match` and `join_match` give for a star. Unless the match is `on_server`, the
/// session of the roster's first player runs the hub as well.
[[nodiscard]] std::unique_ptr<Session> found_star(Time now, LocalPeer local, Roster roster);
[[nodiscard]] std::unique_ptr<Session> join_star(Time now, LocalPeer local, JoinTarget target);

} // namespace cohort::net::star
