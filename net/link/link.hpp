#pragma once

#include "net/link/ack_window.hpp"
#include "net/link/gauges.hpp"
#include "net/link/identity.hpp"
#include "net/link/link_stats.hpp"
#include "net/link/reliable_channel.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net {

/// Chosen by each end, and written on what is sent to it. So a link outlives an address.
using LinkId = std::uint32_t;

/// The low half of a datagram's first byte. A service may use 4 to 15 for its own.
enum class DatagramKind : std::uint8_t { Hello, Reply, Sealed, OtherVersion };

/// The most that sealing adds to a payload.
inline constexpr std::size_t kLinkOverheadBytes = 32;
/// The longest payload. It leaves room for a relay, and for a second link around the first.
inline constexpr std::size_t kMaxPayloadBytes = 1064;
inline constexpr std::size_t kMaxWrappedPayloadBytes =
    kMaxDatagramBytes - kRelayOverheadBytes - kLinkOverheadBytes;

[[nodiscard]] std::optional<DatagramKind> kind_of(Service service, ByteView datagram);
/// The link that a sealed datagram or a reply is meant for.
[[nodiscard]] std::optional<LinkId> addressee_of(ByteView datagram);

/// Each is reliable and ordered within itself. `Bulk` is paced, and never delays `Control`.
enum class Channel : std::uint8_t { Control, Bulk };

/// What a handshake yields.
struct LinkKeys {
    Service service{};
    LinkId local_id = 0;
    LinkId remote_id = 0;
    PublicKey remote_key{};
    Key sending{};
    Key receiving{};
    Digest binding{};
};

/// An encrypted connection that knows no address. Each datagram carries acks, the caller's
/// unreliable payload and whatever reliable messages are due. It sends nothing by itself: call
/// `seal` when there is a payload, when `next_deadline` comes, and as a keep-alive.
class Link {
public:
    /// A datagram that proved genuine and new.
    struct Opened {
        ByteView payload;    ///< Lies in the `scratch` that was passed to `open`.
        bool newest = false; ///< No later one has arrived.
    };

    Link(Time now, const LinkKeys& keys)
        : keys_{keys}, newest_arrived_{now}, sent_(kRememberedSends), last_heard_{now},
          last_acked_{now} {}

    [[nodiscard]] Bytes seal(Time now, ByteView payload = {}) {
        return seal_datagram(now, payload, false);
    }
    /// For trying a route that may be dead: carries no messages, and its loss is not counted.
    [[nodiscard]] Bytes seal_probe(Time now, ByteView payload = {}) {
        return seal_datagram(now, payload, true);
    }
    /// Counts a bad datagram in `drops`, and returns nothing.
    [[nodiscard]] std::optional<Opened> open(Time now, ByteView datagram, Bytes& scratch,
                                             DropCounts& drops);

    /// Queues a message. The caller bounds the queue, by `queued_bytes`.
    void send(Channel channel, ByteView message);
    /// The next whole message. Take them all after each `open`.
    [[nodiscard]] std::optional<Bytes> poll_message(Channel channel) {
        return receivers_[index_of(channel)].poll();
    }
    /// The next on either channel that is a `Message`. The rest count as malformed.
    template <class Message>
    [[nodiscard]] std::optional<Message> poll(DropCounts& drops) {
        for (const Channel channel : {Channel::Control, Channel::Bulk}) {
            while (const auto bytes = poll_message(channel)) {
                if (auto message = decode<Message>(*bytes)) {
                    return message;
                }
                ++drops.malformed;
            }
        }
        return std::nullopt;
    }
    /// The longest messages to accept. A longer one makes the link `broken`.
    void limit_messages(std::size_t control_bytes, std::size_t bulk_bytes);
    [[nodiscard]] bool broken() const;
    [[nodiscard]] std::size_t queued_bytes(Channel channel) const {
        return senders_[index_of(channel)].queued_bytes();
    }
    /// The most that both channels hold, unacked or not yet whole. A server bounds its memory by
    /// it.
    [[nodiscard]] std::size_t held_bytes() const;
    [[nodiscard]] std::optional<Transfer> progress(Channel channel) const {
        return receivers_[index_of(channel)].progress();
    }

    /// When a message or its ack is next due to go out.
    [[nodiscard]] Time next_deadline() const { return deadline_; }
    [[nodiscard]] Time last_sent() const { return last_sent_; }
    [[nodiscard]] Time last_heard() const { return last_heard_; }
    /// When a new ack last came: the latest sign that both directions work.
    [[nodiscard]] Time last_acked() const { return last_acked_; }
    /// When the newest acked datagram was sent: the other end was alive after that.
    [[nodiscard]] Time alive_at() const { return alive_at_; }
    /// Something that we sent has been acked.
    [[nodiscard]] bool answered() const { return alive_at_ != kLongAgo; }
    [[nodiscard]] Sequence next_sequence() const { return next_sequence_; }
    [[nodiscard]] Sequence newest_acked() const { return newest_acked_; }

    [[nodiscard]] const RoundTripGauge& round_trip() const { return round_trip_; }
    [[nodiscard]] Duration rtt() const { return round_trip_.mean(); }
    [[nodiscard]] double loss_out() const { return loss_out_.share(); }
    [[nodiscard]] LinkStats stats() const;

    [[nodiscard]] LinkId id() const { return keys_.local_id; }
    [[nodiscard]] const PublicKey& remote_key() const { return keys_.remote_key; }
    /// A secret that both ends of this link, and no others, share.
    [[nodiscard]] const Digest& binding() const { return keys_.binding; }

private:
    static constexpr std::size_t kChannels = 2;
    static constexpr std::size_t kRememberedSends = 256;
    static constexpr std::uint32_t kNoPiece = 0xffffffff;

    struct Sent {
        Time at;
        std::array<std::uint32_t, kChannels> pieces{kNoPiece, kNoPiece};
        std::uint16_t bulk_bytes = 0;
        bool probe = false;
        bool acked = false;
    };
    struct Header;

    [[nodiscard]] Bytes seal_datagram(Time now, ByteView payload, bool probe);
    void choose_pieces(Time now, std::size_t room, Header& header, Sent& record);
    void note_arrival(Time now, Sequence previous_newest, AckWindow::Arrival arrival);
    void take_ack(Time now, Ack ack, Duration held);
    void mark_acked(Sequence sequence);
    void judge_losses(Time now);
    void plan();
    static std::size_t index_of(Channel channel) { return static_cast<std::size_t>(channel); }
    [[nodiscard]] Sent& sent(Sequence sequence) { return sent_[sequence % kRememberedSends]; }

    LinkKeys keys_;
    AckWindow window_;
    Time newest_arrived_;
    Sequence next_sequence_ = kFirstSequence;
    Sequence newest_acked_ = kFirstSequence - 1;
    Sequence next_judged_ = kFirstSequence;
    std::vector<Sent> sent_;
    std::array<ChannelSender, kChannels> senders_;
    std::array<ChannelReceiver, kChannels> receivers_;
    RoundTripGauge round_trip_;
    LossGauge loss_out_;
    LossGauge loss_in_;
    Pacer pacer_;
    LinkStats counts_;
    Time ack_due_ = kNever;
    Time deadline_ = kNever;
    Time last_sent_ = kLongAgo;
    Time last_heard_;
    Time last_acked_;
    Time alive_at_ = kLongAgo;
};

} // namespace cohort::net
