#pragma once

#include "net/lockstep/roster.hpp"

namespace cohort::net {

/// A link that has this much still to deliver is given no more chat.
inline constexpr std::size_t kMostQueuedChatBytes = std::size_t{64} << 10;

struct ChatLine {
    bool from_spectator = false;
    Seat speaker{}; ///< Believed only from a hub, or by a spectator from the member it watches.
    SeatSet to;
    std::string text;

    /// Cut to length at a whole character. A spectator's goes to all.
    [[nodiscard]] static ChatLine of(Seat speaker, SeatSet to, std::string text);

    void fields(auto& wire) {
        wire.flag(from_spectator);
        wire.choice(speaker, kLastSeat);
        wire.value(to);
        wire.text(text, kMaxChatBytes);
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
