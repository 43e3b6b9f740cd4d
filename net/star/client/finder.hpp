#pragma once

#include "net/lockstep/address_book.hpp"
#include "net/lockstep/inquiry.hpp"
#include "net/star/messages.hpp"

namespace cohort::net::star {

/// How a game addresses the hub that it runs itself. No datagram from outside comes from here.
inline constexpr Address kOwnHub{};

/// Finds a hub: where it was said to be, or in the game of any player who has taken over.
class Finder {
public:
    struct Found {
        Link link;
        Address address;
        Doorplate plate;
    };

    /// A joiner that gets no answer asks `guide`, and every player it knows, where the hub is now.
    Finder(LocalPeer& local, const HubPlace& place, JoinTarget guide = {});

    void add_players(const std::vector<RosterSeat>& players);
    void add_address(Seat seat, const Address& address);
    [[nodiscard]] const std::vector<Address>& addresses(Seat seat) const { return book_[seat]; }
    [[nodiscard]] const HubPlace& place() const { return place_; }
    void set_place(const HubPlace& place) { place_ = place; }

    /// Calls the players at `seats` and, unless it is a `Seek`, the hub's place. The same call
    /// again goes on with the same handshake.
    void call(Time now, const Call& call, SeatSet seats);
    void hang_up() { dial_.reset(); }
    [[nodiscard]] bool seeking() const { return dial_ && call_.purpose == Call::Purpose::Seek; }

    /// A hub that has answered with a key that may hold one. Use it only after `hang_up`.
    [[nodiscard]] std::optional<Found> receive(Time now, const Datagram& datagram);
    [[nodiscard]] const std::optional<std::uint16_t>& other_version() const { return version_; }
    void flush(Time now, std::deque<Datagram>& out);
    [[nodiscard]] Time next_deadline() const { return dial_ ? dial_->next_deadline() : kNever; }

private:
    [[nodiscard]] bool may_hold_hub(const PublicKey& key, const Address& address) const;
    [[nodiscard]] bool knows(const PublicKey& key) const;
    void ask_the_way(Time now, std::vector<Address> addresses, std::deque<Datagram>& out);

    LocalPeer& local_;
    HubPlace place_;
    JoinTarget guide_;
    std::vector<PublicKey> keys_;
    AddressBook book_;
    Call call_;
    SeatSet called_;
    std::optional<Dial> dial_;
    Time dialled_at_ = kLongAgo;
    std::optional<Inquiry> inquiry_;
    Time asked_at_ = kLongAgo;
    std::optional<std::uint16_t> version_;
};

} // namespace cohort::net::star
