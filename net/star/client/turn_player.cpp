#include "net/star/client/turn_player.hpp"

#include "net/session/pace/pace_choice.hpp"

#include <cmath>

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

// Covers the moments for which a busy computer keeps the hub from running.
constexpr Duration kLeastMargin = 40ms;
constexpr int kMostCopiesAwaited = 5;
constexpr std::size_t kMostEntriesHeld = 20'000;
constexpr std::size_t kMostUnackedBytes = kSlicesUnderWay * kMaxSliceBytes;
constexpr Duration kKeepingUpWithin = 400ms;
// Prediction follows the delay, and a lag that keeps changing is worse than one a little off.
constexpr double kDelayHysteresis = 0.75;

} // namespace

void TurnPlayer::take_seat() {
    keep_.turns.take_seat(keep_.seat, keep_.turns.session_state().turn());
    const auto ask = [this](Seat source, const RepairRequest& request) {
        source_ = source;
        if (hub_link_) {
            hub_link_->post(request);
        }
    };
    const auto donate = [this](Seat recipient, const RepairSnapshot& snapshot) {
        chunks_.ship_repair(recipient, snapshot);
    };
    repair_.emplace(keep_.seat, keep_.turns, keep_.baselines, Repair::Post{ask, donate});
}

void TurnPlayer::change_hub() {
    chunks_ = {};
    std::erase_if(
        held_, [](const HubEntry& entry) { return std::holds_alternative<SnapshotOrder>(entry); });
    keep_.turns.unsend();
}

bool TurnPlayer::has_room() const {
    return held_.size() < kMostEntriesHeld;
}

void TurnPlayer::hold(Time now, HubEntry entry, bool overslept) {
    if (const auto* closed = std::get_if<ClosedTurn>(&entry)) {
        const int copies = copies_for(hub_link_->link().stats().loss_in);
        jitter_buffer_.arrived(
            now, std::chrono::milliseconds{closed->position_ms},
            kLeastMargin + kCopySpacing * std::min(copies - 1, kMostCopiesAwaited), overslept);
        keep_.hub_late += std::chrono::milliseconds{closed->overdue_ms};
        newest_arrived_ = now;
        ++turns_held_;
    }
    held_.push_back(std::move(entry));
}

void TurnPlayer::play(Time now, Seat host) {
    for (; running_ && !held_.empty() && !beyond_repair_; held_.pop_front()) {
        if (const auto* closed = std::get_if<ClosedTurn>(&held_.front())) {
            if (now < jitter_buffer_.due() || keep_.turns.simulation_behind()) {
                break;
            }
            run(now, *closed, host);
        } else if (const auto* order = std::get_if<SnapshotOrder>(&held_.front())) {
            fill(*order);
        } else if (const auto* opening = std::get_if<HubOpened>(&held_.front())) {
            keep_.turns.change_hub(opening->match);
        }
    }
    blocked_ = !running_ || now >= jitter_buffer_.due();
    if (blocked_ && keep_.turns.seated()) {
        const bool slow = turns_held_ > 0;
        keep_.stalls.wait(now, slow ? SeatSet{} : SeatSet{host}, SeatSet{slow ? keep_.seat : host},
                          slow ? StallCause::SlowComputer : StallCause::Link);
    }
}

void TurnPlayer::run(Time now, const ClosedTurn& closed, Seat host) {
    --turns_held_;
    bool admitted = false;
    for (const MemberChange& change : closed.record.changes) {
        admitted = change.seat == keep_.seat ? change.joined : admitted;
        votes_.set(change.seat, false);
    }
    if (admitted && !member()) {
        take_seat();
    }
    if (keep_.stalls.stalled() && 2ms * closed.overdue_ms > keep_.stalls.length(now)) {
        keep_.stalls.wait(now, {}, SeatSet{host}, StallCause::SlowComputer);
    }
    const std::chrono::milliseconds position{closed.position_ms};
    const Duration length = keep_.turns.session_state().turn_length();
    haste_ = jitter_buffer_.haste(position, length);
    const Turn& turn = keep_.turns.play(closed.record, haste_);
    played_ += length;
    keep_.stalls.pass_over(closed.passed_over);
    keep_.stalls.ran(now, turn);
    jitter_buffer_.started(now, position, turn.duration);
    review_delay();
    after_turn(turn);
}

void TurnPlayer::after_turn(const Turn& turn) {
    if (!repair_) {
        return;
    }
    repair_->after_turn(turn);
    beyond_repair_ = std::ranges::any_of(turn.notes, [&](const TurnNote& note) {
        return note.kind == TurnNote::Kind::BeyondRepair && note.seat == keep_.seat;
    });
}

