#include "tests/net/support/address_knowledge.hpp"

#include "net/link/link.hpp"

namespace cohort::net {

void AddressKnowledge::start(const Address& address, std::span<const Address> known) {
    minds_at_[address] = minds_.size();
    Mind& mind = minds_.emplace_back();
    for (const Address& given : known) {
        mind.try_emplace(given, kLongAgo);
    }
}

void AddressKnowledge::hear(const Flight& flight) {
    Mind& hearer = minds_[minds_at_.at(flight.to)];
    hearer.try_emplace(flight.from, flight.arrives);
    const auto sender = minds_at_.find(flight.from);
    const bool has_room = kind_of(Service::Star, flight.bytes) == DatagramKind::Sealed ||
                          kind_of(Service::Session, flight.bytes) == DatagramKind::Reply;
    if (sender == minds_at_.end() || !has_room) {
        return;
    }
    for (const auto& [address, since] : minds_[sender->second]) {
        if (since <= flight.sent) {
            hearer.try_emplace(address, flight.arrives);
        }
    }
}

bool AddressKnowledge::could_meet(const Address& one, const Address& other) const {
    return minds_[minds_at_.at(one)].contains(other) || minds_[minds_at_.at(other)].contains(one);
}

} // namespace cohort::net
