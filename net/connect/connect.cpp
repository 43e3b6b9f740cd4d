#include "net/connect/connect.hpp"

#include "net/mesh/mesh_session.hpp"
#include "net/star/client/star_session.hpp"

namespace cohort::net {

std::unique_ptr<Session> found_match(Time now, LocalPeer local, Roster roster) {
    const auto found = roster.options.star ? star::found_star : found_mesh;
    return found(now, std::move(local), std::move(roster));
}

std::unique_ptr<Session> join_match(Time now, LocalPeer local, JoinTarget target) {
    const auto join = target.hub ? star::join_star : join_mesh;
    return join(now, std::move(local), std::move(target));
}

} // namespace cohort::net
