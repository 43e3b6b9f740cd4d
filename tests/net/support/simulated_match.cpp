#include "tests/net/support/simulated_match.hpp"

#include "net/connect/connect.hpp"
#include "net/star/hub_location.hpp"
#include "net/wire/serial.hpp"

#include <stdexcept>

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr int kSpectatorIdentity = kMaxSeats + 1;
constexpr int kMostStepsAtOneTime = 10'000;

} // namespace

const Identity& SimulatedMatch::identity(int number) {
    static const auto identities = [] {
        std::array<Identity, kSpectatorIdentity + 1> all;
        Entropy entropy = Entropy::from_seed(0);
        std::ranges::generate(all, [&] { return Identity::generate(entropy); });
        return all;
    }();
    return identities.at(number);
}

SimulatedMatch::SimulatedMatch(MatchPlan plan)
    : plan_{std::move(plan)}, dice_{plan_.seed}, network_{dice_.next(), plan_.faults} {
    Roster roster{.match = dice_.next() | 1,
                  .bots = plan_.bots,
                  .options = plan_.options,
                  .pass_key = plan_.issuer ? std::optional{plan_.issuer->key()} : std::nullopt,
                  .welcome = plan_.welcome};
    for (int number = 1; number <= plan_.peers; ++number) {
        SimulatedPeer& founder = add_process();
        founder.seat = seat_at(number);
        founder.mine = {founder.seat};
        seats_[founder.seat] = &founder;
        players_.set(founder.seat);
        roster.players.push_back({founder.seat, identity(number).key, {founder.address}});
    }
    first_hub_ = star::hub_of(roster);
    if (plan_.options.on_server) {
        address_knowledge_.start(first_hub_->address, {});
        server_ =
            std::make_unique<star::Hub>(now_, identity(0), new_entropy(), star::charter_of(roster));
    }
    std::vector<Address> known = addresses_of(players_);
    if (first_hub_) {
        known.push_back(first_hub_->address);
    }
    for (SimulatedPeer& founder : processes_) {
        address_knowledge_.start(founder.address, known);
        founder.owned_session =
            found_match(founder.local(now_), local_peer(identity(number_of(founder.seat))), roster);
    }
}

Address SimulatedMatch::new_address() {
    return Address::loopback(next_port_++);
}

SimulatedPeer& SimulatedMatch::add_process() {
    const double drift = plan_.clock_drift * static_cast<double>(dice_.between(-1000, 1000)) / 1000;
    SimulatedPeer& process =
        processes_.emplace_back(history_, new_address(), dice_.between(0s, 100h), drift);
    process.world.ballast = plan_.ballast;
    return process;
}

// Keys and ids steer nothing, so all seeds share them and a long run can remember its key
// exchanges.
Entropy SimulatedMatch::new_entropy() {
    std::ignore = dice_.next(); // The seeds that the tests keep count on this draw.
    return Entropy::from_seed(~++entropies_);
}

LocalPeer SimulatedMatch::local_peer(const Identity& identity) {
    return {.identity = identity,
            .entropy = new_entropy(),
            .continue_alone_after = plan_.continue_alone_after,
            .flaw = plan_.flaw};
}

std::vector<Address> SimulatedMatch::addresses_of(SeatSet seats) {
    std::vector<Address> addresses;
    for (const Seat seat : seats& players_) {
        addresses.push_back(peer(seat).address);
    }
    return addresses;
}

/// What an `Inquiry` at those seats would find.
JoinTarget SimulatedMatch::way_in(SeatSet through) {
    JoinTarget target{.addresses = addresses_of(through), .hub = first_hub_};
    for (const Seat seat : first_hub_ ? through& players_ : SeatSet{}) {
        if (peer(seat).playing()) {
            const StarStatus star = *status(seat).star;
            const Address hub = star.hub == seat ? peer(seat).address : star.address;
            target.key = identity(number_of(seat)).key;
            target.hub = star.hub == Seat::None
                             ? HubLocation{hub}
                             : HubLocation::of(hub, identity(number_of(star.hub)).key);
        }
    }
    return target;
}

SimulatedPeer& SimulatedMatch::join(const Identity& identity, JoinTarget target) {
    SimulatedPeer& process = add_process();
    std::vector<Address> known = target.addresses;
    if (target.hub) {
        known.push_back(target.hub->address);
    }
    address_knowledge_.start(process.address, known);
    process.owned_session =
        join_match(process.local(now_), local_peer(identity), std::move(target));
    return process;
}

SimulatedPeer& SimulatedMatch::restart(Seat seat, SeatSet through) {
    crash(seat);
    SimulatedPeer& process = join(identity(number_of(seat)), way_in(through - SeatSet{seat}));
    process.seat = seat;
    return *(seats_[seat] = &process);
}

SimulatedPeer& SimulatedMatch::spectate(SeatSet through,
                                        const std::optional<PassIssuer>& admitted_by,
                                        const std::string& name) {
    JoinTarget target = way_in(through);
    target.spectate = true;
    target.name = name;
    if (admitted_by) {
        target.pass = admitted_by->issue(identity(kSpectatorIdentity).key);
    }
    return join(identity(kSpectatorIdentity), std::move(target));
}

