#include "net/mesh/peer_addresses.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kMostEarlyIntroductions = 64;
// A peer that has stopped acking is not sent more and more.
constexpr std::size_t kMostUnackedForUpdate = 16 << 10;

void post_update(Peer& to, const AddressUpdate& update) {
    if (!to.closed && to.seat != Seat::None && to.seat != update.seat &&
        to.link.queued_bytes(Channel::Control) < kMostUnackedForUpdate) {
        to.post(update);
    }
}

} // namespace

void PeerAddresses::roster_arrived() {
    for (const auto& [key, addresses] : std::exchange(early_introductions_, {})) {
        introduce(key, addresses);
    }
}

void PeerAddresses::introduce(const PublicKey& key, std::span<const Address> addresses) {
    addresses = addresses.first(std::min(addresses.size(), kMaxAddresses));
    const Seat seat = replica_.seat_of(key);
    if (seat == Seat::None && early_introductions_.size() < kMostEarlyIntroductions) {
        early_introductions_[key].assign(addresses.begin(), addresses.end());
    }
    if (LocalPeer& local = replica_.local; key == local.identity.key) {
        const bool news = !tells_own_ || !std::ranges::equal(addresses, local.addresses);
        local.addresses.assign(addresses.begin(), addresses.end());
        tells_own_ = seat != Seat::None;
        if (news) {
            std::ranges::for_each(peers_, [this](const auto& peer) { tell_own(*peer); });
        }
    } else if (seat != Seat::None) {
        replica_.addresses.add_all(seat, addresses);
    }
}

// The roster has what we knew in the lobby. A router may have mapped a port since.
void PeerAddresses::tell_own(Peer& peer) const {
    if (tells_own_) {
        for (const Address& address : replica_.local.addresses) {
            post_update(peer, {replica_.own_seat(), address});
        }
    }
}

void PeerAddresses::note_seen(const Peer& peer, const Address& address) {
    const bool news = !is_among(address, replica_.addresses[peer.seat]);
    replica_.addresses.add(peer.seat, address);
    if (news && peer.seat != Seat::None && !address.is_relayed() && !address.is_loopback()) {
        for (const auto& other : peers_) {
            post_update(*other, {peer.seat, address});
        }
    }
}

void PeerAddresses::take(const Peer& from, const AddressUpdate& update) {
    if (from.seat != Seat::None && !update.address.is_loopback()) {
        replica_.addresses.add(update.seat, update.address);
    }
}

} // namespace cohort::net
