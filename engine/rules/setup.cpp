#include "engine/rules/setup.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/random.hpp"
#include "engine/rules/rules.hpp"

namespace cohort::engine {

std::int32_t MatchSetup::units_per_seat() const {
    return max_units / std::max(1, static_cast<std::int32_t>(seats.size()));
}

SeatSetup& add_seat(MatchSetup& setup, Controller controller) {
    SeatSetup seat;
    seat.name = "Player " + std::to_string(setup.seats.size() + 1);
    seat.controller = controller;
    while (std::ranges::find(setup.seats, seat.colour, &SeatSetup::colour) != setup.seats.end()) {
        ++seat.colour;
    }
    return setup.seats.emplace_back(std::move(seat));
}

void use_scenario(MatchSetup& setup, Scenario scenario) {
    setup.victory = scenario.victory;
    setup.time_limit_ticks = scenario.time_limit_ticks;
    setup.reveal = scenario.reveal;
    while (setup.seats.size() < scenario.seats.size()) {
        add_seat(setup, Controller::Nobody);
    }
    for (std::size_t index = 0; index < scenario.seats.size(); ++index) {
        const ScenarioSeat& wanted = scenario.seats[index];
        SeatSetup& seat = setup.seats[index];
        if (!wanted.name.empty() && seat.controller != Controller::Person) {
            seat.name = wanted.name;
        }
        if (wanted.civilisation) {
            seat.civilisation = wanted.civilisation;
        }
        if (wanted.team != 0) {
            seat.team = wanted.team;
        }
    }
    setup.scenario = std::move(scenario);
}

void draw_civilisations(MatchSetup& setup, const Rules& rules) {
    Random random{setup.seed};
    for (SeatSetup& seat : setup.seats) {
        if (seat.civilisation || rules.civilisations.size() == 0) {
            continue;
        }
        std::vector<CivilisationId> rarest;
        std::ptrdiff_t fewest = kMaxSeats;
        for (const Civilisation& civilisation : rules.civilisations) {
            const CivilisationId id = rules.civilisations.id_of(civilisation);
            const auto taken = std::ranges::count(setup.seats, id, &SeatSetup::civilisation);
            if (taken < fewest) {
                fewest = taken;
                rarest.clear();
            }
            if (taken == fewest) {
                rarest.push_back(id);
            }
        }
        const std::int32_t drawn = random.below(static_cast<std::int32_t>(rarest.size()));
        seat.civilisation = rarest[static_cast<std::size_t>(drawn)];
    }
}

} // namespace cohort::engine
