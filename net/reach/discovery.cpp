#include "net/reach/discovery.hpp"

#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

constexpr std::uint8_t kQuery = first_byte(Service::Discovery, 0);
constexpr std::uint8_t kAnswer = first_byte(Service::Discovery, 1);
constexpr std::uint8_t kPunch = first_byte(Service::Discovery, 2);

// Padded to the longest answer, so that a forged source gains nothing.
constexpr std::size_t kQueryBytes = 160;
// Wi-Fi loses broadcasts often, and never sends one again.
constexpr int kEagerQueries = 4;
constexpr Duration kEagerQueryInterval = 250ms;
constexpr Duration kQueryInterval = 800ms;
constexpr Duration kGameForgottenAfter = 3s;

struct DiscoveryHead {
    std::uint8_t first = 0;
    std::uint64_t nonce = 0;

    void fields(auto& wire) { wire(fixed(first), fixed(nonce)); }
};

bool same_game(const LanAdvert& one, const LanAdvert& other) {
    return one.pin == other.pin || (one.match != 0 && one.match == other.match);
}

} // namespace

std::optional<Datagram> answer_query(const Datagram& query, const LanAdvert& advert,
                                     std::span<const Subnet> subnets) {
    DiscoveryHead head;
    Reader{query.bytes}.value(head);
    const bool nearby =
        !is_public(query.address) || std::ranges::any_of(subnets, [&](const Subnet& subnet) {
            return subnet.contains(query.address.ip);
        });
    if (head.first != kQuery || query.bytes.size() < kQueryBytes || query.address.is_relayed() ||
        !nearby) {
        return std::nullopt;
    }
    Bytes bytes = encode(DiscoveryHead{kAnswer, head.nonce});
    Writer{bytes}.write(advert);
    assert(bytes.size() <= kQueryBytes);
    return Datagram{query.address, std::move(bytes)};
}

Datagram punch(const Address& to) {
    return {to, {kPunch}};
}

void LanSeeker::receive(Time now, const Datagram& datagram) {
    Reader reader{datagram.bytes};
    DiscoveryHead head;
    LanAdvert advert;
    reader.value(head);
    reader.require(head.first == kAnswer && head.nonce == nonce_);
    // What a later version adds at the end is passed over, so that its games are still listed.
    reader.value(advert);
    if (!reader.ok() || datagram.address.is_relayed()) {
        return;
    }
    tidy(advert.listing);
    const auto known = std::ranges::find_if(
        games_, [&](const Game& game) { return same_game(game.advert, advert); });
    if (known == games_.end()) {
        if (games_.size() < kMostGames) {
            games_.push_back({datagram.address, std::move(advert), now});
        }
    } else if (known->address == datagram.address || known->address.is_loopback() ||
               now - known->heard > 2 * kQueryInterval) {
        *known = {datagram.address, std::move(advert), now};
    }
}

void LanSeeker::update(Time now, std::span<const Subnet> subnets) {
    std::erase_if(games_, [&](const Game& game) { return now - game.heard > kGameForgottenAfter; });
    if (now < next_query_) {
        return;
    }
    queries_ = std::min(queries_ + 1, kEagerQueries);
    next_query_ = now + (queries_ < kEagerQueries ? kEagerQueryInterval : kQueryInterval);
    // 255.255.255.255 would leave by one interface only, and by none without a default route.
    std::vector<std::uint32_t> everyone;
    for (const Subnet& subnet : subnets) {
        if (subnet.broadcast() && !is_among(*subnet.broadcast(), everyone)) {
            everyone.push_back(*subnet.broadcast());
        }
    }
    everyone.push_back(Address::loopback(0).ip);
    unasked_.clear();
    for (const PortRange& ports : {kUsualPorts, kSparePorts}) {
        for (std::uint16_t port = ports.first; ports.contains(port); ++port) {
            for (const std::uint32_t ip : everyone) {
                unasked_.push_back({ip, port});
            }
        }
    }
}

std::optional<Datagram> LanSeeker::poll_datagram() {
    if (unasked_.empty()) {
        return std::nullopt;
    }
    Datagram query{unasked_.front(), encode(DiscoveryHead{kQuery, nonce_})};
    query.bytes.resize(kQueryBytes);
    unasked_.pop_front();
    return query;
}

} // namespace cohort::net
