#pragma once

#include "net/session/turns/hash_checks.hpp"

namespace cohort::net {

/// Something that a player may do a few times in a row, and then once in a while.
struct Allowance {
    struct Quota {
        int in_a_row;
        Duration then_every;
    };
    static constexpr Duration kLongest = 365 * 24h;

    Duration spent_until{};

    [[nodiscard]] int left(Duration clock, const Quota& quota) const;
    [[nodiscard]] bool spend(Duration clock, const Quota& quota);

    void fields(auto& wire) { wire(at_most(spent_until, kLongest)); }
};

/// The state that the turn stream itself decides: who is a member, who drives which seat, pace,
/// speed, pause and repairs. Like the world it is equal on every peer at a given turn, and it
/// travels with each snapshot.
class SessionState {
public:
    SessionState() = default;
    explicit SessionState(const Roster& roster);

    /// Turns the next record into the next turn. The fields that differ by peer are left unset.
    [[nodiscard]] Turn advance(const TurnRecord& record);
    /// A star goes on under another hub, to which commands that were half sent are sent again.
    void change_hub(MatchId match);

    [[nodiscard]] MatchId match() const { return match_; }
    [[nodiscard]] SeatSet members() const { return members_; }
    [[nodiscard]] TurnNumber turn() const { return turn_; }
    [[nodiscard]] std::uint32_t tick() const { return tick_; }
    /// The sum of all turns' lengths, by which peers compare their phase.
    [[nodiscard]] Duration clock() const { return clock_; }
    [[nodiscard]] const Pace& pace() const { return pace_; }
    [[nodiscard]] Duration turn_length() const {
        return kTickLength * ticks_per_turn() * kNormalSpeedPercent / speed_.percent;
    }
    [[nodiscard]] bool paused() const { return paused_by_ != Seat::None; }
    [[nodiscard]] SeatSet driven_by(Seat member) const;
    [[nodiscard]] CommandNumber last_command(Seat seat) const { return seats_[seat].last_command; }
    [[nodiscard]] const HashChecks& checks() const { return checks_; }
    void describe(Seat viewer, struct SessionStatus& status) const;

    void fields(auto& wire) {
        wire(fixed(match_), split_, options_, turn_, tick_, at_most(clock_, Allowance::kLongest),
             pace_, speed_, at_most(paused_by_, kLastSeat), occupied_, members_, seats_);
        wire.list(held_back_, kMostHeldBack, [&](TurnCommand& command) {
            wire(SomeSeat{command.seat}, command.number, at_most(command.bytes, kMaxCommandBytes));
        });
        wire(checks_);
    }

private:
    // More than is sent in a pause, with the bundles that are under way when it begins.
    static constexpr std::size_t kMostHeldBack = 16384;

    struct SeatState {
        Seat driver{};
        CommandNumber last_command = 0;
        CommandNumber partial_number = 0;
        Bytes partial;
        Pace request;
        Allowance pauses;
        Allowance speed_changes;

        void fields(auto& wire) {
            wire(at_most(driver, kLastSeat), last_command, partial_number,
                 at_most(partial, kMaxCommandBytes), request, pauses, speed_changes);
        }
    };

    void change_member(const MemberChange& change, Turn& turn);
    void assign_drivers();
    void take(Seat sender, const BundleItem& item, Turn& turn);
    void take_part(Seat sender, const CommandPart& part);
    void take_pause(Seat sender, PauseRequest request, Turn& turn);
    void take_speed(Seat sender, SpeedRequest request, Turn& turn);
    [[nodiscard]] bool permit(Seat sender, Allowance& allowance, const Allowance::Quota& quota,
                              Turn& turn);
    void settle_pace(Turn& turn);
    [[nodiscard]] std::uint32_t ticks_per_turn() const;

    MatchId match_ = 0;
    bool split_ = false;
    MatchOptions options_;
    TurnNumber turn_ = 0;
    std::uint32_t tick_ = 0;
    Duration clock_{};
    Pace pace_;
    SpeedRequest speed_;
    Seat paused_by_{};
    SeatSet occupied_;
    SeatSet members_;
    PerSeat<SeatState> seats_;
    std::vector<TurnCommand> held_back_;
    HashChecks checks_;
};

} // namespace cohort::net
