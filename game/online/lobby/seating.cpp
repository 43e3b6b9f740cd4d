#include "game/online/lobby/seating.hpp"

#include <algorithm>
#include <ranges>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "net/wire/serial.hpp"

namespace cohort::game {
namespace {

using engine::Controller;
using engine::SeatSetup;

constexpr std::size_t kMostSeats = net::kMaxSeats;

/// A `SeatChoice` as it travels.
struct ChoiceOnWire {
    std::optional<std::uint8_t> colour;
    std::optional<std::uint8_t> civilisation;
    std::optional<std::uint8_t> team;

    void fields(auto& wire) { wire(colour, civilisation, team); }
};

void add_persons_seat(engine::MatchSetup& setup) {
    const std::size_t place = count_peoples_seats(setup);
    if (setup.scenario && place < setup.seats.size() &&
        setup.seats[place].controller == Controller::Nobody) {
        setup.seats[place].controller = Controller::Person;
        return;
    }
    engine::add_seat(setup, Controller::Person);
    std::rotate(setup.seats.begin() + place, setup.seats.end() - 1, setup.seats.end());
    refit_map(setup, setup.seats.size() - 1);
}

} // namespace

std::size_t count_players(std::span<const net::Person> people) {
    return people.size() - std::ranges::count(people, net::Seat::None, &net::Person::seat);
}

std::size_t count_peoples_seats(const engine::MatchSetup& setup) {
    const auto other = std::ranges::find_if(
        setup.seats, [](const SeatSetup& seat) { return seat.controller != Controller::Person; });
    return other - setup.seats.begin();
}

net::SeatSet seats_without(const engine::MatchSetup& setup, std::span<const net::Person> people) {
    net::SeatSet seats;
    for (int number = 1; number <= std::ssize(setup.seats); ++number) {
        const net::Seat seat = net::seat_at(number);
        seats.set(seat, std::ranges::count(people, seat, &net::Person::seat) == 0);
    }
    return seats;
}

std::size_t room_to_grow(const engine::MatchSetup& setup) {
    if (!setup.scenario) {
        return count_peoples_seats(setup) + kMostSeats - setup.seats.size();
    }
    return std::ranges::find(setup.seats, Controller::Bot, &SeatSetup::controller) -
           setup.seats.begin();
}

void reseat(engine::MatchSetup& setup, std::span<const net::Person> before,
            std::span<const net::Person> people, bool fixed_seats, std::size_t kept_open) {
    // Last first, so that the seats still to be looked at stay where they were.
    for (const net::Person& person : std::views::reverse(before)) {
        const bool gone = std::ranges::find(people, person.id, &net::Person::id) == people.end();
        if (gone && person.seat != net::Seat::None && !setup.scenario) {
            const auto seat = setup.seats.begin() + net::number_of(person.seat) - 1;
            std::rotate(seat, seat + 1, setup.seats.begin() + count_peoples_seats(setup));
        }
    }
    const std::size_t players = count_players(people);
    if (!fixed_seats) {
        close_open_seats(setup, players + kept_open);
    }
    while (count_peoples_seats(setup) < players) {
        add_persons_seat(setup);
    }
    for (std::size_t open = players; open < count_peoples_seats(setup); ++open) {
        setup.seats[open].name = tr("Open seat");
    }
    for (const net::Person& person : people) {
        if (person.seat != net::Seat::None) {
            setup.seats[net::number_of(person.seat) - 1].name = person.name;
        }
    }
}

void close_open_seats(engine::MatchSetup& setup, std::size_t players) {
    for (std::size_t place = count_peoples_seats(setup); place-- > players;) {
        if (setup.scenario) {
            setup.seats[place].controller = Controller::Nobody;
            setup.seats[place].name = tr("Player {}", place + 1);
        } else {
            setup.seats.erase(setup.seats.begin() + place);
            refit_map(setup, setup.seats.size() + 1);
        }
    }
}

void grant(Plan& plan, std::span<const net::Person> people, net::Seat seat,
           const SeatChoice& choice) {
    std::vector<SeatSetup>& seats = plan.setup.seats;
    SeatSetup& own = seats[net::number_of(seat) - 1];
    if (choice.colour && *choice.colour < kMostSeats) {
        const auto holder = std::ranges::find(seats, *choice.colour, &SeatSetup::colour);
        if (holder == seats.end()) {
            own.colour = *choice.colour;
        } else if (seats_without(plan.setup, people)
                       .contains(net::seat_at(static_cast<int>(holder - seats.begin()) + 1))) {
            std::swap(own.colour, holder->colour);
        }
    }
    if (const auto wanted = choice.civilisation;
        wanted && (!*wanted || wanted->index < plan.rules->civilisations.size())) {
        own.civilisation = *wanted;
    }
    if (choice.team && *choice.team <= kMostSeats) {
        own.team = *choice.team;
    }
}

net::Bytes encode(const SeatChoice& choice) {
    ChoiceOnWire sent{.colour = choice.colour, .team = choice.team};
    if (choice.civilisation) {
        sent.civilisation = choice.civilisation->index;
    }
    return net::encode(sent);
}

SeatChoice decode_choice(net::ByteView bytes) {
    const ChoiceOnWire sent = net::decode<ChoiceOnWire>(bytes).value_or(ChoiceOnWire{});
    SeatChoice choice{.colour = sent.colour, .team = sent.team};
    if (sent.civilisation) {
        choice.civilisation = engine::CivilisationId{*sent.civilisation};
    }
    return choice;
}

} // namespace cohort::game
