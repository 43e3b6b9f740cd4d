#pragma once

// Players who look for a hub tell each other so in election messages, which need no link.
//
//     Offer      ->   what the sender wants, its timestamp, and an echo of the last that it heard
//     Challenge  <-   only if that echo was old or missing, or the sender's address is new
//     Response   ->   the offer again, with an echo of the challenge
//
// Each ends in a MAC, whose key hashes the match, the sender's and the receiver's identities in
// that order, and the X25519 secret of the two. It counts only if it echoes a timestamp that the
// receiver gave out moments ago, and comes after the last one that counted.

#include "net/link/link_stats.hpp"
#include "net/star/messages.hpp"
#include "net/wire/datagram.hpp"

namespace cohort::net::star {

/// Makes and checks one player's election messages to the others in its match.
class ElectionAuthenticator {
public:
    /// What a genuine datagram has brought. A replayed one brings nothing.
    struct Heard {
        Seat seat{};
        std::optional<StarHello> hello;
        /// The player has received what was sent to the datagram's source, and so is there.
        bool address_proven = false;
    };

    struct Received {
        Seat signer{}; ///< Who once made it, if it is genuine.
        std::optional<Heard> heard;
        std::optional<Datagram> answer;
    };

    /// `identity` must have a seat in the roster.
    ElectionAuthenticator(const Identity& identity, Entropy& entropy, const Roster& roster);

    [[nodiscard]] static bool is_election_message(ByteView datagram);

    /// Nothing if no other player has that seat.
    [[nodiscard]] std::optional<Datagram> offer(Time now, Seat seat, const Address& address,
                                                const StarHello& hello);
    /// An answer carries `own`, what this player is saying, if it goes to one of `addressed`.
    [[nodiscard]] Received receive(Time now, const Datagram& datagram, const StarHello& own,
                                   SeatSet addressed, DropCounts& drops);

private:
    enum class Step : std::uint8_t { Offer, Challenge, Response };

    /// When and where a datagram was sent, in its sender's terms.
    struct Stamp {
        /// Microseconds from a random start, so another process's is not taken for this one's.
        std::uint64_t time = 0;
        std::uint64_t to = 0; ///< A keyed hash of the address, which tells a reader nothing.

        void fields(auto& wire) { wire(fixed(time), fixed(to)); }
    };

    struct Keys {
        Key sending{};
        Key receiving{};
    };

    struct Player {
        PublicKey key{};
        std::optional<Keys> keys; ///< Derived when first needed.
        Stamp to_echo;
        /// The echo and the timestamp of the last datagram that counted. The echo comes first,
        /// since it orders those of a player's old process and of its new one too.
        std::pair<std::uint64_t, std::uint64_t> newest;
        std::optional<Address> proven;
    };

    struct Signed;

    /// Null without such a player, or if its key is one that anybody could use.
    [[nodiscard]] const Keys* keys_for(Seat seat);
    [[nodiscard]] std::uint64_t clock(Time now) const;
    [[nodiscard]] bool issued_within(Time now, const Stamp& echo, Duration age) const;
    [[nodiscard]] Datagram seal(Time now, const Keys& keys, const Address& to, Signed message);

    Identity identity_;
    MatchId match_;
    Seat seat_{};
    Key address_key_;
    std::uint64_t clock_start_;
    std::uint64_t last_stamped_ = 0;
    PerSeat<std::optional<Player>> players_;
};

} // namespace cohort::net::star
