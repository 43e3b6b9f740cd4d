#include "game/match/virtual_peers.hpp"

#include <algorithm>

#include "net/connect/connect.hpp"
#include "net/star/hub_location.hpp"

namespace cohort::game {
namespace {

constexpr std::uint32_t kVirtualSubnet = 0x0a000000;
/// Time always moves on a little, so a peer that is due at once cannot hold the clock.
constexpr net::Duration kLeastStep{20};

net::Address address_of_computer(int number) {
    return {kVirtualSubnet + static_cast<std::uint32_t>(number), net::kDefaultPort};
}

int computer_at(const net::Address& address) {
    return static_cast<int>(address.ip - kVirtualSubnet);
}

} // namespace

VirtualPeers::VirtualPeers(const Plan& plan, Options options, Hooks hooks)
    : options_{std::move(options)}, hooks_{std::move(hooks)},
      network_{options_.seed, options_.link}, entropy_{net::Entropy::from_seed(options_.seed)} {
    net::Roster roster{.options = options_.match, .welcome = encode(plan)};
    int number = 0;
    for (const engine::SeatSetup& seat : plan.setup.seats) {
        if (++number; seat.controller != engine::Controller::Person) {
            roster.bots.set(net::seat_at(number));
            continue;
        }
        add_computer();
        roster.players.push_back(
            {net::seat_at(number), computers_.back().identity.key, {address_of_computer(number)}});
    }
    hub_ = net::star::hub_of(roster);
    for (number = 1; number <= size(); ++number) {
        launch(number,
               {net::found_match(now_, local_peer(number), roster), plan, true, roster.players});
    }
}

int VirtualPeers::add_computer() {
    computers_.push_back({.identity = net::Identity::generate(entropy_)});
    return size();
}

net::LocalPeer VirtualPeers::local_peer(int number) {
    return {.identity = computers_.at(number - 1).identity,
            .entropy = entropy_.fork(),
            .addresses = {address_of_computer(number)}};
}

void VirtualPeers::launch(int number, MatchEntry entry) {
    computers_.at(number - 1).peer =
        std::make_unique<Peer>(std::move(entry), options_.peer, [this] { return now_; });
}

void VirtualPeers::join(int number, std::span<const int> through, bool spectate) {
    net::JoinTarget target{.spectate = spectate, .hub = hub_};
    for (const int other : through) {
        target.addresses.push_back(address_of_computer(other));
    }
    launch(number, {net::join_match(now_, local_peer(number), std::move(target))});
}

void VirtualPeers::rejoin(int number, std::span<const int> through) {
    join(number, through, false);
}

int VirtualPeers::add_spectator(int through) {
    join(add_computer(), {&through, 1}, true);
    return size();
}

void VirtualPeers::set_cut(int from, int to, bool cut) {
    network_.set_cut(address_of_computer(from), address_of_computer(to), cut);
}

bool VirtualPeers::is_cut(int from, int to) const {
    return network_.is_cut(address_of_computer(from), address_of_computer(to));
}

bool VirtualPeers::run_until(net::Time end, const std::function<bool()>& done) {
    for (serve_all(); !done(); serve_all()) {
        if (now_ >= end) {
            return false;
        }
        net::Time next = network_.next_deadline();
        for (const Computer& computer : computers_) {
            next = computer.peer ? std::min(next, computer.peer->next_deadline()) : next;
        }
        now_ = std::min(std::max(next, now_ + kLeastStep), end);
    }
    return true;
}

void VirtualPeers::serve_all() {
    while (auto flight = network_.poll(now_)) {
        if (Peer* receiver = peer(computer_at(flight->to))) {
            receiver->receive({flight->from, std::move(flight->bytes)});
        }
    }
    for (int number = 1; number <= size(); ++number) {
        serve(number);
    }
}

void VirtualPeers::serve(int number) {
    std::vector<net::Datagram> outgoing;
    if (Peer* own = peer(number)) {
        outgoing = own->update();
    }
    if (hooks_.served) {
        hooks_.served(number);
    }
    for (net::Datagram& datagram : outgoing) {
        const int to = computer_at(datagram.address);
        const std::size_t bytes = datagram.bytes.size();
        const std::size_t flights_before = network_.in_flight().size();
        network_.send(now_, address_of_computer(number), std::move(datagram));
        if (hooks_.sent) {
            const auto flights = network_.in_flight();
            hooks_.sent(number, to, bytes,
                        flights.size() > flights_before
                            ? &*std::ranges::max_element(flights, {}, &net::Flight::id)
                            : nullptr);
        }
    }
}

} // namespace cohort::game
