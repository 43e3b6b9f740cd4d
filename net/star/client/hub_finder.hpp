#pragma once

#include "net/session/address_book.hpp"
#include "net/session/inquiry.hpp"
#include "net/star/client/election_authenticator.hpp"

namespace cohort::net::star {

/// How a game addresses the hub that it runs itself. No datagram from outside comes from here.
inline constexpr Address kOwnHub{};

/// Finds a hub: where it was said to be, or in the game of any player who has taken over.
class HubFinder {
public:
    struct Found {
        Link link;
        Address address;
        StarHelloReply hello_reply;
    };

    /// A joiner that gets no answer asks `guide`, and every player it knows, where the hub is now.
    HubFinder(LocalPeer& local, const HubLocation& location, JoinTarget guide = {});

    void add_players(const Roster& roster);
    void add_address(Seat seat, const Address& address);
    /// Somebody there has claimed that seat. It is sent no hello, and is passed on to nobody, until
    /// it has answered a call with the seat's key.
    void add_unproven_address(Seat seat, const Address& address) { unproven_[seat] = address; }
    [[nodiscard]] const std::vector<Address>& addresses(Seat seat) const { return book_[seat]; }
    [[nodiscard]] const HubLocation& location() const { return location_; }
    void set_location(const HubLocation& location) { location_ = location; }

    /// Calls the players at `seats` and, unless it is a `Seek`, the hub's place. The same call
    /// again goes on with the same handshake.
    void call(Time now, const StarHello& call, SeatSet seats);
    void hang_up() { dial_.reset(); }
    [[nodiscard]] bool seeking() const { return dial_ && call_.intent == StarHello::Intent::Seek; }

    /// A hub that has answered with a key that may hold one. Use it only after `hang_up`.
    [[nodiscard]] std::optional<Found> receive(Time now, const Datagram& datagram);
    /// For a datagram that `is_election_message`: what another player has proven to be saying now,
    /// if anything.
    [[nodiscard]] std::optional<ElectionAuthenticator::Heard>
    take_call(Time now, const Datagram& datagram, std::deque<Datagram>& out, DropCounts& drops);
    [[nodiscard]] const std::optional<std::uint16_t>& other_version() const { return version_; }
    void flush(Time now, std::deque<Datagram>& out);
    [[nodiscard]] Time next_deadline() const { return dial_ ? dial_->next_deadline() : kNever; }

private:
    [[nodiscard]] bool may_hold_hub(const PublicKey& key, const Address& address,
                                    const StarHelloReply& hello_reply) const;
    [[nodiscard]] bool may_redirect(const MatchInfo& way) const;
    [[nodiscard]] Seat seat_of(const PublicKey& key) const;
    void call_players(Time now, std::deque<Datagram>& out);
    void ask_the_way(Time now, std::vector<Address> addresses, std::deque<Datagram>& out);

    LocalPeer& local_;
    HubLocation location_;
    JoinTarget guide_;
    std::vector<RosterSeat> players_; ///< A joiner knows none until it is welcomed.
    std::optional<ElectionAuthenticator> authenticator_; ///< A spectator has none.
    AddressBook book_;
    PerSeat<std::optional<Address>> unproven_;
    StarHello call_;
    SeatSet called_;
    std::optional<Dial> dial_;
    Time dialled_at_ = kLongAgo;
    std::optional<Inquiry> inquiry_;
    Time asked_at_ = kLongAgo;
    std::optional<std::uint16_t> version_;
};

} // namespace cohort::net::star
