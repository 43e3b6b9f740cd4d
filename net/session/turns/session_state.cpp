#include "net/session/turns/session_state.hpp"

#include "net/session/status.hpp"

namespace cohort::net {
namespace {

constexpr Allowance::Quota kPauseQuota{5, 3min};
constexpr Allowance::Quota kSpeedQuota{8, 30s};
constexpr std::uint32_t kTicksPerHash = 20;
// Twice what eight honest outboxes send in a pause.
constexpr std::size_t kMostHeldBackBytes = 512 * kKiB;

} // namespace

int Allowance::left(Duration clock, const Quota& quota) const {
    const Duration debt = std::max(spent_until - clock, Duration{});
    return static_cast<int>((quota.then_every * quota.in_a_row - debt) / quota.then_every);
}

bool Allowance::spend(Duration clock, const Quota& quota) {
    if (left(clock, quota) <= 0) {
        return false;
    }
    spent_until = std::max(spent_until, clock) + quota.then_every;
    return true;
}

SessionState::SessionState(const Roster& roster)
    : match_{roster.match}, options_{roster.options}, tick_{roster.first_tick},
      pace_{roster.options.pace}, speed_{roster.options.speed_percent} {
    for (const RosterSeat& player : roster.players) {
        members_.set(player.seat);
        seats_[player.seat].request = pace_;
    }
    occupied_ = members_ | roster.bots;
    for (const Seat seat : occupied_) {
        seats_[seat].driver = members_.contains(seat) ? seat : members_.first();
    }
}

Turn SessionState::advance(const TurnRecord& record) {
    Turn turn{.number = turn_++, .first_tick = tick_};
    for (const MemberChange& change : record.changes) {
        change_member(change, turn);
    }
    for (const auto& [sender, bundle] : record.bundles) {
        if (!members_.contains(sender)) {
            continue;
        }
        for (const BundleItem& item : read_bundle(bundle)) {
            take(sender, item, turn);
        }
    }
    settle_pace(turn);
    checks_.judge(turn);
    if (paused()) {
        turn.waiting = held_back_;
    } else {
        turn.ticks = ticks_per_turn();
        turn.commands = std::exchange(held_back_, {});
    }
    turn.duration = turn_length();
    turn.delay = pace_.delay;
    turn.members = members_;
    for (const Seat seat : occupied_) {
        turn.drivers[seat] = seats_[seat].driver;
    }
    clock_ += turn.duration;
    tick_ += turn.ticks;
    turn.hash_wanted = tick_ / kTicksPerHash != turn.first_tick / kTicksPerHash;
    if (turn.hash_wanted) {
        checks_.open(tick_, members_);
    }
    return turn;
}

void SessionState::change_hub(MatchId match) {
    match_ = match;
    for (SeatState& state : seats_.values) {
        state.partial.clear();
    }
}

void SessionState::change_member(const MemberChange& change, Turn& turn) {
    members_.set(change.seat, change.joined);
    seats_[change.seat].request = options_.pace;
    checks_.forget(change.seat);
    assign_drivers();
    if (change.split_into != 0 && change.split_into != match_) {
        match_ = change.split_into;
        split_ = true;
        turn.notes.push_back({.kind = TurnNote::Kind::Split});
    }
    turn.notes.push_back({.kind = change.joined ? TurnNote::Kind::Joined : TurnNote::Kind::Kicked,
                          .seat = change.seat,
                          .reason = change.reason});
}

void SessionState::assign_drivers() {
    for (const Seat seat : occupied_) {
        SeatState& state = seats_[seat];
        Seat driver = members_.contains(seat) ? seat : state.driver;
        if (!members_.contains(driver)) {
            driver = members_.first();
            for (const Seat member : members_) {
                driver = driven_by(member).size() < driven_by(driver).size() ? member : driver;
            }
        }
        if (driver != state.driver) {
            state.driver = driver;
            state.partial.clear();
        }
    }
}

SeatSet SessionState::driven_by(Seat member) const {
    SeatSet driven;
    for (const Seat seat : occupied_) {
        driven.set(seat, seats_[seat].driver == member);
    }
    return driven;
}

void SessionState::take(Seat sender, const BundleItem& item, Turn& turn) {
    std::visit(Cases{[&](const CommandPart& part) { take_part(sender, part); },
                     [&](const HashReport& report) { checks_.report(sender, report, turn); },
                     [&](const Pace& request) { seats_[sender].request = request; },
                     [&](PauseRequest request) { take_pause(sender, request, turn); },
                     [&](SpeedRequest request) { take_speed(sender, request, turn); },
                     [&](Absence) { checks_.excuse(sender); }},
               item);
}

void SessionState::take_part(Seat sender, const CommandPart& part) {
    SeatState& state = seats_[part.seat];
    if (state.driver != sender || part.number <= state.last_command) {
        return;
    }
    if (std::exchange(state.partial_number, part.number) != part.number) {
        state.partial.clear();
    }
    Writer{state.partial}.raw(part.bytes);
    if (part.more && state.partial.size() <= kMaxCommandBytes) {
        return;
    }
    state.last_command = part.number;
    Bytes bytes = std::exchange(state.partial, {});
    std::size_t held_bytes = 0;
    for (std::size_t index = 0; paused() && index < held_back_.size(); ++index) {
        held_bytes += held_back_[index].bytes.size();
    }
    if (bytes.size() <= kMaxCommandBytes && held_back_.size() < kMostHeldBack &&
        held_bytes < kMostHeldBackBytes) {
        held_back_.push_back({part.seat, part.number, std::move(bytes)});
    }
}

void SessionState::take_pause(Seat sender, PauseRequest request, Turn& turn) {
    // Anyone may resume, at no cost: so nobody can hold the others in a pause.
    if (request.paused == paused() ||
        (request.paused && !permit(sender, seats_[sender].pauses, kPauseQuota, turn))) {
        return;
    }
    paused_by_ = request.paused ? sender : Seat::None;
    turn.notes.push_back({.kind = request.paused ? TurnNote::Kind::Paused : TurnNote::Kind::Resumed,
                          .seat = sender});
}

void SessionState::take_speed(Seat sender, SpeedRequest request, Turn& turn) {
    if (request.percent == speed_.percent ||
        !permit(sender, seats_[sender].speed_changes, kSpeedQuota, turn)) {
        return;
    }
    speed_ = request;
    turn.notes.push_back(
        {.kind = TurnNote::Kind::SpeedChanged, .seat = sender, .value = request.percent});
}

bool SessionState::permit(Seat sender, Allowance& allowance, const Allowance::Quota& quota,
                          Turn& turn) {
    const bool permitted = members_.size() == 1 || allowance.spend(clock_, quota);
    if (!permitted) {
        turn.notes.push_back({.kind = TurnNote::Kind::Refused, .seat = sender});
    }
    return permitted;
}

void SessionState::settle_pace(Turn& turn) {
    Pace slowest = options_.pace;
    for (const Seat seat : options_.pinned ? SeatSet{} : members_) {
        slowest.turn =
            std::max(slowest.turn, std::min(seats_[seat].request.turn, kLongestAutoTurn));
        slowest.delay = std::max(slowest.delay, seats_[seat].request.delay);
    }
    if (slowest != pace_) {
        pace_ = slowest;
        turn.notes.push_back({.kind = TurnNote::Kind::PaceChanged,
                              .delay = pace_.delay,
                              .value = static_cast<std::uint32_t>(to_ms(turn_length()))});
    }
}

std::uint32_t SessionState::ticks_per_turn() const {
    const Duration game_time = pace_.turn * speed_.percent / kNormalSpeedPercent;
    const auto ticks = (game_time + kTickLength - Duration{1}) / kTickLength;
    return std::max(static_cast<std::uint32_t>(ticks), std::uint32_t{1});
}

void SessionState::describe(Seat viewer, SessionStatus& status) const {
    status.match = match_;
    status.split = split_;
    status.members = members_;
    for (const Seat seat : occupied_) {
        status.drivers[seat] = seats_[seat].driver;
    }
    status.turn = turn_;
    status.tick = tick_;
    status.pace = {turn_length(), pace_.delay};
    status.pinned = options_.pinned;
    status.kick_after = options_.kick_after;
    status.speed_percent = speed_.percent;
    status.paused_by = paused() ? std::optional{paused_by_} : std::nullopt;
    status.pauses_left = seats_[viewer].pauses.left(clock_, kPauseQuota);
}

} // namespace cohort::net
