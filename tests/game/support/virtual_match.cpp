#include "tests/game/support/virtual_match.hpp"

#include <stdexcept>

#include "game/data/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

net::Address address_of_computer(int number) {
    return net::Address::loopback(static_cast<std::uint16_t>(number));
}

} // namespace

Plan scenario_plan(std::string_view scenario, int people) {
    Plan plan{.rules = engine::shipped_rules()};
    for (int person = 0; person < people; ++person) {
        engine::add_seat(plan.setup, engine::Controller::Person);
    }
    auto parsed = parse_scenario(scenario, *plan.rules);
    if (!parsed) {
        throw std::invalid_argument{parsed.error().message};
    }
    engine::use_scenario(plan.setup, std::move(*parsed));
    return plan;
}

VirtualMatch::VirtualMatch(const Plan& plan, Options options)
    : options_{std::move(options)}, network_{options_.seed, options_.link},
      entropy_{net::Entropy::from_seed(options_.seed)} {
    net::Roster roster{.options = options_.match, .welcome = encode(plan)};
    int number = 0;
    for (const engine::SeatSetup& seat : plan.setup.seats) {
        if (++number; seat.controller != engine::Controller::Person) {
            roster.bots.set(net::seat_at(number));
            continue;
        }
        computers_.push_back({.identity = net::Identity::generate(entropy_)});
        roster.players.push_back(
            {net::seat_at(number), computers_.back().identity.key, {address_of_computer(number)}});
    }
    for (number = 1; number <= std::ssize(computers_); ++number) {
        launch(number, {net::found_match(now_, local_peer(number), roster), plan});
    }
}

net::LocalPeer VirtualMatch::local_peer(int number) {
    return {.identity = (*this)[number].identity, .entropy = entropy_.fork()};
}

void VirtualMatch::launch(int number, Entry entry) {
    (*this)[number].peer =
        std::make_unique<Peer>(std::move(entry), options_.peer, [this] { return now_; });
}

void VirtualMatch::rejoin(int number, int through) {
    launch(number, {net::join_match(now_, local_peer(number), {{address_of_computer(through)}})});
}

int VirtualMatch::add_spectator(int through) {
    computers_.push_back({.identity = net::Identity::generate(entropy_)});
    const auto number = static_cast<int>(computers_.size());
    launch(number,
           {net::join_match(now_, local_peer(number),
                            {.addresses = {address_of_computer(through)}, .spectate = true})});
    return number;
}

void VirtualMatch::set_unplugged(int number, bool unplugged) {
    for (int other = 1; other <= std::ssize(computers_); ++other) {
        network_.set_cut(address_of_computer(number), address_of_computer(other), unplugged);
        network_.set_cut(address_of_computer(other), address_of_computer(number), unplugged);
    }
}

void VirtualMatch::serve_all() {
    while (auto flight = network_.poll(now_)) {
        if (const auto& peer = (*this)[flight->to.port].peer) {
            peer->receive({flight->from, std::move(flight->bytes)});
        }
    }
    const bool drawing = now_ >= next_frame_;
    next_frame_ += drawing ? kFrame : net::Duration{};
    for (int number = 1; number <= std::ssize(computers_); ++number) {
        Computer& computer = (*this)[number];
        if (!computer.peer) {
            continue;
        }
        for (net::Datagram& datagram : computer.peer->update()) {
            network_.send(now_, address_of_computer(number), std::move(datagram));
        }
        if (drawing) {
            computer.frame = computer.peer->frame();
            for (const Notice& notice : computer.frame.notices) {
                computer.notices.push_back(notice.text);
            }
            computer.chat.insert(computer.chat.end(), computer.frame.chat.begin(),
                                 computer.frame.chat.end());
        }
    }
}

bool VirtualMatch::run_until(const std::function<bool()>& done, net::Duration longest) {
    const net::Time end = now_ + longest;
    for (serve_all(); !done(); serve_all()) {
        if (now_ == end) {
            return false;
        }
        net::Time next = std::min({end, next_frame_, network_.next_deadline()});
        for (const Computer& computer : computers_) {
            next = computer.peer ? std::min(next, computer.peer->next_deadline()) : next;
        }
        now_ = std::max(now_, next);
    }
    return true;
}

void VirtualMatch::run_for(net::Duration duration) {
    std::ignore = run_until([] { return false; }, duration);
}

} // namespace cohort::game
