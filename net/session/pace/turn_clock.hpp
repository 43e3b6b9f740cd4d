#pragma once

#include "net/session/seats.hpp"
#include "net/wire/time.hpp"

namespace cohort::net {

/// When the next turn is due, kept in phase with the other members. A position is a point on the
/// session state's clock; each datagram carries the sender's, in wrapping milliseconds.
class TurnClock {
public:
    /// The turn that starts at `position` is due at `due`.
    void set(Time due, Duration position);
    [[nodiscard]] Time due() const { return due_; }
    /// A turn has started. It lasts `length`, and ends at `end_position`.
    void started(Time now, Duration length, Duration end_position);

    [[nodiscard]] std::uint16_t stamp(Time now) const;
    void hear(Time now, Seat seat, std::uint16_t stamp, Duration one_way);
    /// How far a member's clock is ahead of ours.
    [[nodiscard]] Duration lead_of(Time now, Seat seat) const;
    /// By what share to shorten a turn of `length`: a few percent, or more when behind all the
    /// others by over `tolerated`.
    [[nodiscard]] double haste(Time now, SeatSet others, Duration length, Duration tolerated) const;

private:
    struct Other {
        Time origin; ///< When its position would have been zero.
        Time heard = kLongAgo;
    };

    [[nodiscard]] Duration position(Time now) const {
        return due_ == kNever ? due_position_ : due_position_ - std::max(due_ - now, Duration{});
    }

    Time due_ = kNever;
    Duration due_position_{};
    PerSeat<Other> others_;
};

} // namespace cohort::net
