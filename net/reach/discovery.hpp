#pragma once

// Two processes cannot share a port, so nobody can listen for announcements. A seeker broadcasts a
// query to a few ports instead, and each game answers from its own.

#include "net/server/rooms.hpp"
#include "net/wire/address_scope.hpp"
#include "net/wire/datagram.hpp"

#include <deque>

namespace cohort::net {

/// Some ports in a row.
struct PortRange {
    std::uint16_t first = 0;
    std::uint16_t count = 0;

    [[nodiscard]] constexpr bool contains(std::uint16_t port) const {
        return port >= first && port - first < count;
    }
};

/// A query goes to the ports that hosts take first. A game on any other listens on a spare too.
inline constexpr PortRange kUsualPorts{kDefaultPort, 8};
inline constexpr PortRange kSparePorts{28760, 16};

/// What a host, or any player of a running match, tells its LAN. Nothing in it is proven.
struct LanAdvert {
    KeyPin pin{};      ///< Of whoever answers.
    MatchId match = 0; ///< Zero in a lobby.
    std::optional<Venue> venue;
    server::Listing listing;

    bool operator==(const LanAdvert&) const = default;

    void fields(auto& wire) { wire(pin, fixed(match), venue, listing); }
};

/// The answer, if this is a query from a private address or one of `subnets`. It is never longer.
[[nodiscard]] std::optional<Datagram> answer_query(const Datagram& query, const LanAdvert& advert,
                                                   std::span<const Subnet> subnets);

/// A datagram that nobody reads. Sending it makes our router admit what comes from there.
[[nodiscard]] Datagram punch(const Address& to);

/// Keeps a list of the games on the LAN. It does no I/O and reads no clock.
class LanSeeker {
public:
    static constexpr std::size_t kMostGames = 64;

    struct Game {
        Address address;
        LanAdvert advert; ///< Its texts are tidy.
        Time heard;
    };

    /// Only answers that repeat `nonce` count.
    explicit LanSeeker(std::uint64_t nonce) : nonce_{nonce} {}

    void receive(Time now, const Datagram& datagram);
    /// Asks this machine and every subnet when it is time, and forgets games that have gone silent.
    void update(Time now, std::span<const Subnet> subnets);
    [[nodiscard]] std::optional<Datagram> poll_datagram();

    /// In the order in which they were found, each once however many ways it answers.
    [[nodiscard]] const std::vector<Game>& games() const { return games_; }

private:
    std::uint64_t nonce_;
    Time next_query_ = kLongAgo;
    int queries_ = 0;
    std::vector<Game> games_;
    std::deque<Address> unasked_;
};

} // namespace cohort::net
