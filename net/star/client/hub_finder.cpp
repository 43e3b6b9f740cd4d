#include "net/star/client/hub_finder.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRelayHandicap = 250ms;
constexpr Duration kAskAgainAfter = 1s;
// A hub repeats its first answer to a hello, so a long call is made afresh now and then.
constexpr Duration kDialLasts = 4s;

} // namespace

HubFinder::HubFinder(LocalPeer& local, const HubLocation& location, JoinTarget guide)
    : local_{local}, location_{location}, guide_{std::move(guide)} {}

void HubFinder::add_players(const Roster& roster) {
    players_ = roster.players;
    if (!guide_.spectate && seat_of(local_.identity.key) != Seat::None) {
        authenticator_.emplace(local_.identity, local_.entropy, roster);
    }
    for (const RosterSeat& player : players_) {
        for (const Address& address : player.addresses) {
            add_address(player.seat, address);
        }
    }
}

void HubFinder::add_address(Seat seat, const Address& address) {
    if (address != kOwnHub) {
        book_.add(seat, address);
    }
}

void HubFinder::call(Time now, const StarHello& call, SeatSet seats) {
    called_ = seats;
    if (!dial_ || call != call_ || now - dialled_at_ > kDialLasts) {
        dial_.emplace(Service::Star, local_.identity, local_.entropy, encode(call));
        call_ = call;
        dialled_at_ = now;
    }
}

Seat HubFinder::seat_of(const PublicKey& key) const {
    const auto player = std::ranges::find(players_, key, &RosterSeat::key);
    return player != players_.end() ? player->seat : Seat::None;
}

/// A server holds only a match's first hub, and a player only one that bears its own seat.
bool HubFinder::may_hold_hub(const PublicKey& key, const Address& address,
                             const StarHelloReply& hello_reply) const {
    const HubTerm term = hello_reply.history.term();
    const bool at_a_server = location_.key_prefix == HubLocation{}.key_prefix;
    const bool guide = players_.empty() && guide_.key == key;
    if (hello_reply.host == Seat::None) {
        return term == HubTerm{} && (guide || (at_a_server && address == location_.address));
    }
    if (players_.empty()) {
        return guide || (!at_a_server && HubLocation::of(location_.address, key) == location_);
    }
    return seat_of(key) == hello_reply.host && (term == HubTerm{} || term.seat == hello_reply.host);
}

bool HubFinder::may_redirect(const MatchInfo& way) const {
    return players_.empty() ? guide_.key == way.key
                            : seat_of(way.key) != Seat::None && way.match == call_.match;
}

std::optional<ElectionAuthenticator::Heard> HubFinder::take_call(Time now, const Datagram& datagram,
                                                                 std::deque<Datagram>& out,
                                                                 DropCounts& drops) {
    if (!authenticator_) {
        return std::nullopt;
    }
    auto [signer, heard, answer] =
        authenticator_->receive(now, datagram, call_, dial_ ? called_ : SeatSet{}, drops);
    if (answer) {
        out.push_back(std::move(*answer));
    }
    if (heard && heard->address_proven) {
        add_address(signer, datagram.address);
    } else if (signer != Seat::None) {
        add_unproven_address(signer, datagram.address);
    }
    return heard;
}

std::optional<HubFinder::Found> HubFinder::receive(Time now, const Datagram& datagram) {
    if (inquiry_) {
        inquiry_->receive(now, datagram);
        if (const auto& way = inquiry_->answer(); way && way->hub && may_redirect(*way)) {
            location_ = *way->hub;
            inquiry_.reset();
        }
    }
    if (!dial_) {
        return std::nullopt;
    }
    if (const auto version = dial_->other_version(datagram.bytes)) {
        version_ = version;
    }
    auto reply = dial_->take_reply(now, datagram.bytes);
    const auto hello_reply = reply ? decode<StarHelloReply>(reply->answer) : std::nullopt;
    if (!hello_reply || !may_hold_hub(reply->link.remote_key(), datagram.address, *hello_reply)) {
        return std::nullopt;
    }
    return Found{std::move(reply->link), datagram.address, *hello_reply};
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
        addresses = guide_.addresses;
        addresses.push_back(location_.address);
    }
    addresses = book_.gather(called_, std::move(addresses));
    // The link stays on the way that answers first, so a direct one gets a head start.
    const bool relays_too = now - dialled_at_ >= kRelayHandicap;
    for (const Address& address : addresses) {
        if (!address.is_relayed() || relays_too || address == location_.address) {
            out.push_back({address, dial_->hello()});
        }
    }
    call_players(now, out);
    if (call_.intent == StarHello::Intent::Rejoin || call_.intent == StarHello::Intent::Spectate) {
        ask_the_way(now, std::move(addresses), out);
    }
}

// A hello is for a hub alone. Nothing in it is proven, so another player heeds only these.
void HubFinder::call_players(Time now, std::deque<Datagram>& out) {
    for (const Seat seat : authenticator_ ? called_ : SeatSet{}) {
        std::vector<Address> unproven;
        if (unproven_[seat]) {
            unproven.push_back(*unproven_[seat]);
        }
        for (const Address& address : book_.gather({seat}, std::move(unproven))) {
            if (auto datagram = authenticator_->call(now, seat, address, call_)) {
                out.push_back(std::move(*datagram));
            }
        }
    }
}

void HubFinder::ask_the_way(Time now, std::vector<Address> addresses, std::deque<Datagram>& out) {
    if (now - dialled_at_ < kAskAgainAfter) {
        return;
    }
    if (now - asked_at_ >= kAskAgainAfter) {
        asked_at_ = now;
        inquiry_.emplace(local_.identity, local_.entropy.fork(), std::move(addresses), guide_.pass);
    }
    while (auto question = inquiry_ ? inquiry_->poll_datagram(now) : std::nullopt) {
        out.push_back(std::move(*question));
    }
}

} // namespace cohort::net::star
