#include "net/lockstep/mesh/repair.hpp"

namespace cohort::net {
namespace {

// Long after the stream has given up on the donor, and named another if one was needed.
constexpr std::uint32_t kCaseTicks = 1200;

} // namespace

Peer* Repair::peer_at(Seat seat) const {
    return membership_.members().contains(seat)
               ? mesh_.board.find(seat, membership_.tenure(seat).life)
               : nullptr;
}

void Repair::after_turn(const Turn& turn) {
    for (const Seat patient : open_) {
        if (cases_[patient] && turn.first_tick - cases_[patient]->tick > kCaseTicks) {
            cases_[patient].reset();
            if (patient == mesh_.seat) {
                mesh_.playback.abandon_repair();
            }
        }
        open_.set(patient, cases_[patient].has_value());
    }
    bool involved = false;
    for (const TurnNote& note : turn.notes) {
        if (note.kind == TurnNote::Kind::Desynced && mesh_.playback.seated() &&
            (note.seat == mesh_.seat || note.donor == mesh_.seat)) {
            open(turn, note);
            involved = true;
        }
    }
    if (involved) {
        mesh_.playback.want_snapshot();
    }
}

void Repair::open(const Turn& turn, const TurnNote& note) {
    cases_[note.seat] = Case{note.donor, turn.number + 1, turn.first_tick + turn.ticks, note.value};
    open_.set(note.seat);
    if (note.seat != mesh_.seat) {
        return;
    }
    mesh_.playback.await_repair();
    if (Peer* donor = peer_at(note.donor)) {
        Switchboard::post(*donor, Lane::Control,
                          RepairRequest{turn.number + 1, {mesh_.baselines.offer()}});
    }
}

void Repair::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    for (const Seat patient : open_) {
        if (cases_[patient] && cases_[patient]->turn == ticket.turn) {
            cases_[patient]->our_world = world;
            advance(patient);
        }
    }
}

void Repair::take(Seat from, RepairRequest request) {
    requests_[from] = std::move(request);
    advance(from);
}

void Repair::take(Seat from, const RepairSnapshot& snapshot) {
    std::optional<Case>& own = cases_[mesh_.seat];
    if (own && own->donor == from && own->turn == snapshot.turn) {
        own->donated_world = mesh_.baselines.unpack(snapshot.world);
        advance(mesh_.seat);
    }
}

void Repair::advance(Seat patient) {
    std::optional<Case>& open = cases_[patient];
    if (!open || !open->our_world) {
        return;
    }
    if (patient == mesh_.seat && open->donated_world) {
        mesh_.playback.repair({open->turn, open->tick, std::move(*open->donated_world),
                               std::move(open->our_world), open->desync_tick});
        open.reset();
    } else if (const auto& request = requests_[patient]; request && request->turn == open->turn) {
        if (Peer* peer = peer_at(patient)) {
            Switchboard::post(
                *peer, Lane::Bulk,
                RepairSnapshot{open->turn,
                               mesh_.baselines.pack(*open->our_world, request->request.baselines)});
        }
        open.reset();
    }
}

} // namespace cohort::net
