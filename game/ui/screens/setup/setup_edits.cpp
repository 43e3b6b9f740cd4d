#include "game/ui/screens/setup/setup_edits.hpp"

#include <algorithm>
#include <random>

#include "engine/core/seat.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

void rename_bots(engine::MatchSetup& setup) {
    if (setup.scenario) {
        return;
    }
    for (std::size_t place = 0; place < setup.seats.size(); ++place) {
        engine::SeatSetup& seat = setup.seats[place];
        if (seat.controller == engine::Controller::Bot) {
            seat.name = bot_name(place + 1, {seat.bot, seat.bot_script});
        }
    }
}

engine::SeatSetup* seat_wearing(engine::MatchSetup& setup, std::uint8_t colour) {
    const auto seat = std::ranges::find(setup.seats, colour, &engine::SeatSetup::colour);
    return seat == setup.seats.end() ? nullptr : &*seat;
}

void seat_bot(engine::MatchSetup& setup) {
    if (setup.seats.size() < engine::kMaxSeats) {
        add_bot(setup, {.name = "normal"});
        refit_map(setup, setup.seats.size() - 1);
        rename_bots(setup);
    }
}

void unseat_bot(engine::MatchSetup& setup, std::uint8_t colour) {
    const std::size_t seats_before = setup.seats.size();
    std::erase_if(setup.seats, [&](const engine::SeatSetup& seat) {
        return seat.colour == colour && seat.controller == engine::Controller::Bot;
    });
    refit_map(setup, seats_before);
    rename_bots(setup);
}

void set_bot(engine::MatchSetup& setup, std::uint8_t colour, BotScript script) {
    engine::SeatSetup* seat = seat_wearing(setup, colour);
    if (seat != nullptr && seat->controller == engine::Controller::Bot) {
        seat->bot = std::move(script.name);
        seat->bot_script = std::move(script.source);
        rename_bots(setup);
    }
}

void swap_colours(engine::MatchSetup& setup, std::uint8_t colour, std::uint8_t wanted) {
    for (engine::SeatSetup& seat : setup.seats) {
        if (seat.colour == colour) {
            seat.colour = wanted;
        } else if (seat.colour == wanted) {
            seat.colour = colour;
        }
    }
}

void set_victory(engine::MatchSetup& setup, engine::Victory victory) {
    if (victory == engine::Victory::Score && setup.time_limit_ticks == 0) {
        setup.time_limit_ticks = kUsualTimeLimitTicks;
    } else if (victory != engine::Victory::Score && setup.victory == engine::Victory::Score) {
        setup.time_limit_ticks = 0;
    }
    setup.victory = victory;
}

std::uint64_t fresh_seed() {
    constexpr std::uint64_t kSeedsToDraw = 1'000'000;
    return std::random_device{}() % kSeedsToDraw;
}

} // namespace cohort::game
