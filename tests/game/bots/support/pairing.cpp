#include "tests/game/bots/support/pairing.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <span>

#include <fmt/core.h>

#include "engine/sim/start.hpp"
#include "tests/game/bots/support/story.hpp"

namespace cohort::game {
namespace {

constexpr std::int32_t kStorySeconds = 120;
constexpr engine::Tick kScoreLimitTicks = 25 * 60 * engine::kTicksPerSecond;

std::size_t side_of(engine::Seat seat) {
    return (seat.number - 1U) % 2;
}

engine::MatchSetup setup_for(const Pairing& pairing, std::int32_t seed, bool swapped) {
    engine::MatchSetup setup{.seed = static_cast<std::uint64_t>(seed),
                             .map = pairing.maps[(seed - pairing.first_seed) % pairing.maps.size()],
                             .victory = pairing.victory};
    setup.time_limit_ticks = pairing.victory == engine::Victory::Score ? kScoreLimitTicks : 0;
    for (std::int32_t index = 0; index < 2 * pairing.team_size; ++index) {
        add_seat(setup, engine::Controller::Person).team =
            static_cast<std::uint8_t>(pairing.team_size > 1 ? 1 + index % 2 : 0);
    }
    draw_civilisations(setup, *pairing.rules);
    if (swapped && pairing.bots[0].name == pairing.bots[1].name) {
        for (std::size_t index = 0; index < setup.seats.size(); index += 2) {
            std::swap(setup.seats[index].civilisation, setup.seats[index + 1].civilisation);
        }
    }
    return setup;
}

void enter(Standings::Entrant& entrant, const BotMatch& match, engine::Seat seat) {
    const BotMatch::Record& record = match.records[seat];
    entrant.wins += match.won(seat) ? 1 : 0;
    ++entrant.played;
    entrant.most_idle_percent = std::max(entrant.most_idle_percent, record.idle_percent());
    entrant.most_orders_in_a_minute =
        std::max(entrant.most_orders_in_a_minute, record.most_orders_in_a_minute);
    const double struck = minutes_of(record.first_struck);
    if (struck > 0 &&
        (entrant.earliest_strike_minute == 0 || struck < entrant.earliest_strike_minute)) {
        entrant.earliest_strike_minute = struck;
    }
}

void play_match(const Pairing& pairing, std::int32_t seed, bool swapped, Standings& standings) {
    const std::clock_t began = std::clock();
    BotMatch match{start_world(pairing.rules, setup_for(pairing, seed, swapped))};
    const engine::World& world = match.world;
    const auto seats = world.setup->taken_seats();
    const auto bot_at = [&](engine::Seat seat) { return side_of(seat) ^ (swapped ? 1U : 0U); };
    for (const engine::Seat seat : seats) {
        match.seat(seat, pairing.bots[bot_at(seat)]);
    }
    for (std::int32_t left = pairing.minutes * 60; left > 0 && !world.course.outcome.over();
         left -= kStorySeconds) {
        match.run_seconds(std::min(left, kStorySeconds));
        for (const engine::Seat seat : seats.first(pairing.story ? seats.size() : 0)) {
            tell_story(world, seat);
        }
    }
    const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    fmt::print("seed {} {}: {:.1f} min, {:.1f} s of CPU, peak {} units\n", seed,
               engine::kMapTypeIds[static_cast<std::size_t>(world.setup->map)],
               minutes_of(world.tick), seconds, world.course.peak_units);
    for (const engine::Seat seat : seats) {
        const std::string& civilisation =
            (*world.rules)[world.players[seat].advancement.civilisation].id;
        tell_record(match, seat, pairing.bots[bot_at(seat)].name + " " + civilisation);
        enter(standings.bots[bot_at(seat)], match, seat);
        enter(standings.sides[side_of(seat)], match, seat);
        enter(standings.civilisations[civilisation], match, seat);
        standings.faults += match.records[seat].fault.empty() ? 0 : 1;
    }
    std::fflush(stdout);
    ++standings.matches;
    standings.ended += world.course.outcome.over() ? 1 : 0;
    standings.faults += world.course.peak_units > world.setup->max_units ? 1 : 0;
    standings.minutes.push_back(minutes_of(world.tick));
    standings.processor_seconds += seconds;
}

void tell_standings(const Pairing& pairing, const Standings& standings) {
    const auto minutes_at = [&](std::size_t percent) {
        return standings.minutes[(standings.minutes.size() - 1) * percent / 100];
    };
    fmt::print("== {} {} : {} {}; seats {} : {}; {} of {} ended; minutes {:.0f}, {:.0f}, {:.0f} "
               "(10%, half, 90%); {:.1f} s of CPU for 30 min\n==",
               pairing.bots[0].name, standings.bots[0].wins, standings.bots[1].wins,
               pairing.bots[1].name, standings.sides[0].wins, standings.sides[1].wins,
               standings.ended, standings.matches, minutes_at(10), minutes_at(50), minutes_at(90),
               standings.processor_seconds_for_30_minutes());
    for (const auto& [civilisation, entrant] : standings.civilisations) {
        fmt::print(" {} {}/{}", civilisation, entrant.wins, entrant.played);
    }
    fmt::print("\n");
}

} // namespace

double Standings::processor_seconds_for_30_minutes() const {
    return processor_seconds * 30 / std::accumulate(minutes.begin(), minutes.end(), 0.0);
}

Standings play(const Pairing& pairing) {
    Standings standings;
    for (std::int64_t seed = pairing.first_seed; seed <= pairing.last_seed; ++seed) {
        play_match(pairing, static_cast<std::int32_t>(seed), false, standings);
        if (pairing.swap) {
            play_match(pairing, static_cast<std::int32_t>(seed), true, standings);
        }
    }
    std::ranges::sort(standings.minutes);
    tell_standings(pairing, standings);
    return standings;
}

} // namespace cohort::game
