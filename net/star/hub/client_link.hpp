#pragma once

#include "net/link/link.hpp"
#include "net/star/messages.hpp"

namespace cohort::net::star {

/// Something on its way from a source to one client. The hub holds only a window of it.
struct RelayedTransfer {
    SnapshotOrder order; ///< With no source, until one is found.
    LinkId from = 0;
    std::uint32_t passed_bytes = 0;
    std::uint32_t credit_bytes = kTransferWindowBytes;
    Time moved_at;
};

enum class ClientStage : std::uint8_t {
    Linked,
    Admitted,
    Following, ///< It is sent the stream, from its snapshot on.
    Member,
    Dismissed,
};

/// A hub's end of the link to one client.
struct ClientLink {
    Link link;
    Address address;
    Seat seat{}; ///< None for a spectator.
    Incarnation incarnation = 0;
    Time since; ///< When it was linked or, once dismissed, told to go.
    ClientStage stage = ClientStage::Linked;
    ClientHeartbeat heartbeat;
    std::optional<Dismissal> dismissal;
    std::vector<AddressUpdate> players; ///< Sent with the dismissal.

    Offset stream_from = 0; ///< The offset in the hub's stream that it calls zero.
    Offset stream_acked = 0;
    Time send_at = kLongAgo;
    int copies_left = 0;
    bool table_due = true;

    RedundantStreamReader reader{kLongestMemberEntry};
    std::deque<StampedBundle> queue;
    std::size_t queued_bytes = 0;
    bool leaving = false;
    TurnNumber member_from = 0;
    SeatSet members_before; ///< Who the members were until it was admitted.
    Seat repair_source{};   ///< The one that the stream has named for it, until it has asked.
    bool desynced = false;
    std::optional<RelayedTransfer> transfer;
    RateLimit chat_ration = kChatRation;
    std::string name;    ///< A spectator's, once it has been let in.
    bool listed = false; ///< The stream has named this spectator, so it may have the world.
    bool knows_spectators = false; ///< Its part of the stream says who watches.
    Address announced_address;     ///< Where the stream last said that it is.
    Time moved_at = kLongAgo;      ///< When the stream last said that it has moved.

    [[nodiscard]] bool fed() const { return stage == ClientStage::Following || member(); }
    [[nodiscard]] bool member() const { return stage == ClientStage::Member; }
    [[nodiscard]] bool dismissed() const { return stage == ClientStage::Dismissed; }
    /// It has been let in, and not sent away since.
    [[nodiscard]] bool present() const { return stage == ClientStage::Admitted || fed(); }
    [[nodiscard]] bool watching() const { return seat == Seat::None && present(); }

    /// Queues the bundles in its next slice, none for later than `furthest`. Returns whether it has
    /// just said goodbye.
    bool take_slice(const Slice& slice, TurnNumber furthest, DropCounts& drops);
    /// Takes from the queue all that is due by `turn` and fits in one bundle.
    [[nodiscard]] Bytes take_bundle(TurnNumber turn);
    void dismiss(Time now, Dismissal why);

    [[nodiscard]] Time next_send() const;
    /// Sends all that is due.
    void transmit(Time now, const RedundantStream& stream, const StatusTable& table,
                  std::deque<Datagram>& out);
};

} // namespace cohort::net::star
