#pragma once

#include "net/mesh/role.hpp"

namespace cohort::net {

/// Players send a line to each addressee. A spectator's goes by way of the member that it watches,
/// and each member passes on to its own spectators what is said to all.
void send_chat(Mesh& mesh, const MeshRole& role, SeatSet to, std::string text);
void take_chat(Time now, Mesh& mesh, const MeshRole& role, Peer& from, ChatLine line);

} // namespace cohort::net
