#pragma once

#include "net/link/link.hpp"
#include "net/mesh/messages.hpp"
#include "net/session/status.hpp"

#include <memory>

namespace cohort::net {

/// One path to a peer without another's help: directly, or by a relay. Each direction is
/// judged apart, since a link can fail in just one.
class PeerPath {
public:
    /// A new datagram came this way.
    void heard(Time now, const Address& from);
    /// The peer says whether ours do.
    void told(Time now, bool arriving) { confirmed_ = arriving ? now : kLongAgo; }

    [[nodiscard]] bool hears(Time now) const { return now - heard_ < kFresh; }
    [[nodiscard]] bool works(Time now) const { return address_ && now - confirmed_ < kFresh; }
    [[nodiscard]] const std::optional<Address>& address() const { return address_; }
    /// Where to send, if nothing has come this way yet.
    void suggest(const Address& address) { address_ = address_.value_or(address); }

private:
    static constexpr Duration kFresh = 800ms;
    /// An address is given up sooner than a route, if the peer is heard from another one.
    static constexpr Duration kMoved = 350ms;

    std::optional<Address> address_;
    Time address_heard_ = kLongAgo;
    Time heard_ = kLongAgo;
    Time confirmed_ = kLongAgo;
};

inline void PeerPath::heard(Time now, const Address& from) {
    heard_ = now;
    // A peer may be heard from two addresses at once, so the one in use is kept while it speaks.
    if (address_ == from || now - address_heard_ > kMoved) {
        address_ = from;
        address_heard_ = now;
    }
}

/// Another process that we have a link to.
struct Peer {
    Link link;
    Seat seat{}; ///< None for a spectator.
    Incarnation incarnation = 0;
    Time linked_at;
    bool closed = false;

    PeerPath direct;
    PeerPath relay;
    Route route{}; ///< The last that worked.
    Seat through{};
    Time next_probe = kLongAgo;

    Heartbeat heartbeat;
    Sequence our_heartbeat_from = kFirstSequence;
    Time send_at = kLongAgo;
    RateLimit chat_ration = kChatRation;

    std::string name;                  ///< A spectator's, once it has been let in.
    std::vector<Spectator> spectators; ///< Those that it has last listed.
    std::optional<std::vector<Spectator>> told_spectators;

    TurnNumber needs = 0; ///< The first turn for which it lacks our bundle.
    int copies_left = 0;
    Term told_term = 0;
    bool told_farewell = false; ///< Our goodbye, or its dismissal, is on its way.

    void post(const MeshMessage& message, Channel channel = Channel::Control) {
        link.send(channel, encode(message));
    }
    [[nodiscard]] PeerPath& path_of(const Address& address) {
        return address.is_relayed() ? relay : direct;
    }
    [[nodiscard]] bool within_reach(Time now) const {
        return direct.works(now) || relay.works(now);
    }
};

/// May hold closed ones, until the next `PeerLinks::flush`.
using Peers = std::vector<std::unique_ptr<Peer>>;

} // namespace cohort::net
