// Where each player may be: from the roster, a server, our own ears and the other players'.

#include "net/mesh/peer_links.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kMostEarlyIntroductions = 64;
// A peer that has stopped acking is not sent more and more.
constexpr std::size_t kMostUnackedForUpdate = 16 << 10;

void post_update(Peer& to, const AddressUpdate& update) {
    if (!to.closed && to.seat != Seat::None && to.seat != update.seat &&
        to.link.queued_bytes(Channel::Control) < kMostUnackedForUpdate) {
        PeerLinks::post(to, Channel::Control, update);
    }
}

} // namespace

void PeerLinks::add_players(const std::vector<RosterSeat>& players) {
    for (const RosterSeat& player : players) {
        keys_[player.seat] = player.key;
        for (const Address& address : player.addresses) {
            add_address(player.seat, address);
        }
    }
    for (const auto& [key, addresses] : std::exchange(early_introductions_, {})) {
        introduce(key, addresses);
    }
}

void PeerLinks::introduce(const PublicKey& key, std::span<const Address> addresses) {
    addresses = addresses.first(std::min(addresses.size(), kMaxAddresses));
    const Seat seat = seat_of(key);
    if (seat == Seat::None && early_introductions_.size() < kMostEarlyIntroductions) {
        early_introductions_[key].assign(addresses.begin(), addresses.end());
    }
    if (key == local_.identity.key) {
        const bool news = !tells_own_addresses_ || !std::ranges::equal(addresses, local_.addresses);
        local_.addresses.assign(addresses.begin(), addresses.end());
        tells_own_addresses_ = seat != Seat::None;
        if (news) {
            std::ranges::for_each(peers_, [this](const auto& peer) { tell_own_addresses(*peer); });
        }
    } else if (seat != Seat::None) {
        for (const Address& address : addresses) {
            add_address(seat, address);
        }
    }
}

// The roster has what we knew in the lobby. A router may have mapped a port since.
void PeerLinks::tell_own_addresses(Peer& peer) const {
    const Seat own = seat_of(local_.identity.key);
    if (tells_own_addresses_ && own != Seat::None && !local_.addresses.empty()) {
        post_update(peer, {own, local_.addresses});
    }
}

void PeerLinks::note_seen(const Peer& peer, const Address& address) {
    const bool news = std::ranges::count(book_[peer.seat], address) == 0;
    add_address(peer.seat, address);
    if (news && peer.seat != Seat::None && !address.is_relayed() && !address.is_loopback()) {
        for (const auto& other : peers_) {
            post_update(*other, {peer.seat, {address}});
        }
    }
}

void PeerLinks::take_update(const Peer& from, const AddressUpdate& update) {
    if (from.seat == Seat::None) {
        return;
    }
    for (const Address& address : update.addresses) {
        if (!address.is_loopback()) {
            add_address(update.seat, address);
        }
    }
}

} // namespace cohort::net
