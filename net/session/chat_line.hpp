#pragma once

#include "net/session/events.hpp"
#include "net/session/spectators.hpp"
#include "net/wire/rate_limit.hpp"

namespace cohort::net {

/// A link that has this much still to deliver is given no more chat.
inline constexpr std::size_t kMostQueuedChatBytes = 64 * kKiB;

struct ChatLine {
    /// None for a spectator. A seat is believed only from a hub, or by a spectator from the member
    /// that it watches.
    Seat speaker{};
    SeatSet to;
    std::string text;
    std::string spectator; ///< Its name, filled in by the member or hub that it watches.

    /// Cut to length at a whole character. A spectator's goes to all.
    [[nodiscard]] static ChatLine of(Seat speaker, SeatSet to, std::string text) {
        std::size_t length = std::min(text.size(), kMaxChatBytes);
        const auto continues_a_character = [](char byte) { return (byte & 0xc0) == 0x80; };
        while (length > 0 && length < text.size() && continues_a_character(text[length])) {
            --length;
        }
        text.resize(length);
        return {speaker, speaker == Seat::None ? SeatSet::all() : to, std::move(text)};
    }
    [[nodiscard]] ChatHeard heard() const {
        return {speaker, to, text, speaker == Seat::None ? spectator_name(spectator) : ""};
    }
    /// Spectators hear what goes to all seats.
    [[nodiscard]] bool is_for(Seat seat) const {
        return seat == Seat::None ? to == SeatSet::all() : to.contains(seat);
    }

    void fields(auto& wire) {
        wire(at_most(speaker, kLastSeat), to, at_most(text, kMaxChatBytes),
             at_most(spectator, kMaxNameBytes));
    }
};

/// How many lines one speaker may send: 50 in a row, then 5 a second.
inline constexpr RateLimit kChatRation{200ms, 10s};

} // namespace cohort::net
