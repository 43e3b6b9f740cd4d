#pragma once

#include "net/link/link_stats.hpp"
#include "net/wire/bytes.hpp"
#include "net/wire/containers.hpp"
#include "net/wire/time.hpp"

#include <deque>
#include <map>
#include <optional>

namespace cohort::net {

/// How many pieces may be under way, and so how many a receiver may have to hold.
inline constexpr std::uint32_t kChannelWindow = 256;
inline constexpr std::size_t kMaxPieceBytes = 1000;
inline constexpr std::size_t kUsualMessageLimit = 64 * kKiB;

/// The sending half of a reliable, ordered stream of messages, cut into numbered pieces.
class ChannelSender {
public:
    struct Piece {
        std::uint32_t number = 0;
        Bytes bytes;
        Time due = kLongAgo;
        std::uint8_t tries = 0;
        bool acked = false;
    };

    void push(ByteView message);
    /// The oldest piece that is due to be sent or resent, if it is at most `room` bytes long.
    [[nodiscard]] const Piece* due(Time now, std::size_t room) const;
    /// A piece has gone out, and is due again after `patience`, or longer with each try.
    void sent(std::uint32_t number, Time now, Duration patience);
    void acked(std::uint32_t number);

    [[nodiscard]] Time next_due() const;
    [[nodiscard]] std::size_t queued_bytes() const { return queued_bytes_; }

private:
    [[nodiscard]] Piece* find(std::uint32_t number);

    std::deque<Piece> pieces_;
    std::uint32_t next_number_ = 0;
    std::size_t queued_bytes_ = 0;
};

/// The receiving half: puts pieces in order and finds the messages in them.
class ChannelReceiver {
public:
    void set_limit(std::size_t message_bytes) { limit_bytes_ = message_bytes; }
    void take(std::uint32_t number, ByteView piece);
    [[nodiscard]] std::optional<Bytes> poll() { return take_first(complete_); }
    [[nodiscard]] std::optional<Transfer> progress() const;
    [[nodiscard]] std::size_t held_bytes() const {
        return partial_.capacity() + early_.size() * kMaxPieceBytes;
    }
    /// The sender announced a message over the limit. Nothing more is taken.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

private:
    void append(ByteView piece);

    std::map<std::uint32_t, Bytes> early_;
    std::uint32_t next_number_ = 0;
    Bytes partial_;
    std::deque<Bytes> complete_;
    std::size_t limit_bytes_ = kUsualMessageLimit;
    bool overflowed_ = false;
};

} // namespace cohort::net
