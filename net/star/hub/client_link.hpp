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

/// A hub's end of the link to one client.
struct ClientLink {
    enum class Stage : std::uint8_t {
        Linked,
        Admitted,
        Following, ///< It is sent the stream, from its snapshot on.
        Member,
        Disconnected,
    };

    Link link;
    Address address;
    Seat seat{}; ///< None for a spectator.
    Incarnation incarnation = 0;
    Time since; ///< When it was linked or, once parted, told to go.
    Stage stage = Stage::Linked;
    ClientHeartbeat heartbeat;
    std::optional<Disconnect> disconnect;

    Offset stream_from = 0; ///< The place on the hub's stream that it calls zero.
    Offset stream_acked = 0;
    Time send_at = kLongAgo;
    int copies_left = 0;
    bool table_due = true;

    RedundantStreamReader upward{kLongestMemberEntry};
    std::deque<StampedBundle> queue;
    std::size_t queued_bytes = 0;
    bool leaving = false;
    TurnNumber member_from = 0;
    SeatSet members_before; ///< Who the members were until it was admitted.
    Seat repairer{};        ///< The source that the stream has named for it, until it has asked.
    bool desynced = false;
    std::optional<RelayedTransfer> transfer;
    ChatRation chat_ration;
    std::string name;    ///< A spectator's, once it has been let in.
    bool listed = false; ///< The stream has named this spectator, so it may have the world.
    bool knows_spectators = false; ///< Its part of the stream says who watches.
    Address announced_address;     ///< Where the stream last said that it is.
    Time moved_at = kLongAgo;      ///< When the stream last said that it has moved.

    [[nodiscard]] bool fed() const { return stage == Stage::Following || stage == Stage::Member; }
    [[nodiscard]] bool watching() const {
        return seat == Seat::None && (stage == Stage::Admitted || stage == Stage::Following);
    }
    [[nodiscard]] bool in_contact(Time now) const {
        return link.alive_at() != kLongAgo &&
               now - link.last_acked() < kContactLasts + link.round_trip().mean();
    }
    void post(const StarMessage& message);
    /// Takes from the queue all that is due by `turn` and fits in one bundle.
    [[nodiscard]] Bytes take_bundle(TurnNumber turn);
    void part(Time now, Disconnect why);

    [[nodiscard]] Time next_send() const;
    /// Sends all that is due.
    void transmit(Time now, const RedundantStream& stream, const StatusTable& table,
                  std::deque<Datagram>& out);
};

using ClientLinks = std::vector<std::unique_ptr<ClientLink>>;

/// The client link of the member at `seat`, if it has linked.
[[nodiscard]] ClientLink* member_at(const ClientLinks& clients, Seat seat);

} // namespace cohort::net::star
