#pragma once

// Turns and commands cannot wait for a channel's timeouts. Each direction of a star's link is
// instead one long run of bytes, and every datagram repeats what the other end has not acked of it.

#include "net/wire/serial.hpp"

#include <map>

namespace cohort::net::star {

/// Counts bytes from the start of a stream.
using Offset = std::uint64_t;

/// It leaves room in a payload for a status table, and for the other fields.
inline constexpr std::size_t kMaxSliceBytes = 880;
/// So many slices are sent before the first of them is acked.
inline constexpr std::size_t kSlicesUnderWay = 6;

struct Slice {
    Offset offset = 0;
    ByteView bytes;

    void fields(auto& wire) {
        wire(at_most(bytes, kMaxSliceBytes));
        if (!bytes.empty()) {
            wire(offset);
        }
    }
};

/// The writing end. Many readers may share one.
class RedundantStream {
public:
    void append(ByteView message) { Writer{bytes_}.view(message, message.size()); }
    /// Every reader has what comes before `offset`.
    void forget_before(Offset offset);

    /// From `offset`, which lies from `begin` to `end`. It lasts until the stream changes.
    [[nodiscard]] ByteView slice(Offset offset) const;
    [[nodiscard]] Offset begin() const { return begin_; }
    [[nodiscard]] Offset end() const { return begin_ + bytes_.size(); }

private:
    Offset begin_ = 0;
    Bytes bytes_;
};

/// The reading end: puts slices together, and finds the messages in them.
class RedundantStreamReader {
public:
    explicit RedundantStreamReader(std::size_t longest_message) : longest_{longest_message} {}

    void take(const Slice& slice);
    /// The next whole message. Take them all after each `take`.
    [[nodiscard]] std::optional<Bytes> poll();
    /// All before this has arrived.
    [[nodiscard]] Offset has() const { return has_; }
    /// The writer announced a message over the limit. Nothing more is taken.
    [[nodiscard]] bool broken() const { return broken_; }

private:
    void join(Offset offset, ByteView bytes);

    std::size_t longest_;
    Offset has_ = 0;
    Bytes unread_;
    std::map<Offset, Bytes> early_;
    bool broken_ = false;
};

} // namespace cohort::net::star
