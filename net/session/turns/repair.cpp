#include "net/session/turns/repair.hpp"

namespace cohort::net {
namespace {

// Long after the stream has given up on the donor, and named another if one was needed.
constexpr std::uint32_t kCaseTicks = 1200;

} // namespace

void Repair::after_turn(const Turn& turn) {
    for (const Seat patient : open_) {
        if (cases_[patient] && turn.first_tick - cases_[patient]->tick > kCaseTicks) {
            cases_[patient].reset();
            if (patient == seat_) {
                playback_.abandon_repair();
            }
        }
        open_.set(patient, cases_[patient].has_value());
    }
    bool involved = false;
    for (const TurnNote& note : turn.notes) {
        if (note.kind == TurnNote::Kind::Desynced && playback_.seated() &&
            (note.seat == seat_ || note.donor == seat_)) {
            open(turn, note);
            involved = true;
        }
    }
    if (involved) {
        playback_.want_snapshot();
    }
}

void Repair::open(const Turn& turn, const TurnNote& note) {
    cases_[note.seat] = Case{note.donor, turn.number + 1, turn.first_tick + turn.ticks, note.value};
    open_.set(note.seat);
    if (note.seat != seat_) {
        return;
    }
    playback_.await_repair();
    post_.ask(note.donor, {turn.number + 1, {baselines_.offer()}});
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
    std::optional<Case>& own = cases_[seat_];
    if (own && own->donor == from && own->turn == snapshot.turn) {
        own->donated_world = baselines_.unpack(snapshot.world);
        advance(seat_);
    }
}

void Repair::advance(Seat patient) {
    std::optional<Case>& open = cases_[patient];
    if (!open || !open->our_world) {
        return;
    }
    if (patient == seat_ && open->donated_world) {
        playback_.repair({open->turn, open->tick, std::move(*open->donated_world),
                          std::move(open->our_world), open->desync_tick});
        open.reset();
    } else if (const auto& request = requests_[patient]; request && request->turn == open->turn) {
        post_.donate(patient,
                     {open->turn, baselines_.pack(*open->our_world, request->request.baselines)});
        open.reset();
    }
}

} // namespace cohort::net
