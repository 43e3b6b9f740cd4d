#pragma once

#include "net/connect/connect.hpp"
#include "net/lobby/guest.hpp"
#include "net/lobby/host.hpp"
#include "net/session/session.hpp"
#include "net/virtual/network.hpp"

#include <gmock/gmock.h>

#include <list>

namespace cohort::net::lobby {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

inline constexpr Address kHostAddress{0x0a000001, 28800};
inline constexpr Faults kBadLink{
    .delay = 40ms, .jitter = 20ms, .loss = 0.3, .duplication = 0.1, .reordering = 0.1};

/// The host's network is 10.x.x.x, and so is everyone else's.
inline CallerOrigin locate_at_home(const Address& address) {
    return {address.ip, address.is_loopback() || address.ip >> 24 == kHostAddress.ip >> 24};
}

inline Self someone(std::uint64_t seed, std::string name, std::string password = {}) {
    Entropy entropy = Entropy::from_seed(seed);
    return {.identity = Identity::generate(entropy),
            .entropy = entropy,
            .name = std::move(name),
            .password = std::move(password),
            .locate = locate_at_home};
}

inline Bytes noise(std::size_t size) {
    Dice dice{size};
    Bytes bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(dice.next()); });
    return bytes;
}

template <class Why>
bool ended_with(const Guest& guest, Why why) {
    const Why* outcome = guest.outcome() ? std::get_if<Why>(&*guest.outcome()) : nullptr;
    return outcome != nullptr && *outcome == why;
}

/// A host named Ann and her guests, on a bad link.
class Lobby : public testing::Test {
protected:
    Lobby() { open(someone(1, "Ann")); }

    void open(Self self, std::vector<ReservedSeat> places = {}) {
        const Access access = Access::draw(self.entropy, !self.password.empty(), false);
        reopen(std::move(self), access, std::move(places));
    }

    void reopen(Self self, const Access& access, std::vector<ReservedSeat> places = {}) {
        host_key = self.identity.key;
        host.emplace(std::move(self), Terms{.content = noise(3000)}, access, std::move(places));
        parties[kHostAddress] = &*host;
    }

    Guest& start_calling(Self self, Search search = {}, std::optional<Address> from = {}) {
        if (search.addresses.empty() && search.former_members.empty()) {
            search.addresses = {kHostAddress};
        }
        search.give_up_at = now + kLongestSearch;
        Guest& guest = guests.emplace_back(now, std::move(self), std::move(search));
        const auto number = static_cast<std::uint32_t>(guests.size());
        parties[from.value_or(Address{kHostAddress.ip + number, 5000})] = &guest;
        return guest;
    }

    Guest& call(Self self, Search search = {}, std::optional<Address> from = {}) {
        Guest& guest = start_calling(std::move(self), std::move(search), from);
        run_until([&] { return guest.outcome() || (guest.you() != 0 && host->all_settled()); });
        return guest;
    }

    Guest& arrive(const std::string& name, Search search = {}) {
        return call(someone(100 + guests.size(), name), std::move(search));
    }

    Address address_of(const Participant& participant) {
        return std::ranges::find_if(parties, [&](auto& at) { return at.second == &participant; })
            ->first;
    }

    void crash(const Participant& participant) { parties.erase(address_of(participant)); }

    void run_for(Duration length) {
        for (const Time end = now + length; now < end; now += 10ms) {
            while (auto flight = network.poll(now)) {
                deliver(flight->to, {flight->from, std::move(flight->bytes)});
            }
            for (const auto& [address, participant] : parties) {
                participant->update(now);
                while (auto datagram = participant->poll_datagram(now)) {
                    EXPECT_LE(datagram->bytes.size(), kMaxDatagramBytes);
                    network.send(now, address, std::move(*datagram));
                }
            }
            for (const auto& [address, session] : sessions) {
                session->update(now);
                while (auto datagram = session->poll_datagram()) {
                    network.send(now, address, std::move(*datagram));
                }
            }
        }
    }

    void deliver(const Address& to, const Datagram& datagram) {
        if (tap) {
            tap(to, datagram);
        }
        if (parties.contains(to)) {
            parties[to]->receive(now, datagram);
        }
        if (sessions.contains(to)) {
            sessions[to]->receive(now, datagram);
        }
    }

    void run_until(const std::function<bool()>& condition) {
        for (const Time end = now + 60s; !condition() && now < end;) {
            run_for(10ms);
        }
        EXPECT_TRUE(condition());
    }

    void found_session(const Participant& participant, const Self& self) {
        sessions[address_of(participant)] = found_match(
            now, {self.identity, Entropy::from_seed(sessions.size())}, *participant.roster());
    }

    std::function<void(const Address& to, const Datagram&)> tap;
    Time now{};
    VirtualNetwork network{7, kBadLink};
    std::optional<Host> host;
    PublicKey host_key{};
    std::list<Guest> guests;
    std::map<Address, Participant*> parties;
    std::map<Address, std::unique_ptr<Session>> sessions;
};

} // namespace cohort::net::lobby
