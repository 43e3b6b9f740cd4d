#pragma once

#include "net/mesh/role.hpp"

// Each member lists the spectators that it feeds to every other player, and all that it knows of
// to its own spectators.

namespace cohort::net {

void take_spectator_list(Mesh& mesh, Peer& from, SpectatorList list);
/// Brings the tracker up to date with the lists that have come, and with this peer's `own`.
void update_spectators(Time now, Mesh& mesh, std::vector<Spectator> own);
void send_spectator_lists(Mesh& mesh, const MeshRole& role, const std::vector<Spectator>& own);
/// Whether `player` has acked a list with that spectator in it.
[[nodiscard]] bool knows_of(const Peer& player, const Spectator& spectator);

} // namespace cohort::net
