#include "net/session/turns/turn_dispatcher.hpp"

namespace cohort::net {
namespace {

constexpr Duration kLongestSimulationLag = 1s;
constexpr std::size_t kLongestLog = 1024;
constexpr std::size_t kMostHashesKept = 128;

bool changes_members(const LogEntry& entry) {
    return entry.note.kind == TurnNote::Kind::Kicked || entry.note.kind == TurnNote::Kind::Joined;
}

} // namespace

void TurnDispatcher::take_seat(Seat seat, TurnNumber first_turn) {
    seat_ = seat;
    first_turn_ = first_turn;
}

void TurnDispatcher::lose_seat() {
    seat_ = Seat::None;
    outbox_.clear();
    repairs_in_seat_ = 0;
    since_desync_.reset();
}

const Turn& TurnDispatcher::play(const TurnRecord& record, double haste) {
    latest_ = session_state_.advance(record);
    latest_.mine = seated() ? session_state_.driven_by(seat_) : SeatSet{};
    latest_.delay = std::max(latest_.delay, own_delay_);
    for (const TurnCommand& command : latest_.commands) {
        commands_run_[command.seat] += latest_.members.contains(command.seat) ? 1 : 0;
    }
    unapplied_.push_back({latest_.number, latest_.duration, outbox_.settle(latest_, seat_)});
    lag_ += latest_.duration;
    latest_.duration -= from_ms(to_ms(latest_.duration) * haste);
    for (const TurnNote& note : latest_.notes) {
        log({latest_.number, latest_.first_tick, note});
        const bool desync =
            note.kind == TurnNote::Kind::Desynced || note.kind == TurnNote::Kind::BeyondRepair;
        desyncs_ += desync ? 1 : 0;
    }
    if (seat_ == Seat::None) {
        for (const auto& [tick, hash] : session_state_.checks().agreed()) {
            compare_hash(tick, hash);
        }
    }
    if (since_desync_) {
        since_desync_->push_back(latest_);
    }
    hand_out(latest_);
    return latest_;
}

void TurnDispatcher::hand_out(Turn turn) {
    turn.ticket = {turn.number, world_};
    if (turn.hash_wanted) {
        push_bounded(hashes_due_, kMostHashesKept, {turn.number, turn.first_tick + turn.ticks});
    }
    emit(std::move(turn));
}

void TurnDispatcher::want_snapshot() {
    // One saved world serves all who want it at this turn.
    if (events_.empty() || !std::holds_alternative<SnapshotWanted>(events_.back())) {
        emit(SnapshotWanted{{session_state_.turn(), world_}});
    }
}

void TurnDispatcher::replace_world(LoadSnapshot snapshot) {
    ++world_;
    hashes_due_.clear();
    unmatched_hashes_.clear();
    diverged_ = false;
    emit(std::move(snapshot));
}

void TurnDispatcher::load(SessionState session_state, Bytes world) {
    if (diverged_) {
        ++desyncs_;
        ++repairs_;
    }
    session_state_ = std::move(session_state);
    unapplied_.clear();
    lag_ = {};
    replace_world(
        {.turn = session_state_.turn(), .tick = session_state_.tick(), .world = std::move(world)});
}

void TurnDispatcher::repair(LoadSnapshot snapshot) {
    ++repairs_;
    ++repairs_in_seat_;
    replace_world(std::move(snapshot));
    for (Turn& turn : *since_desync_) {
        turn.repeated = true;
        turn.duration = {};
        hand_out(std::move(turn));
    }
    since_desync_.reset();
}

std::optional<CommandNumber> TurnDispatcher::give(Time now, Seat seat, Bytes command) {
    const bool before_start = seat_ != Seat::None && first_turn_ == 0;
    if (!(seated() || before_start) || !session_state_.driven_by(seat_).contains(seat)) {
        return std::nullopt;
    }
    const auto number =
        outbox_.give(now, seat, std::move(command), session_state_.last_command(seat));
    commands_given_ += number && seat == seat_ ? 1 : 0;
    return number;
}

void TurnDispatcher::say(BundleItem item) {
    if (seat_ != Seat::None) {
        outbox_.say(std::move(item));
    }
}

void TurnDispatcher::applied(Time now, TurnTicket ticket) {
    // A repair leaves the stream where it was, so a ticket from before it still shows progress.
    if (ticket.world != world_ && repairs_in_seat_ == 0) {
        return;
    }
    for (; !unapplied_.empty() && unapplied_.front().turn <= ticket.turn; unapplied_.pop_front()) {
        lag_ -= unapplied_.front().length;
        for (const Time given : unapplied_.front().given) {
            latency_.sample(std::max(now - given, Duration{}));
        }
    }
}

void TurnDispatcher::report_hash(TurnTicket ticket, std::uint64_t hash) {
    const auto due = std::ranges::find(hashes_due_, ticket.turn, &HashDue::turn);
    if (ticket.world != world_ || due == hashes_due_.end()) {
        return;
    }
    if (seat_ == Seat::None) {
        compare_hash(due->tick, hash);
    }
    say(HashReport{due->tick, repairs_in_seat_, hash});
    hashes_due_.erase(hashes_due_.begin(), due + 1);
}

// Ours and the members' come in either order: the first waits here for the second.
void TurnDispatcher::compare_hash(std::uint32_t tick, std::uint64_t hash) {
    const auto [first, is_new] = unmatched_hashes_.try_emplace(tick, hash);
    if (!is_new) {
        if (first->second != hash && !std::exchange(diverged_, true)) {
            const bool recent = tick - std::exchange(diverged_at_tick_, tick) <= kRecentRepairTicks;
            recent_divergences_ = recent ? recent_divergences_ + 1 : 1;
        }
        unmatched_hashes_.erase(first);
    } else if (unmatched_hashes_.size() > kMostHashesKept) {
        unmatched_hashes_.erase(unmatched_hashes_.begin());
    }
}

void TurnDispatcher::log(const LogEntry& entry) {
    // A peer that was kicked hears of it directly, and may then meet the same kick in the stream.
    if (changes_members(entry) && std::ranges::any_of(log_, [&](const LogEntry& other) {
            return other.turn == entry.turn && other.note == entry.note;
        })) {
        return;
    }
    if (log_.size() >= kLongestLog) {
        const auto minor = std::ranges::find_if_not(log_, changes_members);
        log_.erase(minor != log_.end() ? minor : log_.begin());
    }
    log_.push_back(entry);
}

bool TurnDispatcher::simulation_behind() const {
    return lag_ > kLongestSimulationLag;
}

void TurnDispatcher::describe(SessionStatus& status) const {
    session_state_.describe(seat_, status);
    status.pace.delay = std::max(status.pace.delay, own_delay_);
    status.commands_given = commands_given_;
    for (PeerStatus& peer : status.peers) {
        peer.member = status.members.contains(peer.seat);
        peer.commands = commands_run_[peer.seat];
    }
    status.latency = latency_.read();
    status.desyncs = desyncs_;
    status.repairs = repairs_;
    status.log = log_;
}

} // namespace cohort::net
