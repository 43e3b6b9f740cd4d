#pragma once

#include "net/session/inquiry.hpp"
#include "net/session/replica/replica.hpp"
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
        StarHelloReply answer;
    };

    /// A joiner that gets no answer asks its target, and every player it knows, where the hub is.
    HubFinder(Replica& replica, const HubLocation& location)
        : replica_{replica}, location_{location} {}

    void roster_arrived();
    /// Somebody there has claimed that seat. It is sent no hello, and is passed on to nobody, until
    /// it has answered an election message with the seat's key.
    void add_unproven_address(Seat seat, const Address& address) { unproven_[seat] = address; }
    [[nodiscard]] const HubLocation& location() const { return location_; }
    void set_location(const HubLocation& location) { location_ = location; }

    /// Dials the players at `seats` and, unless it only asks, the hub's location. The same hello
    /// again goes on with the same handshake.
    void dial(Time now, const StarHello& hello, SeatSet seats);
    void stop_dialling() { dial_.reset(); }
    [[nodiscard]] bool seeking() const { return dial_ && hello_.purpose == Purpose::Ask; }

    /// A hub that has answered with a key that may hold one. Use it only after `stop_dialling`.
    [[nodiscard]] std::optional<Found> receive(Time now, const Datagram& datagram);
    /// For a datagram that `is_election_message`: what another player has proven to be saying now,
    /// if anything.
    [[nodiscard]] std::optional<ElectionAuthenticator::Heard>
    take_election_message(Time now, const Datagram& datagram);
    [[nodiscard]] const std::optional<std::uint16_t>& other_version() const { return version_; }
    void flush(Time now, std::deque<Datagram>& out);
    [[nodiscard]] Time next_deadline() const { return dial_ ? dial_->next_deadline() : kNever; }

private:
    [[nodiscard]] bool may_hold_hub(const PublicKey& key, const Address& address,
                                    const StarHelloReply& answer) const;
    [[nodiscard]] bool may_redirect(const MatchInfo& info) const;
    void tell_players(Time now, std::deque<Datagram>& out);
    void ask_for_hub(Time now, std::vector<Address> addresses, std::deque<Datagram>& out);

    Replica& replica_;
    HubLocation location_;
    std::optional<ElectionAuthenticator> authenticator_; ///< A spectator has none.
    PerSeat<std::optional<Address>> unproven_;
    StarHello hello_;
    SeatSet dialled_;
    std::optional<Dial> dial_;
    Time dialled_at_ = kLongAgo;
    std::optional<Inquiry> inquiry_;
    Time asked_at_ = kLongAgo;
    std::optional<std::uint16_t> version_;
};

} // namespace cohort::net::star
