#include "game/online/lobby/saved_match_seats.hpp"

#include <algorithm>

#include "game/match/match.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {

using net::lobby::ReservedSeat;

std::vector<ReservedSeat> seats_in_save(const Plan& plan, const net::PublicKey& key,
                                        std::string_view name) {
    std::vector<ReservedSeat> places;
    int number = 0;
    for (const engine::SeatSetup& setup : plan.setup.seats) {
        const net::Seat seat = net::seat_at(++number);
        if (setup.controller == engine::Controller::Person) {
            places.push_back({seat, plan.resumed->keys[seat], setup.name});
        }
    }
    // The file may be a copy of another player's, so whoever saved it comes last.
    auto own = std::ranges::find(places, key, &ReservedSeat::key);
    if (own == places.end()) {
        own = std::ranges::find(places, name, &ReservedSeat::name);
    }
    if (own == places.end()) {
        own = std::ranges::find(places, to_net(plan.resumed->seat), &ReservedSeat::seat);
    }
    if (own != places.end()) {
        std::rotate(places.begin(), own, own + 1);
    }
    return places;
}

void name_saved_seats(engine::MatchSetup& setup, std::span<const ReservedSeat> places,
                      std::span<const net::Person> people) {
    for (const ReservedSeat& place : places) {
        const auto holder = std::ranges::find(people, place.seat, &net::Person::seat);
        setup.seats[net::number_of(place.seat) - 1].name =
            holder != people.end() ? holder->name : place.name;
    }
}

engine::MatchSetup with_players_first(engine::MatchSetup setup,
                                      std::span<const ReservedSeat> players) {
    std::vector<engine::SeatSetup> seats;
    for (const ReservedSeat& player : players) {
        seats.push_back(setup.seats[net::number_of(player.seat) - 1]);
    }
    std::ranges::copy_if(setup.seats, std::back_inserter(seats), [](const engine::SeatSetup& seat) {
        return seat.controller != engine::Controller::Person;
    });
    setup.seats = std::move(seats);
    return setup;
}

} // namespace cohort::game