void TurnPlayer::review_delay() {
    if (!hub_link_) {
        return;
    }
    const Duration way_round = hub_link_->link().round_trip().mean() + jitter_buffer_.depth();
    const double turns = std::min<double>(
        to_ms(way_round) / to_ms(keep_.turns.session_state().turn_length()) + 1, kMaxDelay);
    if (std::abs(turns - delay_) > kDelayHysteresis) {
        delay_ = static_cast<std::uint8_t>(std::lround(turns));
        keep_.turns.set_own_delay(delay_);
    }
}

void TurnPlayer::fill(const SnapshotOrder& order) {
    if (order.source != keep_.seat || !repair_) {
        return;
    }
    if (order.wanted == SnapshotOrder::Wanted::Welcome) {
        chunks_.ship(order.id, keep_.baselines.pack(encode(*keep_.roster)));
    } else if (order.wanted == SnapshotOrder::Wanted::World) {
        chunks_.await_world(order, keep_.turns.session_state());
        keep_.turns.want_snapshot();
    } else if (order.recipient != keep_.seat) {
        chunks_.await_repair(order);
        repair_->take(order.recipient, order.request);
    }
}

void TurnPlayer::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    chunks_.provide_snapshot(ticket, world, keep_.baselines);
    if (repair_) {
        repair_->provide_snapshot(ticket, world);
    }
}

void TurnPlayer::take(const RepairSnapshot& snapshot) {
    if (repair_) {
        repair_->take(source_, snapshot);
    }
}

/// The match's delay from the turn now running, or the turn that the hub will have open when a
/// bundle sent now reaches it, if that is later.
TurnNumber TurnPlayer::stamp(Time now) const {
    const SessionState& session_state = keep_.turns.session_state();
    const Duration length = session_state.turn_length();
    const RoundTripGauge& trip = hub_link_->link().round_trip();
    const Duration since_newest = std::min(now - newest_arrived_, length);
    const auto closed_meanwhile = (since_newest + trip.mean() + trip.deviation()) / length;
    return std::max(std::max(session_state.turn(), TurnNumber{1}) - 1 + session_state.pace().delay,
                    first_lacking() + static_cast<TurnNumber>(closed_meanwhile));
}

bool TurnPlayer::seal(Time now) {
    if (!member() || !hub_link_ || !hub_link_->proven()) {
        return false;
    }
    while (hub_link_->unacked_bytes() < kMostUnackedBytes) {
        const TurnNumber turn = stamp(now);
        Bytes bundle = keep_.turns.seal(turn);
        if (bundle.empty()) {
            return true;
        }
        hub_link_->write(StampedBundle{turn, std::move(bundle)});
    }
    return false;
}

Time TurnPlayer::next_deadline() const {
    return blocked_ ? kNever : jitter_buffer_.due();
}

TurnNumber TurnPlayer::first_lacking() const {
    return keep_.turns.session_state().turn() + turns_held_;
}

SessionState TurnPlayer::furthest_session_state() const {
    SessionState session_state = keep_.turns.session_state();
    for (const HubEntry& entry : held_) {
        if (const auto* closed = std::get_if<ClosedTurn>(&entry)) {
            std::ignore = session_state.advance(closed->record);
        } else if (const auto* opening = std::get_if<HubOpened>(&entry)) {
            session_state.change_hub(opening->match);
        }
    }
    return session_state;
}

ClientHeartbeat TurnPlayer::heartbeat() const {
    // Only a turn that the simulation has begun shows that it has loaded its world.
    const Duration lag = keep_.turns.simulation_lag();
    const Duration tolerated = kKeepingUpWithin + keep_.turns.session_state().turn_length();
    return {running_, lag <= tolerated && lag < played_, keep_.turns.session_state().turn(),
            votes_};
}

void TurnPlayer::describe(Time now, SessionStatus& status) const {
    status.clock_nudge = haste_;
    status.star->jitter_buffer = jitter_buffer_.depth();
    status.star->hub_late = keep_.hub_late;
    status.transfer = member() ? std::nullopt : chunks_.progress();
    const TurnNumber next = keep_.turns.session_state().turn();
    for (TurnNumber ahead = 0; running_ && ahead < keep_.turns.session_state().pace().delay;
         ++ahead) {
        TimelineTurn column{.turn = next + ahead,
                            .stalled = ahead == 0 ? keep_.stalls.length(now) : Duration{}};
        for (const Seat seat : status.members) {
            column.bundles[seat] = ahead < turns_held_ ? BundleState::OnTime : BundleState::Missing;
        }
        status.timeline.push_back(column);
    }
}

} // namespace cohort::net::star
