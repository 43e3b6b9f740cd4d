#include "net/server/service/relay_permissions.hpp"

#include "net/server/service/directory.hpp"

namespace cohort::net::server {
namespace {

bool names(const Connection& client, const Connection& other) {
    return is_among(other.key(), client.room_request.vouched);
}

bool named_by_host(const Connection& client) {
    const Connection* host = client.room->host();
    return host != nullptr && names(*host, client);
}

bool trusts(const Connection& client, const Connection& other) {
    return names(client, other) || other.is_host() || named_by_host(other);
}

/// A guest in a lobby names nobody, and neither does a spectator.
bool plays(const Connection& client) {
    return !client.room_request.vouched.empty();
}

} // namespace

RelayPermission relay_permission(const Connection& from, const Connection& to) {
    // Once the host has gone, a spectator cannot tell who the players are that answer it.
    if (trusts(to, from) || (plays(from) && !plays(to) && !named_by_host(to) && !to.is_host())) {
        return RelayPermission::Free;
    }
    return to.is_host() || plays(to) ? RelayPermission::Rationed : RelayPermission::None;
}

std::optional<RoomMember> introduction(const Connection& viewer, const Connection& other) {
    if (relay_permission(viewer, other) == RelayPermission::None ||
        relay_permission(other, viewer) == RelayPermission::None) {
        return std::nullopt;
    }
    if (trusts(viewer, other) && trusts(other, viewer)) {
        return RoomMember{other.key(), other.address, other.room_request.addresses};
    }
    return RoomMember{.key = other.key(), .origin = other.origin.number};
}

} // namespace cohort::net::server
