#include "net/link/link.hpp"

#include "net/link/cipher.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

// In the clear, though authenticated: the first byte, the link id and the sequence number.
constexpr std::size_t kClearBytes = 7;
constexpr std::size_t kPieceOverheadBytes = 7;
constexpr Duration kHoldUnit = 100us;
constexpr std::uint32_t kLongestHold = (1U << 19) - 1;
constexpr Duration kAckDelay = 4ms;
constexpr Duration kUnmeasuredRoundTrip = 200ms;
constexpr Duration kLeastPatience = 25ms;
// So far behind the newest, a datagram that has not come is lost and not merely overtaken.
constexpr Sequence kReorderDepth = 12;

} // namespace

/// What precedes the payload inside the encryption.
struct Link::Header {
    struct Piece {
        std::uint32_t number = 0;
        ByteView bytes;
    };

    Ack ack;
    std::uint32_t held = 0; ///< How long the newest datagram waited for this ack, in `kHoldUnit`s.
    std::array<Piece, kChannels> pieces;

    template <class Wire>
    void fields(Wire& wire) {
        wire(fixed(ack.newest), fixed(ack.mask));
        // The two lowest bits say which channels have a piece here.
        std::uint32_t packed = held << kChannels;
        for (std::size_t channel = 0; channel < kChannels; ++channel) {
            packed |= pieces[channel].bytes.empty() ? 0U : 1U << channel;
        }
        wire(packed);
        held = packed >> kChannels;
        for (std::size_t channel = 0; channel < kChannels; ++channel) {
            if ((packed >> channel & 1) != 0) {
                wire(pieces[channel].number, at_most(pieces[channel].bytes, kMaxPieceBytes));
            }
        }
    }
};

std::optional<DatagramKind> kind_of(Service service, ByteView datagram) {
    if (!is_for(service, datagram)) {
        return std::nullopt;
    }
    const auto kind = static_cast<DatagramKind>(datagram.front() & 0x0f);
    return kind <= DatagramKind::OtherVersion ? std::optional{kind} : std::nullopt;
}

std::optional<LinkId> addressee_of(ByteView datagram) {
    Reader reader{datagram};
    std::uint8_t first = 0;
    LinkId id = 0;
    reader.fixed(first);
    reader.fixed(id);
    return reader.ok() ? std::optional{id} : std::nullopt;
}

Bytes Link::seal_datagram(Time now, ByteView payload, bool probe) {
    assert(payload.size() <= kMaxWrappedPayloadBytes);
    const Sequence sequence = next_sequence_++;
    Sent& record = sent(sequence) = {.at = now, .probe = probe};
    const auto held =
        std::clamp<Duration::rep>((now - newest_arrived_) / kHoldUnit, 0, kLongestHold);
    Header header{.ack = window_.ack(), .held = static_cast<std::uint32_t>(held)};
    if (!probe) {
        if (deadline_ != kNever && payload.size() < kMaxPayloadBytes) {
            choose_pieces(now, kMaxPayloadBytes - payload.size(), header, record);
        }
        last_sent_ = now;
        ack_due_ = kNever;
    }

    Bytes datagram;
    datagram.reserve(kLinkOverheadBytes + payload.size() + header.pieces[0].bytes.size() +
                     header.pieces[1].bytes.size() + kChannels * kPieceOverheadBytes);
    Writer writer{datagram};
    writer.fixed(first_byte(keys_.service, DatagramKind::Sealed));
    writer.fixed(keys_.remote_id);
    writer.fixed(static_cast<std::uint16_t>(sequence));
    writer.value(header);
    writer.raw(payload);
    encrypt(keys_.sending, sequence, datagram, kClearBytes);
    ++counts_.datagrams_sent;
    counts_.bytes_sent += datagram.size() + kUdpOverheadBytes;
    plan();
    return datagram;
}

void Link::choose_pieces(Time now, std::size_t room, Header& header, Sent& record) {
    const Duration trip = round_trip_.measured() ? round_trip_.mean() : kUnmeasuredRoundTrip;
    for (const Channel channel : {Channel::Control, Channel::Bulk}) {
        const bool bulk = channel == Channel::Bulk;
        ChannelSender& sender = senders_[index_of(channel)];
        const bool may_send = room > kPieceOverheadBytes && (!bulk || now >= pacer_.next_send());
        const auto* piece = may_send ? sender.due(now, room - kPieceOverheadBytes) : nullptr;
        if (piece == nullptr) {
            continue;
        }
        header.pieces[index_of(channel)] = {piece->number, piece->bytes};
        record.pieces[index_of(channel)] = piece->number;
        room -= piece->bytes.size() + kPieceOverheadBytes;
        // Control messages are small and somebody waits for them, so they do not wait for an ack.
        const Duration patience = bulk ? trip + 3 * round_trip_.deviation() : trip / 3;
        sender.sent(piece->number, now, patience + kLeastPatience);
        if (bulk) {
            record.bulk_bytes = static_cast<std::uint16_t>(piece->bytes.size() +
                                                           kLinkOverheadBytes + kUdpOverheadBytes);
            pacer_.sent(now, record.bulk_bytes);
        }
    }
}

