#include "net/star/hub/turn_closer.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kTimerSlack = 5ms;
// A hub that is overdue by less makes the time up, so that the game's clock keeps real time.
constexpr Duration kLongestMadeUp = 250ms;
// The hub gets no further ahead of its quickest member, so all slow computers are waited for.
constexpr Duration kLongestLead = 1500ms;
constexpr int kLeastLeadTurns = 4;
constexpr Duration kPassedOverAfter = 400ms;
// Hash checks go on without a member that has been silent for this long.
constexpr Duration kAbsentAfter = 3s;

} // namespace

void TurnCloser::update(Time now) {
    if (due_ == kNever && may_close_turn(now)) {
        due_ = now;
    }
    while (now >= due_ && !hub_.closed_at) {
        close_turn(now);
    }
}

bool TurnCloser::may_close_turn(Time now) const {
    const ClientLink* host = hub_.member_at(hub_.host);
    if (membership_.contested() && (host == nullptr || !host->leaving)) {
        return false;
    }
    const Duration lead =
        std::max(kLongestLead, kLeastLeadTurns * hub_.session_state.turn_length());
    SeatSet loaded;
    bool one_keeps_up = false;
    for (const auto& client : hub_.clients) {
        if (client->member()) {
            loaded.set(client->seat, client->heartbeat.loaded);
            // A leaver waits for turns to carry its last commands.
            one_keeps_up =
                one_keeps_up || client->leaving ||
                (in_contact(now, client->link) && hub_.lag_of(*client) < lead + client->link.rtt());
        }
    }
    return one_keeps_up && (hub_.turn() > 0 || loaded == membership_.members());
}

void TurnCloser::close_turn(Time now) {
    if (!may_close_turn(now)) {
        due_ = kNever;
        return;
    }
    const Duration overdue = now - due_ > kTimerSlack ? now - due_ : 0s;
    ClosedTurn closed{.record = {membership_.take_changes(now)},
                      .position_ms = static_cast<std::uint64_t>(hub_.session_state.clock() / 1ms),
                      .overdue_ms =
                          static_cast<std::uint16_t>(std::min<Duration>(overdue, 60s) / 1ms)};
    for (const Seat seat : membership_.members()) {
        ClientLink* client = hub_.member_at(seat);
        closed.passed_over.set(
            seat, client == nullptr || now - client->link.last_heard() > kPassedOverAfter ||
                      (!client->queue.empty() && client->queue.front().turn < hub_.turn()));
        Bytes bundle = client != nullptr ? client->take_bundle(hub_.turn()) : Bytes{};
        if (bundle.empty() && hub_.session_state.checks().awaits(seat) &&
            (client == nullptr || now - client->link.last_acked() > kAbsentAfter)) {
            bundle = encode(BundleItem{Absence{}});
        }
        if (!bundle.empty()) {
            closed.record.bundles.push_back({seat, std::move(bundle)});
        }
    }
    const Turn turn = hub_.session_state.advance(closed.record);
    hub_.write(std::move(closed));
    due_ = (overdue > kLongestMadeUp ? now : due_) + turn.duration;

    for (const TurnNote& note : turn.notes) {
        ClientLink* member = hub_.member_at(note.seat);
        const bool desynced = note.kind == TurnNote::Kind::Desynced;
        if (member != nullptr && (desynced || note.kind == TurnNote::Kind::Repaired)) {
            member->desynced = desynced;
            member->repair_source = note.source;
        }
    }
    if (membership_.members().empty() || membership_.host_gone()) {
        close_hub(now);
    }
}

void TurnCloser::close_hub(Time now) {
    if (hub_.closed_at) {
        return;
    }
    Seat successor{};
    Duration least = Duration::max();
    for (const Seat seat : membership_.members()) {
        const ClientLink* client = hub_.member_at(seat);
        if (client == nullptr || client->leaving || !in_contact(now, client->link)) {
            continue;
        }
        // The best link to this hub is the best guess at a good link to everyone.
        const RoundTripGauge& trip = client->link.round_trip();
        const Duration cost = crossing_time(trip.mean(), trip.deviation(), client->link.loss_out());
        if (cost < least) {
            successor = seat;
            least = cost;
        }
    }
    hub_.write(HubClosed{successor});
    hub_.closed_at = hub_.deadline = now;
    due_ = kNever;
}

} // namespace cohort::net::star
