#pragma once

#include "net/link/handshake.hpp"
#include "net/mesh/messages.hpp"
#include "net/mesh/peer.hpp"
#include "net/session/address_book.hpp"

#include <map>

namespace cohort::net {

/// A mesh peer's links: it makes them, finds each a route, keeps them alive and forwards for
/// others. What is said on them is its owner's business.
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

    class Owner {
    public:
        Owner() = default;
        Owner(const Owner&) = delete;
        Owner& operator=(const Owner&) = delete;
        virtual ~Owner() = default;

        /// Nothing ignores the hello. `seat` is that of the key which it claims, if any.
        virtual std::optional<SessionHelloReply> answer(const SessionHello& hello, Seat seat) = 0;
        /// Whether to use the link that a call has got.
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

    explicit PeerLinks(LocalPeer& local);

    void add_players(const std::vector<RosterSeat>& players);
    /// Under `Seat::None` go the addresses whose seat is unknown.
    void add_address(Seat seat, const Address& address) { book_.add(seat, address); }
    /// See `Session::introduce`. It may come before the roster.
    void introduce(const PublicKey& key, std::span<const Address> addresses);
    [[nodiscard]] const std::vector<Address>& addresses(Seat seat) const { return book_[seat]; }
    [[nodiscard]] Seat seat_of(const PublicKey& key) const;

    void dial(Time now, Seat seat, Incarnation incarnation, const SessionHello& hello);
    void stop_dialling(Seat seat);
    [[nodiscard]] Peer* find(Seat seat, Incarnation incarnation) const;
    [[nodiscard]] Peer* find(LinkId link) const;
    /// May hold closed ones, until the next `flush`.
    [[nodiscard]] const std::vector<std::unique_ptr<Peer>>& peers() const { return peers_; }
    void close(Peer& peer);
    void close_all();

    void receive(Time now, const Datagram& datagram, Owner& owner);
    [[nodiscard]] std::optional<Mail> poll_mail();

    void set_heartbeat(Time now, Heartbeat heartbeat);
    /// Writes whom we can forward to, and how.
    void fill_reach(Time now, Heartbeat& heartbeat) const;
    static void post(Peer& peer, Channel channel, const MeshMessage& message);
    void send(Time now, Peer& peer, std::optional<BundleRun> run = {});
    /// Sends all that is due.
    void flush(Time now, Owner& owner);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    [[nodiscard]] Time next_deadline() const { return deadline_; }

    /// The link to a seat, or what it last measured.
    [[nodiscard]] PeerStatus describe(Time now, Seat seat) const;
    [[nodiscard]] const DropCounts& drops() const { return drops_; }

private:
    /// Where a datagram came from: an address, or a forwarded that `helper` delivered.
    struct Sender {
        Address address;
        Peer* helper = nullptr;
        Seat seat{};
        Incarnation incarnation = 0;
    };

    void note_seen(const Peer& peer, const Address& address);
    void tell_own_addresses(Peer& peer) const;
    void take_update(const Peer& from, const AddressUpdate& update);

    void dispatch(Time now, ByteView datagram, const Sender& sender, Owner& owner);
    void take_hello(Time now, ByteView datagram, const Sender& sender, Owner& owner);
    void take_reply(Time now, ByteView datagram, const Sender& sender, Owner& owner);
    void take_sealed(Time now, ByteView datagram, const Sender& sender, Owner& owner);
    void take_forwarded(Time now, Peer& from, const ForwardedDatagram& forwarded, Owner& owner);
    Peer& add_peer(Time now, Link link, Seat seat, Incarnation incarnation, Owner& owner);
    [[nodiscard]] Peer* accept(Time now, ByteView datagram, Owner& owner);

    void send_hello(Time now, PendingDial& pending);
    void probe(Time now, Peer& peer);
    /// Through players alone, or also through one that needs the relay.
    enum class Detour : std::uint8_t { Players, Any };
    [[nodiscard]] Peer* helper_for(Time now, Seat seat, Detour detour) const;
    [[nodiscard]] ByteView write_payload(Time now, const Peer& peer, Payload payload);
    void send_forwarded(Time now, Peer& helper, const ForwardedDatagram& forwarded);
    void emit(const Address& to, Bytes bytes);
    [[nodiscard]] static Time next_send(const Peer& peer);

    LocalPeer& local_;
    Listener listener_;
    PerSeat<std::optional<PublicKey>> keys_;
    AddressBook book_;
    std::map<PublicKey, std::vector<Address>> early_introductions_;
    bool tells_own_addresses_ = false;
    PerSeat<PeerStatus> last_known_;
    std::vector<std::unique_ptr<Peer>> peers_;
    std::vector<PendingDial> dials_;
    std::vector<LinkId> with_mail_;
    Heartbeat heartbeat_;
    std::deque<Datagram> outgoing_;
    Time deadline_ = kNever;
    DropCounts drops_;
    std::array<Bytes, 2> opened_; ///< A datagram, and the one in its forwarded.
    Bytes payload_;
};

} // namespace cohort::net
