#include "game/online/nat/nat_traversal.hpp"

#include <algorithm>

#include "game/base/system/real_time.hpp"
#include "net/reach/discovery.hpp"
#include "net/socket/lookup.hpp"

namespace cohort::game {
namespace {

constexpr net::Duration kInterfaceCheckInterval = std::chrono::seconds{2};
// One is enough unless it is lost on the way to our own router.
constexpr int kPunches = 3;
constexpr net::Duration kPunchInterval = std::chrono::milliseconds{300};
constexpr net::Duration kFarewellTime = std::chrono::seconds{1};

} // namespace

NatTraversal::NatTraversal(net::UdpSocket& socket, const net::Identity& identity, bool upnp)
    : socket_{socket}, identity_{identity}, upnp_{upnp} {
    review_own_addresses(real_time());
}

NatTraversal::~NatTraversal() {
    drop_server();
}

void NatTraversal::map_port() {
    if (upnp_ && !mapping_ && socket_.reach() == net::Reach::Anywhere &&
        !net::is_public(interfaces_.front())) {
        mapping_ = std::make_unique<net::PortMapping>(socket_.port());
        mapped_.emplace();
    }
}

bool NatTraversal::on_lan(const net::Address& address) const {
    const auto holds = [&](const net::Subnet& subnet) { return subnet.contains(address.ip); };
    return !address.is_relayed() && (address.is_loopback() || std::ranges::any_of(subnets_, holds));
}

net::lobby::CallerOrigin NatTraversal::locate(const net::Address& address) const {
    if (!address.is_relayed()) {
        // A provider puts strangers side by side, on public addresses or on its own.
        const net::Scope scope = net::scope_of(address.ip);
        return {address.ip,
                on_lan(address) && scope != net::Scope::Public && scope != net::Scope::Provider};
    }
    net::lobby::CallerOrigin origin{std::uint64_t{1} << 32};
    if (client_) {
        const auto& members = client_->members();
        const auto member = std::ranges::find(members, address, &net::server::RoomMember::relayed);
        origin.id |= member != members.end() ? member->origin : 0;
    }
    return origin;
}

void NatTraversal::use_server(const HostAndPort& server) {
    if (server_name_ != server.text()) {
        drop_server();
        server_name_ = server.text();
        lookup_ = net::look_up(server.host, server.port, socket_.reach());
    }
}

void NatTraversal::use_server(const net::Address& server) {
    const bool within_reach = socket_.reach() == net::Reach::Anywhere || server.is_loopback();
    if (client_ && client_->server() == server) {
        return;
    }
    drop_server();
    if (within_reach) {
        server_name_ = net::to_string(server);
        connect(server);
    }
}

void NatTraversal::drop_server() {
    if (client_) {
        client_->leave(real_time());
        while (const auto goodbye = client_->poll_datagram()) {
            socket_.send(*goodbye);
        }
        ++revision_;
    }
    client_.reset();
    lookup_ = {};
    server_name_.clear();
}

void NatTraversal::connect(const net::Address& server) {
    client_ =
        std::make_unique<net::server::ServerClient>(server, identity_, net::Entropy::from_system());
    client_revision_ = client_->revision();
    client_->set_addresses(own_addresses());
    client_->vouch_for(fellows_);
    client_->browse(browsing_);
    tell_server();
}

void NatTraversal::tell_server() {
    if (!client_ || !room_) {
        return;
    }
    if (claim_ == Claim::Keep) {
        client_->come_back(*room_);
    } else {
        client_->enter(*room_);
    }
    if (listing_) {
        client_->set_listing(listing_);
    }
}

void NatTraversal::enter(const net::KeyPin& room, Claim claim) {
    if (room_ != room || claim_ != claim) {
        room_ = room;
        claim_ = claim;
        tell_server();
    }
}

void NatTraversal::set_listing(std::optional<net::server::Listing> listing) {
    if (listing != listing_) {
        listing_ = std::move(listing);
        if (client_) {
            client_->set_listing(listing_);
        }
    }
}

void NatTraversal::vouch_for(std::vector<net::PublicKey> keys) {
    fellows_ = std::move(keys);
    if (client_) {
        client_->vouch_for(fellows_);
    }
}

void NatTraversal::browse(bool on) {
    browsing_ = on;
    if (client_) {
        client_->browse(on);
    }
}

void NatTraversal::kick(net::Time now, const net::PublicKey& key) {
    kicks_due_.emplace(now + kFarewellTime, key);
}

std::optional<net::Datagram> NatTraversal::receive(net::Time now, net::Datagram datagram) {
    return client_ ? client_->receive(now, std::move(datagram)) : std::move(datagram);
}

void NatTraversal::send(net::Datagram datagram) {
    const auto routed = client_ ? client_->route(std::move(datagram)) : std::move(datagram);
    if (routed) {
        socket_.send(*routed);
    }
}

void NatTraversal::update(net::Time now) {
    if (lookup_.valid() && lookup_.wait_for(net::Duration{}) == std::future_status::ready) {
        if (const auto server = lookup_.get()) {
            connect(*server);
        }
    }
    review_own_addresses(now);
    if (!client_) {
        return;
    }
    while (!kicks_due_.empty() && kicks_due_.begin()->first <= now) {
        client_->kick(kicks_due_.extract(kicks_due_.begin()).mapped());
    }
    client_->update(now);
    if (std::exchange(client_revision_, client_->revision()) != client_->revision()) {
        ++revision_;
        review_room(now);
    }
    for (auto& [address, punching] : punching_) {
        if (punching.left > 0 && now >= punching.next) {
            punching = {now + kPunchInterval, punching.left - 1};
            punches_.push_back(net::punch(address));
        }
    }
}

void NatTraversal::review_own_addresses(net::Time now) {
    const bool mapping_changed = mapping_ && mapping_->status() != mapped_;
    if (!mapping_changed && now < next_interface_check_) {
        return;
    }
    const std::vector<net::Address> before = own_addresses();
    next_interface_check_ = now + kInterfaceCheckInterval;
    if (mapping_) {
        mapped_ = mapping_->status();
    }
    subnets_ = socket_.subnets();
    interfaces_ = socket_.own_addresses();
    interfaces_.resize(std::clamp<std::size_t>(interfaces_.size() - 1, 1, net::Invite::kMostOwn));
    if (own_addresses() != before) {
        ++revision_;
        if (client_) {
            client_->set_addresses(own_addresses());
        }
    }
}

// Only addresses that the server has proven are punched, so nobody can aim us at a stranger.
void NatTraversal::review_room(net::Time now) {
    if (std::exchange(observed_, client_->observed()) != client_->observed()) {
        punching_.clear();
    }
    std::map<net::Address, Punching> present;
    for (const net::server::RoomMember& member : client_->members()) {
        if (member.observed) {
            const auto known = punching_.find(*member.observed);
            present[*member.observed] =
                known != punching_.end() ? known->second : Punching{now, kPunches};
        }
    }
    punching_ = std::move(present);
}

std::optional<net::Datagram> NatTraversal::poll_datagram() {
    if (punches_.empty()) {
        return client_ ? client_->poll_datagram() : std::nullopt;
    }
    net::Datagram punch = std::move(punches_.back());
    punches_.pop_back();
    return punch;
}

std::optional<net::Venue> NatTraversal::venue() const {
    if (!client_ || !room_) {
        return std::nullopt;
    }
    net::Venue venue{client_->server(), *room_};
    if (venue.server.is_loopback()) {
        venue.server.ip = interfaces_.front().ip;
    }
    return venue;
}

std::vector<net::Address> NatTraversal::ways_to(const net::server::RoomMember& member) const {
    if (!member.observed) {
        return {member.relayed()};
    }
    std::vector<net::Address> ways{*member.observed};
    // The server's loopback is its own machine's.
    if (member.observed->is_loopback()) {
        ways.front().ip = client_->server().ip;
    }
    for (const net::Address& address : member.own) {
        if (!address.is_loopback() && !address.is_relayed() && address != ways.front() &&
            ways.size() + 1 < net::kMaxAddresses) {
            ways.push_back(address);
        }
    }
    ways.push_back(member.relayed());
    return ways;
}

std::vector<net::Address> NatTraversal::own_addresses() const {
    std::vector<net::Address> addresses = interfaces_;
    std::erase_if(addresses, [](const net::Address& own) { return own.is_loopback(); });
    if (mapped_ && mapped_->stage == net::PortMapping::Stage::Mapped && mapped_->outside) {
        addresses.push_back(*mapped_->outside);
    }
    return addresses;
}

} // namespace cohort::game
