#pragma once

#include "net/link/handshake.hpp"
#include "net/mesh/peer_addresses.hpp"
#include "net/mesh/peer_router.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net {

/// A mesh peer's links: it makes them, opens what comes in on them, and has each served when it is
/// due. What is said on them is its owner's business.
class PeerLinks {
public:
    /// A handshake that we started. Without a seat it goes to every known address.
    struct PendingDial {
        Seat seat{};
        Incarnation incarnation = 0;
        Dial dial;
        Time since;
        std::optional<Address> hint; ///< Where an unproven hello from that seat came from.
    };

    class Owner : NonCopyable {
    public:
        virtual ~Owner() = default;

        /// Nothing ignores the hello. `seat` is that of the key which it claims, if any.
        virtual std::optional<SessionHelloReply> answer(const SessionHello& /*hello*/,
                                                        Seat /*seat*/) {
            return std::nullopt;
        }
        /// Whether to use the link that a dial has got.
        virtual bool answered(const PendingDial& pending, const SessionHelloReply& answer,
                              const PublicKey& key) = 0;
        virtual void other_version(std::uint16_t /*version*/) {}
        virtual void linked(Time /*now*/, Peer& /*peer*/) {}
        virtual void take_run(Time /*now*/, Peer& /*peer*/, const BundleRun& /*run*/,
                              bool /*newest*/) {}
        virtual void heartbeat_changed() {}
        /// Something is due to `peer`: send it at least one datagram.
        virtual void transmit(Time now, Peer& peer) = 0;
    };

    struct Mail {
        Peer& from;
        MeshMessage message;
    };

    PeerLinks(Replica& replica, Peers& peers, PeerAddresses& addresses, PeerRouter& router)
        : replica_{replica}, peers_{peers}, addresses_{addresses}, router_{router},
          listener_{Service::Session, replica.local.identity, replica.local.entropy.fork()} {}

    /// Before the first `receive` or `flush`.
    void set_owner(Owner* owner) { owner_ = owner; }

    void dial(Time now, Seat seat, Incarnation incarnation, const SessionHello& hello);
    void stop_dialling(Seat seat);
    [[nodiscard]] Peer* find(Seat seat, Incarnation incarnation) const;
    /// The process that holds `seat`, or was the last to.
    [[nodiscard]] Peer* find(const Membership& membership, Seat seat) const {
        return find(seat, membership.log(seat).incarnation);
    }
    [[nodiscard]] Peer* find(LinkId link) const;
    void close(Peer& peer);
    void close_all();

    void receive(Time now, const Datagram& datagram);
    [[nodiscard]] std::optional<Mail> poll_mail();

    /// Sends all that is due.
    void flush(Time now);
    [[nodiscard]] Time next_deadline() const { return deadline_; }

    /// The link to a seat, or what it last measured.
    [[nodiscard]] PeerStatus describe(Time now, Seat seat) const;

private:
    /// Where a datagram came from: an address, or a player whose datagram `helper` has forwarded.
    struct Sender {
        Address address;
        Peer* helper = nullptr;
        Seat seat{};
        Incarnation incarnation = 0;
    };

    void dispatch(Time now, ByteView datagram, const Sender& sender);
    void take_hello(Time now, ByteView datagram, const Sender& sender);
    void take_reply(Time now, ByteView datagram, const Sender& sender);
    void take_sealed(Time now, ByteView datagram, const Sender& sender);
    void take_forwarded(Time now, Peer& from, const ForwardedDatagram& forwarded);
    Peer& add_peer(Time now, Link link, Seat seat, Incarnation incarnation);
    [[nodiscard]] Peer* accept(Time now, ByteView datagram);
    void send_hello(Time now, PendingDial& pending);

    Replica& replica_;
    Peers& peers_;
    PeerAddresses& addresses_;
    PeerRouter& router_;
    Listener listener_;
    Owner* owner_ = nullptr;
    PerSeat<PeerStatus> last_known_;
    std::vector<PendingDial> dials_;
    std::vector<LinkId> with_mail_;
    Time deadline_ = kNever;
    std::array<Bytes, 2> opened_; ///< A datagram, and the one that it forwards.
};

} // namespace cohort::net
