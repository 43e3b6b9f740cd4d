#include "net/star/client/turn_player.hpp"

#include "net/session/pace/pace_choice.hpp"

#include <cmath>

namespace cohort::net::star {
namespace {

// Covers the moments for which a busy computer keeps the hub from running.
constexpr Duration kLeastMargin = 40ms;
constexpr int kMostCopiesAwaited = 5;
constexpr std::size_t kMostEntriesHeld = 20'000;
constexpr std::size_t kMostUnackedBytes = kSlicesUnderWay * kMaxSliceBytes;
constexpr Duration kKeepingUpWithin = 400ms;
// Prediction follows the delay, and a lag that keeps changing is worse than one a little off.
constexpr double kDelayHysteresis = 0.75;

} // namespace

TurnPlayer::TurnPlayer(Replica& replica, std::optional<HubLink>& hub_link)
    : replica_{replica}, hub_link_{hub_link},
      source_{replica, [this](const SnapshotOrder& order, const TransferPayload& payload) {
                  chunks_.send(order.id, payload);
              }} {}

void TurnPlayer::take_seat() {
    replica_.turns.take_seat(replica_.seat, replica_.state().turn());
    member_ = true;
}

void TurnPlayer::change_hub() {
    chunks_ = {};
    source_.cancel_all();
    std::erase_if(
        held_, [](const HubEntry& entry) { return std::holds_alternative<SnapshotOrder>(entry); });
    replica_.turns.unsend();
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
        newest_arrived_ = now;
        ++turns_held_;
    }
    held_.push_back(std::move(entry));
}

void TurnPlayer::play(Time now, Seat host) {
    for (; running_ && !held_.empty() && !beyond_repair_; held_.pop_front()) {
        if (const auto* closed = std::get_if<ClosedTurn>(&held_.front())) {
            if (now < jitter_buffer_.due() || replica_.turns.simulation_behind()) {
                break;
            }
            run(now, *closed, host);
        } else if (const auto* order = std::get_if<SnapshotOrder>(&held_.front())) {
            if (member_ && order->source == replica_.seat) {
                source_.fill(*order);
            }
        } else if (const auto* opened = std::get_if<HubOpened>(&held_.front())) {
            replica_.turns.change_hub(opened->match);
        }
    }
    blocked_ = !running_ || now >= jitter_buffer_.due();
    if (blocked_ && replica_.turns.seated()) {
        const bool slow = turns_held_ > 0;
        replica_.stalls.wait(now, slow ? SeatSet{} : SeatSet{host},
                             SeatSet{slow ? replica_.seat : host},
                             slow ? StallCause::SlowComputer : StallCause::Link);
    }
}

void TurnPlayer::run(Time now, const ClosedTurn& closed, Seat host) {
    --turns_held_;
    bool admitted = false;
    for (const MemberChange& change : closed.record.changes) {
        admitted = change.seat == replica_.seat ? change.joined : admitted;
        votes_.set(change.seat, false);
    }
    if (admitted && !member()) {
        take_seat();
    }
    if (replica_.stalls.stalled() && 2ms * closed.overdue_ms > replica_.stalls.length(now)) {
        replica_.stalls.wait(now, {}, SeatSet{host}, StallCause::SlowComputer);
    }
    const std::chrono::milliseconds position{closed.position_ms};
    const Duration length = replica_.state().turn_length();
    haste_ = jitter_buffer_.haste(position, length);
    const Turn& turn = replica_.turns.play(closed.record, haste_);
    played_ += length;
    replica_.stalls.pass_over(closed.passed_over);
    replica_.stalls.ran(now, turn);
    jitter_buffer_.started(now, position, turn.duration);
    review_delay();
    source_.after_turn(turn);
    if (const auto request = receiver_.after_turn(turn); request && hub_link_) {
        hub_link_->post(*request);
    }
    beyond_repair_ = replica_.beyond_repair(turn);
}

void TurnPlayer::review_delay() {
    if (!hub_link_) {
        return;
    }
    const Duration way_round = hub_link_->link().rtt() + jitter_buffer_.depth();
    const double turns =
        std::min<double>(to_ms(way_round) / to_ms(replica_.state().turn_length()) + 1, kMaxDelay);
    if (std::abs(turns - delay_) > kDelayHysteresis) {
        delay_ = static_cast<std::uint8_t>(std::lround(turns));
        replica_.turns.set_own_delay(delay_);
    }
}

void TurnPlayer::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    source_.provide_snapshot(ticket, world);
    receiver_.provide_snapshot(ticket, world);
}

void TurnPlayer::take(const Credit& credit) {
    chunks_.take(credit);
    if (credit.up_to == 0) {
        source_.cancel(credit.id);
    }
}

/// The match's delay from the turn now running, or the turn that the hub will have open when a
/// bundle sent now reaches it, if that is later.
TurnNumber TurnPlayer::stamp(Time now) const {
    const SessionState& state = replica_.state();
    const Duration length = state.turn_length();
    const RoundTripGauge& trip = hub_link_->link().round_trip();
    const Duration since_newest = std::min(now - newest_arrived_, length);
    const auto closed_meanwhile = (since_newest + trip.mean() + trip.deviation()) / length;
    return std::max(std::max(state.turn(), TurnNumber{1}) - 1 + state.pace().delay,
                    first_lacking() + static_cast<TurnNumber>(closed_meanwhile));
}

bool TurnPlayer::seal(Time now) {
    if (!member() || !hub_link_ || !hub_link_->proven()) {
        return false;
    }
    while (hub_link_->unacked_bytes() < kMostUnackedBytes) {
        const TurnNumber turn = stamp(now);
        Bytes bundle = replica_.turns.seal(turn);
        if (bundle.empty()) {
            return true;
        }
        hub_link_->write(StampedBundle{turn, std::move(bundle)});
    }
    return false;
}

SessionState TurnPlayer::furthest_session_state() const {
    SessionState state = replica_.state();
    for (const HubEntry& entry : held_) {
        if (const auto* closed = std::get_if<ClosedTurn>(&entry)) {
            std::ignore = state.advance(closed->record);
        } else if (const auto* opened = std::get_if<HubOpened>(&entry)) {
            state.change_hub(opened->match);
        }
    }
    return state;
}

ClientHeartbeat TurnPlayer::heartbeat() const {
    // Only a turn that the simulation has begun shows that it has loaded its world.
    const Duration lag = replica_.turns.simulation_lag();
    const Duration tolerated = kKeepingUpWithin + replica_.state().turn_length();
    return {running_, lag <= tolerated && lag < played_, replica_.state().turn(), votes_};
}

void TurnPlayer::describe(Time now, SessionStatus& status) const {
    status.clock_nudge = haste_;
    status.star->jitter_buffer = jitter_buffer_.depth();
    status.transfer = member() ? std::nullopt : chunks_.progress();
    const TurnNumber next = replica_.state().turn();
    for (TurnNumber ahead = 0; running_ && ahead < replica_.state().pace().delay; ++ahead) {
        TimelineTurn column{.turn = next + ahead,
                            .stalled = ahead == 0 ? replica_.stalls.length(now) : Duration{}};
        for (const Seat seat : status.members) {
            column.bundles[seat] = ahead < turns_held_ ? BundleState::OnTime : BundleState::Missing;
        }
        status.timeline.push_back(column);
    }
}

} // namespace cohort::net::star
