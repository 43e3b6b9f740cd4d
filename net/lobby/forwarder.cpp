#include "net/lobby/forwarder.hpp"

#include <algorithm>

#include "net/link/handshake.hpp"

namespace cohort::net::lobby {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostRoutes = 2 * kMaxPeople;
// Anyone may call, and must not be able to fill this player's uplink.
constexpr Duration kForwardingCost = 10ms;
constexpr Duration kForwardingBurst = 2s;

} // namespace

void Forwarder::receive(Time now, const Datagram& datagram, std::span<const Address> gates) {
    using admission::Envelope;
    if (const auto envelope = Envelope::read(Envelope::Kind::ToCaller, datagram.bytes)) {
        pass_back(datagram.address, *envelope);
        return;
    }
    if (busy_until_ > now + kForwardingBurst || datagram.bytes.size() > Envelope::kMostBytes) {
        return;
    }
    const Route* route = route_for(datagram);
    if (route == nullptr) {
        return;
    }
    const Bytes bytes = encode(Envelope{Envelope::lead(Envelope::Kind::ToGate), route->name,
                                        locate_(datagram.address).nearby, datagram.bytes});
    for (const Address& gate : route->gate ? std::span{&*route->gate, 1} : gates) {
        busy_until_ = std::max(busy_until_, now) + kForwardingCost;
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
    const auto route = std::ranges::find(routes_, envelope.caller, &Route::name);
    if (route != routes_.end() && route->gate.value_or(gate) == gate) {
        route->gate = gate;
        outgoing_.push_back({route->caller, envelope.datagram});
    }
}

} // namespace cohort::net::lobby
