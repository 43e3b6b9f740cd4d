#pragma once

#include <cstdint>

namespace cohort::net {

/// A datagram's number, widened from the 16 bits that travel.
using Sequence = std::uint64_t;

/// Links start just short of the wrap, so that every match crosses it within seconds.
inline constexpr Sequence kFirstSequence = 0xffc0;
inline constexpr unsigned kAckMaskBits = 16;

/// The newest datagram received, and a bit for each of the 16 before it.
struct Ack {
    std::uint16_t newest = 0;
    std::uint16_t mask = 0;
};

/// Which datagrams arrived. It remembers 64, more than an ack tells, so that stragglers count.
class AckWindow {
public:
    enum class Arrival { InOrder, Reordered, Duplicate, TooOld };

    /// The likeliest full number: a little behind the newest, or far ahead after an outage.
    [[nodiscard]] Sequence widen(std::uint16_t wire) const {
        const Sequence lowest = newest_ - kFurthestBehind;
        return lowest + static_cast<std::uint16_t>(wire - lowest);
    }

    [[nodiscard]] Arrival record(Sequence sequence) {
        if (sequence > newest_) {
            const Sequence step = sequence - newest_;
            seen_ = (step < kRemembered ? seen_ << step : 0) | 1;
            newest_ = sequence;
            return Arrival::InOrder;
        }
        if (newest_ - sequence >= kRemembered) {
            return Arrival::TooOld;
        }
        const bool duplicate = has(sequence);
        seen_ |= std::uint64_t{1} << (newest_ - sequence);
        return duplicate ? Arrival::Duplicate : Arrival::Reordered;
    }

    [[nodiscard]] bool has(Sequence sequence) const {
        return newest_ - sequence < kRemembered && (seen_ >> (newest_ - sequence) & 1) != 0;
    }
    [[nodiscard]] Sequence newest() const { return newest_; }
    [[nodiscard]] Ack ack() const {
        return {static_cast<std::uint16_t>(newest_), static_cast<std::uint16_t>(seen_ >> 1)};
    }

private:
    static constexpr Sequence kRemembered = 64;
    static constexpr Sequence kFurthestBehind = 4096;

    Sequence newest_ = kFirstSequence - 1;
    std::uint64_t seen_ = 0;
};

} // namespace cohort::net
