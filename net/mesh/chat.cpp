#include "net/mesh/chat.hpp"

namespace cohort::net {
namespace {

void spread(Mesh& mesh, const MeshRole& role, const ChatLine& line, bool to_players,
            const Peer* speaker) {
    for (const auto& peer : mesh.peers) {
        const bool addressed =
            line.is_for(peer->seat) && (peer->seat == Seat::None ? role.serves(*peer) : to_players);
        if (addressed && peer.get() != speaker &&
            peer->link.queued_bytes(Channel::Control) < kMostQueuedChatBytes) {
            peer->post(line);
        }
    }
}

} // namespace

void send_chat(Mesh& mesh, const MeshRole& role, SeatSet to, std::string text) {
    if (!mesh.roster) {
        return;
    }
    spread(mesh, role, ChatLine::of(mesh.seat, to, std::move(text)), true, nullptr);
}

void take_chat(Time now, Mesh& mesh, const MeshRole& role, Peer& from, ChatLine line) {
    const bool from_own_spectator = from.seat == Seat::None;
    if (!mesh.roster || (from_own_spectator && !role.serves(from)) || !from.chat_ration.take(now)) {
        return;
    }
    if (from_own_spectator) {
        line = {Seat::None, SeatSet::all(), std::move(line.text), from.name};
    } else if (line.speaker == Seat::None) {
        line.to = SeatSet::all();
    } else if (mesh.seat != Seat::None) {
        line.speaker = from.seat;
    }
    spread(mesh, role, line, from_own_spectator, &from);
    mesh.turns.emit(line.heard());
}

} // namespace cohort::net