std::optional<Link::Opened> Link::open(Time now, ByteView datagram, Bytes& scratch,
                                       DropCounts& drops) {
    if (datagram.size() > kMaxDatagramBytes) {
        ++drops.oversized;
        return std::nullopt;
    }
    if (datagram.size() < kClearBytes + kTagBytes) {
        ++drops.malformed;
        return std::nullopt;
    }
    const Sequence sequence = window_.widen(
        leading_number<std::uint16_t>(datagram.subspan(kClearBytes - sizeof(std::uint16_t))));
    if (!decrypt(keys_.receiving, sequence, datagram, kClearBytes, scratch)) {
        ++drops.unauthenticated;
        return std::nullopt;
    }
    Reader reader{scratch};
    Header header;
    reader.value(header);
    if (!reader.ok()) {
        ++drops.malformed;
        return std::nullopt;
    }
    const Sequence previous_newest = window_.newest();
    const auto arrival = window_.record(sequence);
    if (arrival == AckWindow::Arrival::Duplicate || arrival == AckWindow::Arrival::TooOld) {
        ++drops.replayed;
        ++counts_.duplicates;
        return std::nullopt;
    }
    counts_.bytes_received += datagram.size() + kUdpOverheadBytes;
    note_arrival(now, previous_newest, arrival);
    take_ack(now, header.ack, header.held * kHoldUnit);
    for (std::size_t channel = 0; channel < kChannels; ++channel) {
        if (!header.pieces[channel].bytes.empty()) {
            receivers_[channel].take(header.pieces[channel].number, header.pieces[channel].bytes);
            ack_due_ = std::min(ack_due_, now + kAckDelay);
        }
    }
    plan();
    return Opened{reader.rest(), arrival == AckWindow::Arrival::InOrder};
}

void Link::note_arrival(Time now, Sequence previous_newest, AckWindow::Arrival arrival) {
    ++counts_.datagrams_received;
    last_heard_ = now;
    if (arrival == AckWindow::Arrival::Reordered) {
        ++counts_.reordered;
        return;
    }
    newest_arrived_ = now;
    // An outage is not loss, so only the end of a long gap counts.
    const Sequence from = std::max(previous_newest, window_.newest() - kAckMaskBits) + 1;
    for (Sequence passed = from; passed <= window_.newest(); ++passed) {
        if (passed >= kFirstSequence + kReorderDepth) {
            loss_in_.sample(!window_.has(passed - kReorderDepth));
        }
    }
}

void Link::take_ack(Time now, Ack ack, Duration held) {
    const Sequence last = next_sequence_ - 1;
    const Sequence newest = last - static_cast<std::uint16_t>(last - ack.newest);
    if (newest < kFirstSequence || newest > last || last - newest >= kRememberedSends) {
        return;
    }
    mark_acked(newest);
    for (unsigned bit = 0; bit < kAckMaskBits; ++bit) {
        if ((ack.mask >> bit & 1) != 0) {
            mark_acked(newest - 1 - bit);
        }
    }
    if (newest <= newest_acked_) {
        return;
    }
    newest_acked_ = newest;
    last_acked_ = now;
    alive_at_ = sent(newest).at;
    if (!sent(newest).probe && held < kLongestHold * kHoldUnit) {
        const Duration trip = std::max(now - alive_at_ - held, Duration{});
        round_trip_.sample(trip);
        pacer_.acked(now, trip);
    }
    judge_losses(now);
}

void Link::mark_acked(Sequence sequence) {
    Sent& record = sent(sequence);
    if (record.acked || next_sequence_ - sequence > kRememberedSends) {
        return;
    }
    record.acked = true;
    pacer_.delivered(record.bulk_bytes);
    for (std::size_t channel = 0; channel < kChannels; ++channel) {
        if (record.pieces[channel] != kNoPiece) {
            senders_[channel].acked(record.pieces[channel]);
        }
    }
}

void Link::judge_losses(Time now) {
    // Of those before the mask nothing is known.
    next_judged_ =
        std::max({next_judged_, newest_acked_ - kAckMaskBits, next_sequence_ - kRememberedSends});
    const Time overtaken_before = std::min(now, alive_at_) - 4 * round_trip_.deviation();
    for (; next_judged_ <= newest_acked_; ++next_judged_) {
        const Sent& record = sent(next_judged_);
        if (!record.acked && record.at >= overtaken_before &&
            next_judged_ + kReorderDepth > newest_acked_) {
            return;
        }
        if (!record.probe) {
            loss_out_.sample(!record.acked);
        }
    }
}

void Link::plan() {
    deadline_ =
        std::min({ack_due_, senders_[index_of(Channel::Control)].next_due(),
                  std::max(senders_[index_of(Channel::Bulk)].next_due(), pacer_.next_send())});
}

void Link::send(Channel channel, ByteView message) {
    senders_[index_of(channel)].push(message);
    plan();
}

void Link::limit_messages(std::size_t control_bytes, std::size_t bulk_bytes) {
    receivers_[index_of(Channel::Control)].set_limit(control_bytes);
    receivers_[index_of(Channel::Bulk)].set_limit(bulk_bytes);
}

bool Link::broken() const {
    return std::ranges::any_of(receivers_, &ChannelReceiver::overflowed);
}

std::size_t Link::held_bytes() const {
    std::size_t bytes = 0;
    for (std::size_t channel = 0; channel < kChannels; ++channel) {
        bytes += senders_[channel].queued_bytes() + receivers_[channel].held_bytes();
    }
    return bytes;
}

LinkStats Link::stats() const {
    LinkStats stats = counts_;
    stats.rtt = round_trip_.mean();
    stats.jitter = round_trip_.deviation();
    stats.loss_out = loss_out_.share();
    stats.loss_in = loss_in_.share();
    stats.newest_received = window_.ack().newest;
    stats.ack_mask = window_.ack().mask;
    return stats;
}

} // namespace cohort::net
