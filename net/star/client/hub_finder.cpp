#include "net/star/client/hub_finder.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kRelayHandicap = 250ms;
constexpr Duration kAskAgainAfter = 1s;
// A hub repeats its first answer to a hello, so a long dial is begun afresh now and then.
constexpr Duration kDialLasts = 4s;

} // namespace

void HubFinder::roster_arrived() {
    LocalPeer& local = replica_.local;
    if (!replica_.target.spectate && replica_.own_seat() != Seat::None) {
        authenticator_.emplace(local.identity, local.entropy, *replica_.roster);
    }
}

void HubFinder::dial(Time now, const StarHello& hello, SeatSet seats) {
    dialled_ = seats;
    if (!dial_ || hello != hello_ || now - dialled_at_ > kDialLasts) {
        dial_.emplace(Service::Star, replica_.local.identity, replica_.local.entropy,
                      encode(hello));
        hello_ = hello;
        dialled_at_ = now;
    }
}

/// A server holds only a match's first hub, and a player only one that bears its own seat.
bool HubFinder::may_hold_hub(const PublicKey& key, const Address& address,
                             const StarHelloReply& answer) const {
    const HubTerm term = answer.history.term();
    const bool at_a_server = location_.key_prefix == HubLocation{}.key_prefix;
    const bool targeted = !replica_.roster && replica_.target.key == key;
    if (answer.host == Seat::None) {
        return term == HubTerm{} && (targeted || (at_a_server && address == location_.address));
    }
    if (!replica_.roster) {
        return targeted || (!at_a_server && HubLocation::of(location_.address, key) == location_);
    }
    return replica_.seat_of(key) == answer.host && (term == HubTerm{} || term.seat == answer.host);
}

/// Once a joiner has the roster, only a player of this match may say where the hub has gone.
bool HubFinder::may_redirect(const MatchInfo& info) const {
    return !replica_.roster
               ? replica_.target.key == info.key
               : replica_.seat_of(info.key) != Seat::None && info.match == hello_.match;
}

std::optional<ElectionAuthenticator::Heard>
HubFinder::take_election_message(Time now, const Datagram& datagram) {
    if (!authenticator_) {
        return std::nullopt;
    }
    auto [signer, heard, answer] = authenticator_->receive(
        now, datagram, hello_, dial_ ? dialled_ : SeatSet{}, replica_.drops);
    if (answer) {
        replica_.outgoing.push_back(std::move(*answer));
    }
    if (heard && heard->address_proven) {
        replica_.addresses.add(signer, datagram.address);
    } else if (signer != Seat::None) {
        add_unproven_address(signer, datagram.address);
    }
    return heard;
}

std::optional<HubFinder::Found> HubFinder::receive(Time now, const Datagram& datagram) {
    if (inquiry_) {
        inquiry_->receive(now, datagram);
        if (const auto& info = inquiry_->answer(); info && info->hub && may_redirect(*info)) {
            location_ = *info->hub;
            inquiry_.reset();
        } else {
            inquiry_->forget_answer();
        }
    }
    if (!dial_) {
        return std::nullopt;
    }
    if (const auto version = dial_->other_version(datagram.bytes)) {
        version_ = version;
    }
    auto reply = dial_->take_reply(now, datagram.bytes);
    const auto answer = reply ? decode<StarHelloReply>(reply->answer) : std::nullopt;
    if (!answer || !may_hold_hub(reply->link.remote_key(), datagram.address, *answer)) {
        return std::nullopt;
    }
    return Found{std::move(reply->link), datagram.address, *answer};
}

void HubFinder::flush(Time now, std::deque<Datagram>& out) {
    if (!dial_) {
        inquiry_.reset();
        return;
    }
    if (!dial_->take_turn(now)) {
        return;
    }
    std::vector<Address> addresses;
    if (!seeking()) {
        addresses = replica_.target.addresses;
        addresses.push_back(location_.address);
    }
    addresses = replica_.addresses.gather(dialled_, std::move(addresses));
    // The link stays on the way that answers first, so a direct one gets a head start.
    const bool relays_too = now - dialled_at_ >= kRelayHandicap;
    for (const Address& address : addresses) {
        if (!address.is_relayed() || relays_too || address == location_.address) {
            out.push_back({address, dial_->hello()});
        }
    }
    tell_players(now, out);
    if (hello_.purpose == Purpose::Rejoin || hello_.purpose == Purpose::Spectate) {
        ask_for_hub(now, std::move(addresses), out);
    }
}

// A hello is for a hub alone. Nothing in it is proven, so another player heeds only these.
void HubFinder::tell_players(Time now, std::deque<Datagram>& out) {
    for (const Seat seat : authenticator_ ? dialled_ : SeatSet{}) {
        std::vector<Address> unproven;
        if (unproven_[seat]) {
            unproven.push_back(*unproven_[seat]);
        }
        for (const Address& address : replica_.addresses.gather({seat}, std::move(unproven))) {
            if (auto datagram = authenticator_->offer(now, seat, address, hello_)) {
                out.push_back(std::move(*datagram));
            }
        }
    }
}

void HubFinder::ask_for_hub(Time now, std::vector<Address> addresses, std::deque<Datagram>& out) {
    if (now - dialled_at_ < kAskAgainAfter) {
        return;
    }
    if (now - asked_at_ >= kAskAgainAfter) {
        asked_at_ = now;
        inquiry_.emplace(replica_.local.identity, replica_.local.entropy.fork(),
                         std::move(addresses), replica_.target.pass);
    }
    while (auto question = inquiry_ ? inquiry_->poll_datagram(now) : std::nullopt) {
        out.push_back(std::move(*question));
    }
}

} // namespace cohort::net::star
