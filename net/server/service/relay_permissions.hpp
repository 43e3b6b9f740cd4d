#pragma once

// Anyone with a lobby's code can enter its room, and only the games can check a password or a seat.
// So each client vouches for some, and trusts those, the host, and whomever the host names.
// Nothing here is remembered, so it holds again as soon as the clients have asked again after a
// restart.

#include "net/server/service/connection.hpp"

namespace cohort::net::server {

/// How much the relay carries from one client of a room to another.
enum class RelayPermission : std::uint8_t {
    None,
    Rationed, ///< From a caller to someone who may let it in: enough to ask, or to spectate.
    Free,
};

/// Both are in one room.
[[nodiscard]] RelayPermission relay_permission(const Connection& from, const Connection& to);

/// What `viewer` is told of another in its room: nothing unless they can talk, and no address
/// unless they trust each other. It is the same both ways, since whoever is told
/// an address punches a hole towards it, and so gives their own away.
[[nodiscard]] std::optional<RoomMember> introduction(const Connection& viewer,
                                                     const Connection& other);

} // namespace cohort::net::server
