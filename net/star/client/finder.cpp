#include "net/star/client/finder.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRelayHandicap = 250ms;
constexpr Duration kAskAgainAfter = 1s;
// A hub repeats its first answer to a hello, so a long call is made afresh now and then.
constexpr Duration kDialLasts = 4s;

} // namespace

Finder::Finder(LocalPeer& local, const HubPlace& place, JoinTarget guide)
    : local_{local}, place_{place}, guide_{std::move(guide)} {
    if (guide_.key) {
        keys_.push_back(*guide_.key);
    }
}

void Finder::add_players(const std::vector<RosterSeat>& players) {
    for (const RosterSeat& player : players) {
        keys_.push_back(player.key);
        for (const Address& address : player.addresses) {
            add_address(player.seat, address);
        }
    }
}

void Finder::add_address(Seat seat, const Address& address) {
    if (address != kOwnHub) {
        book_.add(seat, address);
    }
}

void Finder::call(Time now, const Call& call, SeatSet seats) {
    called_ = seats;
    if (!dial_ || call != call_ || now - dialled_at_ > kDialLasts) {
        dial_.emplace(Service::Star, local_.identity, local_.entropy, encode(call));
        call_ = call;
        dialled_at_ = now;
    }
}

bool Finder::may_hold_hub(const PublicKey& key, const Address& address) const {
    const bool at_a_server = place_.key_prefix == HubPlace{}.key_prefix;
    return (at_a_server ? address == place_.address
                        : HubPlace::of(place_.address, key) == place_) ||
           knows(key);
}

bool Finder::knows(const PublicKey& key) const {
    return std::ranges::find(keys_, key) != keys_.end();
}

std::optional<Finder::Found> Finder::receive(Time now, const Datagram& datagram) {
    if (inquiry_) {
        inquiry_->receive(now, datagram);
        if (const auto& way = inquiry_->answer(); way && way->hub && knows(way->key)) {
            place_ = *way->hub;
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
    const auto plate = reply ? decode<Doorplate>(reply->answer) : std::nullopt;
    if (!plate || !may_hold_hub(reply->link.remote_key(), datagram.address)) {
        return std::nullopt;
    }
    return Found{std::move(reply->link), datagram.address, *plate};
}

void Finder::flush(Time now, std::deque<Datagram>& out) {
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
        addresses.push_back(place_.address);
    }
    addresses = book_.gather(called_, std::move(addresses));
    // The link stays on the way that answers first, so a direct one gets a head start.
    const bool relays_too = now - dialled_at_ >= kRelayHandicap;
    for (const Address& address : addresses) {
        if (!address.is_relayed() || relays_too || address == place_.address) {
            out.push_back({address, dial_->hello()});
        }
    }
    if (call_.purpose == Call::Purpose::Rejoin || call_.purpose == Call::Purpose::Spectate) {
        ask_the_way(now, std::move(addresses), out);
    }
}

void Finder::ask_the_way(Time now, std::vector<Address> addresses, std::deque<Datagram>& out) {
    if (now - dialled_at_ < kAskAgainAfter) {
        return;
    }
    if (now - asked_at_ >= kAskAgainAfter) {
        asked_at_ = now;
        inquiry_.emplace(local_.identity, local_.entropy.fork(), std::move(addresses));
    }
    while (auto question = inquiry_ ? inquiry_->poll_datagram(now) : std::nullopt) {
        out.push_back(std::move(*question));
    }
}

} // namespace cohort::net::star
