#include "net/virtual/network.hpp"

#include "net/wire/containers.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

constexpr Duration kUplinkQueue = 250ms;

constexpr auto kArrivesLater = [](const Flight& one, const Flight& other) {
    return one.arrives != other.arrives ? one.arrives > other.arrives : one.id > other.id;
};

} // namespace

VirtualNetwork::Direction& VirtualNetwork::direction(Host& host, const Address& to) {
    auto* found = find_by(host.directions, &Direction::to, to);
    return found != nullptr ? *found : host.directions.emplace_back(Direction{to});
}

bool VirtualNetwork::is_cut(const Address& from, const Address& to) const {
    const auto host = hosts_.find(from);
    return host != hosts_.end() &&
           std::ranges::any_of(host->second.directions,
                               [&](const Direction& way) { return way.to == to && way.cut; });
}

void VirtualNetwork::heal() {
    for (auto& [address, host] : hosts_) {
        host.directions.clear();
    }
}

void VirtualNetwork::send(Time now, const Address& from, Datagram datagram) {
    Host& host = hosts_[from];
    const std::size_t bytes = datagram.bytes.size() + kUdpOverheadBytes;
    host.traffic.sent_bytes += bytes;
    Time leaves = now;
    if (uplink_bits_per_second_ > 0) {
        if (host.busy_until > now + kUplinkQueue) {
            return;
        }
        const Duration on_wire(std::uint64_t{8'000'000} * bytes / uplink_bits_per_second_);
        leaves = host.busy_until = std::max(host.busy_until, now) + on_wire;
    }
    Direction& way = direction(host, datagram.address);
    if (way.cut) {
        return;
    }
    const auto copies = way.loss_model.roll(way.faults ? *way.faults : faults_, dice_);
    if (copies.count == 2) {
        launch({next_id_++, from, way.to, now, leaves + copies.delays[1], datagram.bytes});
    }
    if (copies.count > 0) {
        launch(
            {next_id_++, from, way.to, now, leaves + copies.delays[0], std::move(datagram.bytes)});
    }
}

void VirtualNetwork::launch(Flight flight) {
    flights_.push_back(std::move(flight));
    std::ranges::push_heap(flights_, kArrivesLater);
}

std::optional<Flight> VirtualNetwork::poll(Time now) {
    if (flights_.empty() || flights_.front().arrives > now) {
        return std::nullopt;
    }
    std::ranges::pop_heap(flights_, kArrivesLater);
    Flight flight = std::move(flights_.back());
    flights_.pop_back();
    hosts_[flight.to].traffic.received_bytes += flight.bytes.size() + kUdpOverheadBytes;
    return flight;
}

bool VirtualNetwork::drop(std::uint64_t id) {
    const bool found = std::erase_if(flights_, [&](const Flight& one) { return one.id == id; }) > 0;
    std::ranges::make_heap(flights_, kArrivesLater);
    return found;
}

VirtualNetwork::Traffic VirtualNetwork::traffic(const Address& host) const {
    const auto found = hosts_.find(host);
    return found != hosts_.end() ? found->second.traffic : Traffic{};
}

} // namespace cohort::net
