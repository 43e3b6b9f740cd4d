#include "net/session/turns/repair.hpp"

namespace cohort::net {
namespace {

// Long after the stream has given up on the source, and named another if one was needed.
constexpr std::uint32_t kCaseTicks = 1200;

} // namespace

void Repair::after_turn(const Turn& turn) {
    for (const Seat recipient : open_) {
        if (cases_[recipient] && turn.first_tick - cases_[recipient]->tick > kCaseTicks) {
            cases_[recipient].reset();
            if (recipient == seat_) {
                turns_.abandon_repair();
            }
        }
        open_.set(recipient, cases_[recipient].has_value());
    }
    bool involved = false;
    for (const TurnNote& note : turn.notes) {
        if (note.kind == TurnNote::Kind::Desynced && turns_.seated() &&
            (note.seat == seat_ || note.source == seat_)) {
            open(turn, note);
            involved = true;
        }
    }
    if (involved) {
        turns_.want_snapshot();
    }
}

void Repair::open(const Turn& turn, const TurnNote& note) {
    cases_[note.seat] =
        Case{note.source, turn.number + 1, turn.first_tick + turn.ticks, note.value};
    open_.set(note.seat);
    if (note.seat != seat_) {
        return;
    }
    turns_.await_repair();
    post_.ask(note.source, {turn.number + 1, {baselines_.offer()}});
}

void Repair::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    for (const Seat recipient : open_) {
        if (cases_[recipient] && cases_[recipient]->turn == ticket.turn) {
            cases_[recipient]->our_world = world;
            advance(recipient);
        }
    }
}

void Repair::take(Seat from, RepairRequest request) {
    requests_[from] = std::move(request);
    advance(from);
}

void Repair::take(Seat from, const RepairSnapshot& snapshot) {
    std::optional<Case>& own = cases_[seat_];
    if (own && own->source == from && own->turn == snapshot.turn) {
        own->donated_world = baselines_.unpack(snapshot.world);
        advance(seat_);
    }
}

void Repair::advance(Seat recipient) {
    std::optional<Case>& open = cases_[recipient];
    if (!open || !open->our_world) {
        return;
    }
    if (recipient == seat_ && open->donated_world) {
        turns_.repair({open->turn, open->tick, std::move(*open->donated_world),
                       std::move(open->our_world), open->desync_tick});
        open.reset();
    } else if (const auto& request = requests_[recipient]; request && request->turn == open->turn) {
        post_.donate(recipient,
                     {open->turn, baselines_.pack(*open->our_world, request->request.baselines)});
        open.reset();
    }
}

} // namespace cohort::net
