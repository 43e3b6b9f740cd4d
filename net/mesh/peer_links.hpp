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
    struct Call {
        Seat seat{};
        Life life = 0;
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
        virtual std::optional<Answer> answer(const Greeting& greeting, Seat seat) = 0;
        /// Whether to use the link that a call has got.
        virtual bool answered(const Call& call, const Answer& answer, const PublicKey& key) = 0;
        virtual void other_version(std::uint16_t /*version*/) {}
        virtual void linked(Time /*now*/, Peer& /*peer*/) {}
        virtual void take_run(Time /*now*/, Peer& /*peer*/, const BundleRun& /*run*/,
                              bool /*newest*/) {}
        virtual void standing_changed() {}
        /// Something is due to `peer`: send it at least one datagram.
        virtual void transmit(Time now, Peer& peer) = 0;
    };

    struct Mail {
        Peer& from;
        Message message;
    };

    explicit PeerLinks(LocalPeer& local);

    void add_players(const std::vector<RosterSeat>& players);
    /// Under `Seat::None` go the addresses whose seat is unknown.
    void add_address(Seat seat, const Address& address) { book_.add(seat, address); }
    /// See `Session::introduce`. It may come before the roster.
    void introduce(const PublicKey& key, std::span<const Address> addresses);
    [[nodiscard]] const std::vector<Address>& addresses(Seat seat) const { return book_[seat]; }
    [[nodiscard]] Seat seat_of(const PublicKey& key) const;

    void call(Time now, Seat seat, Life life, const Greeting& greeting);
    void hang_up(Seat seat);
    [[nodiscard]] Peer* find(Seat seat, Life life) const;
    [[nodiscard]] Peer* find(LinkId link) const;
    /// May hold closed ones, until the next `flush`.
    [[nodiscard]] const std::vector<std::unique_ptr<Peer>>& peers() const { return peers_; }
    void close(Peer& peer);
    void close_all();

    void receive(Time now, const Datagram& datagram, Owner& owner);
    [[nodiscard]] std::optional<Mail> poll_mail();

    void set_standing(Time now, Heartbeat standing);
    /// Writes whom we can forward to, and how.
    void fill_reach(Time now, Heartbeat& standing) const;
    static void post(Peer& peer, Channel channel, const Message& message);
    void send(Time now, Peer& peer, std::optional<BundleRun> run = {});
    /// Sends all that is due.
    void flush(Time now, Owner& owner);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    [[nodiscard]] Time next_deadline() const { return deadline_; }

    /// The link to a seat, or what it last measured.
    [[nodiscard]] PeerStatus describe(Time now, Seat seat) const;
    [[nodiscard]] const DropCounts& drops() const { return drops_; }

private:
    /// Where a datagram came from: an address, or a parcel that `helper` delivered.
    struct Origin {
        Address address;
        Peer* helper = nullptr;
        Seat seat{};
        Life life = 0;
    };

    void note_seen(const Peer& peer, const Address& address);
    void tell_whereabouts(Peer& peer) const;
    void take_sighting(const Peer& from, const Sighting& sighting);

    void dispatch(Time now, ByteView datagram, const Origin& origin, Owner& owner);
    void take_hello(Time now, ByteView datagram, const Origin& origin, Owner& owner);
    void take_reply(Time now, ByteView datagram, const Origin& origin, Owner& owner);
    void take_sealed(Time now, ByteView datagram, const Origin& origin, Owner& owner);
    void take_parcel(Time now, Peer& from, const Parcel& parcel, Owner& owner);
    Peer& add_peer(Time now, Link link, Seat seat, Life life, Owner& owner);
    [[nodiscard]] Peer* accept(Time now, ByteView datagram, Owner& owner);

    void ring(Time now, Call& call);
    void probe(Time now, Peer& peer);
    /// Through players alone, or also through one that needs the relay.
    enum class Detour : std::uint8_t { Players, Any };
    [[nodiscard]] Peer* helper_for(Time now, Seat seat, Detour detour) const;
    [[nodiscard]] ByteView write_payload(Time now, const Peer& peer, Payload payload);
    void send_parcel(Time now, Peer& helper, const Parcel& parcel);
    void emit(const Address& to, Bytes bytes);
    [[nodiscard]] static Time next_send(const Peer& peer);

    LocalPeer& local_;
    Listener listener_;
    PerSeat<std::optional<PublicKey>> keys_;
    AddressBook book_;
    std::map<PublicKey, std::vector<Address>> early_introductions_;
    bool tells_whereabouts_ = false;
    PerSeat<PeerStatus> last_known_;
    std::vector<std::unique_ptr<Peer>> peers_;
    std::vector<Call> calls_;
    std::vector<LinkId> with_mail_;
    Heartbeat standing_;
    std::deque<Datagram> outgoing_;
    Time deadline_ = kNever;
    DropCounts drops_;
    std::array<Bytes, 2> opened_; ///< A datagram, and the one in its parcel.
    Bytes payload_;
};

} // namespace cohort::net