SessionStatus SimulatedMatch::status(const SimulatedPeer& peer) const {
    return peer.session().status(peer.local(now_));
}

Bytes SimulatedMatch::unique_command(std::size_t bytes) {
    Bytes command;
    Writer{command}.fixed(++commands_given_);
    command.resize(std::max(bytes, command.size()), command.front());
    return command;
}

bool SimulatedMatch::give(Seat seat, std::size_t bytes) {
    return give(peer(seat), seat, unique_command(bytes));
}

bool SimulatedMatch::give(SimulatedPeer& giver, Seat seat, Bytes command) {
    const auto number = giver.session().give(giver.local(now_), seat, command);
    if (number && seat == giver.seat) {
        giver.owed.push_back({seat, *number, std::move(command)});
    }
    return number.has_value();
}

void SimulatedMatch::cut(Seat from, Seat to, bool cut) {
    network_.set_cut(address_of(from), address_of(to), cut);
}

Address SimulatedMatch::address_of(Seat seat) {
    return seat == Seat::None ? first_hub_->address : peer(seat).address;
}

void SimulatedMatch::crash(Seat seat) {
    if (seat == Seat::None) {
        server_.reset();
    } else {
        peer(seat).crashed = true;
    }
}

void SimulatedMatch::freeze(Seat seat, Duration duration) {
    (seat == Seat::None ? server_frozen_until_ : peer(seat).frozen_until) = now_ + duration;
}

void SimulatedMatch::move(Seat seat) {
    const Address former = std::exchange(peer(seat).address, new_address());
    address_knowledge_.move(former, peer(seat).address);
}

void SimulatedMatch::partition(SeatSet side) {
    for (const Seat inside : side& players_) {
        for (const Seat outside : players_ - side) {
            cut(inside, outside);
            cut(outside, inside);
        }
        if (server_) {
            cut(inside, Seat::None);
            cut(Seat::None, inside);
        }
    }
}

void SimulatedMatch::run_for(Duration duration) {
    const Time end = now_ + duration;
    deadlines_.clear();
    for (const SimulatedPeer& process : processes_) {
        deadlines_.push_back(process.next_deadline(now_));
    }
    for (int steps = 0;; ++steps) {
        const auto first = std::ranges::min_element(deadlines_);
        const Time next = std::min({*first, server_deadline(), network_.next_deadline()});
        if (next > end) {
            break;
        }
        steps = next > now_ ? 0 : steps;
        if (steps > kMostStepsAtOneTime) {
            throw std::logic_error{"a session keeps asking to be updated at once"};
        }
        now_ = std::max(now_, next);
        if (next == *first) {
            step(first - deadlines_.begin());
        } else if (next == server_deadline()) {
            step_server();
        } else {
            deliver();
        }
    }
    now_ = end;
}

Time SimulatedMatch::server_deadline() const {
    if (!server_) {
        return kNever;
    }
    return std::max(server_inbox_.empty() ? server_->next_deadline() : kLongAgo,
                    server_frozen_until_);
}

void SimulatedMatch::step_server() {
    for (const Datagram& datagram : std::exchange(server_inbox_, {})) {
        server_->receive(now_, datagram);
    }
    if (now_ >= server_->next_deadline()) {
        server_->update(now_);
    }
    while (auto datagram = server_->poll_datagram()) {
        send(address_of(Seat::None), std::move(*datagram));
    }
    if (server_->finished()) {
        server_.reset();
    }
}

void SimulatedMatch::send(const Address& from, Datagram datagram) {
    if (datagram.bytes.size() + kRelayOverheadBytes > kMaxDatagramBytes) {
        throw std::logic_error{"a session sent an oversized datagram"};
    }
    network_.send(now_, from, std::move(datagram));
}

void SimulatedMatch::deliver() {
    auto flight = network_.poll(now_);
    if (tap) {
        tap(*flight);
    }
    if (server_ && flight->to == address_of(Seat::None)) {
        address_knowledge_.hear(*flight);
        server_inbox_.push_back({flight->from, std::move(flight->bytes)});
        return;
    }
    const auto process = std::ranges::find(processes_, flight->to, &SimulatedPeer::address);
    if (process != processes_.end() && process->running()) {
        if (first_hub_) {
            address_knowledge_.hear(*flight);
        }
        process->inbox.push_back({flight->from, std::move(flight->bytes)});
        deadlines_[process - processes_.begin()] = std::max(now_, process->frozen_until);
    }
}

void SimulatedMatch::step(std::size_t index) {
    SimulatedPeer& process = processes_[index];
    process.step(now_);
    while (auto datagram = process.session().poll_datagram()) {
        send(process.address, std::move(*datagram));
    }
    deadlines_[index] = process.next_deadline(now_);
}

bool SimulatedMatch::run_until(const std::function<bool()>& done, Duration limit) {
    for (const Time end = now_ + limit; !done(); run_for(10ms)) {
        if (now_ >= end) {
            return false;
        }
    }
    return true;
}

} // namespace cohort::net
