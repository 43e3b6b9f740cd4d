#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {

void take_spectator_list(Mesh& mesh, Peer& from, SpectatorList list) {
    if (from.seat != Seat::None) {
        // A joiner has nowhere to show an announcement yet, and makes it once it has the world.
        mesh.spectators.add(mesh.roster ? list : SpectatorList{.past = list.past});
        from.spectators = std::move(list.present);
    }
}

void update_spectators(Time now, Mesh& mesh, std::vector<Spectator> own) {
    for (const auto& peer : mesh.peers) {
        if (!peer->closed) {
            own.insert(own.end(), peer->spectators.begin(), peer->spectators.end());
        }
    }
    mesh.spectators.update(now, std::move(own));
}

void send_spectator_lists(Mesh& mesh, const MeshRole& role, const std::vector<Spectator>& own) {
    // Those who have gone are left out at once, or their going would be announced late.
    std::vector<Spectator> all = mesh.spectators.listed();
    keep_first(all, kMaxSeats * kMaxSpectators);
    for (const auto& peer : mesh.peers) {
        const bool player = peer->seat != Seat::None;
        const std::vector<Spectator>& wanted = player ? own : all;
        // One list at a time, so that spectators who come and go cannot clog a player's link.
        if (peer->closed || !(player || role.serves(*peer)) || peer->told_spectators == wanted ||
            peer->link.queued_bytes(Channel::Control) > 0) {
            continue;
        }
        const bool first = !std::exchange(peer->told_spectators, wanted);
        const SpectatorList list{wanted,
                                 first ? mesh.spectators.past() : std::vector<std::string>{}};
        if (!first || !list.empty()) {
            peer->post(list);
        }
    }
}

bool knows_of(const Peer& player, const Spectator& spectator) {
    return player.told_spectators && is_among(spectator, *player.told_spectators) &&
           player.link.queued_bytes(Channel::Control) == 0;
}

} // namespace cohort::net
