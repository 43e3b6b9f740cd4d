#pragma once

#include "net/session/events.hpp"

namespace cohort::net {

/// A link that has this much still to deliver is given no more chat.
inline constexpr std::size_t kMostQueuedChatBytes = std::size_t{64} << 10;

struct ChatLine {
    /// None for a spectator. A seat is believed only from a hub, or by a spectator from the member
    /// that it watches.
    Seat speaker{};
    SeatSet to;
    std::string text;
    std::string spectator; ///< Its name, filled in by the member or hub that it watches.

    /// Cut to length at a whole character. A spectator's goes to all.
    [[nodiscard]] static ChatLine of(Seat speaker, SeatSet to, std::string text);
    [[nodiscard]] ChatHeard heard() const;
    /// Spectators hear what goes to all seats.
    [[nodiscard]] bool is_for(Seat seat) const {
        return seat == Seat::None ? to == SeatSet::all() : to.contains(seat);
    }

    void fields(auto& wire) {
        wire.choice(speaker, kLastSeat);
        wire.value(to);
        wire.text(text, kMaxChatBytes);
        wire.text(spectator, kMaxNameBytes);
    }
};

/// How many lines one speaker may send: 50 in a row, then 5 a second.
class ChatRation {
public:
    [[nodiscard]] bool spend(Time now);

private:
    Time quiet_at_ = kLongAgo;
};

} // namespace cohort::net
