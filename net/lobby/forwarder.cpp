#include "net/lobby/forwarder.hpp"

#include <algorithm>

#include "net/link/handshake.hpp"

namespace cohort::net::lobby {
namespace {

constexpr std::size_t kMostRoutes = 2 * kMaxPeople;

} // namespace

void Forwarder::receive(Time now, const Datagram& datagram, std::span<const Address> gates) {
    using admission::Envelope;
    if (const auto envelope = Envelope::read(Envelope::kToCaller, datagram.bytes)) {
        pass_back(datagram.address, *envelope);
        return;
    }
    if (!forwarding_.allows(now) || datagram.bytes.size() > Envelope::kMostBytes) {
        return;
    }
    const Route* route = route_for(datagram);
    if (route == nullptr) {
        return;
    }
    const Bytes bytes = encode(
        Envelope{Envelope::kToGate, route->name, locate_(datagram.address).nearby, datagram.bytes});
    for (const Address& gate : route->gate ? std::span{&*route->gate, 1} : gates) {
        forwarding_.charge(now);
        outgoing_.push_back({gate, bytes});
    }
}

Forwarder::Route* Forwarder::route_for(const Datagram& datagram) {
    const auto known = std::ranges::find(routes_, datagram.address, &Route::caller);
    const auto hello = read_hello(Service::Admission, datagram.bytes);
    if (!hello) {
        const bool sealed = kind_of(Service::Admission, datagram.bytes) == DatagramKind::Sealed;
        return sealed && known != routes_.end() && known->gate ? &*known : nullptr;
    }
    if (known != routes_.end() && known->dial == hello->link) {
        return &*known;
    }
    if (known != routes_.end()) {
        routes_.erase(known);
    } else if (routes_.size() == kMostRoutes) {
        routes_.pop_front();
    }
    return &routes_.emplace_back(Route{datagram.address, hello->link, entropy_.number()});
}

void Forwarder::pass_back(const Address& gate, const admission::Envelope& envelope) {
    auto* route = find_by(routes_, &Route::name, envelope.caller);
    if (route != nullptr && route->gate.value_or(gate) == gate) {
        route->gate = gate;
        outgoing_.push_back({route->caller, envelope.datagram});
    }
}

} // namespace cohort::net::lobby
