#include "engine/victory/victory.hpp"

#include "engine/combat/deaths.hpp"
#include "engine/state/world.hpp"
#include "engine/victory/score.hpp"

namespace cohort::engine {
namespace {

using Cause = Outcome::Cause;

constexpr Tick kJudgingPeriodTicks = 10;

/// What a seat has left to play on with.
struct Remnant {
    bool units = false;
    bool soldiers = false;
    bool builders = false;
    bool king = false;
    bool buildings = false; ///< Walls, fields and foundations apart.
    bool vital = false;
    bool vital_site = false;
};

PerSeat<Remnant> take_census(const World& world) {
    PerSeat<Remnant> census;
    for (const Unit& unit : world.units) {
        Remnant& remnant = census[unit.owner];
        remnant.units = true;
        remnant.soldiers |= world.kind(unit).temper == Temper::Soldier;
        remnant.builders |= world.stats(unit).work_percent > 0;
        remnant.king |= unit.kind == world.rules->victory.king;
    }
    for (const Building& building : world.buildings) {
        const BuildingKind& kind = world.kind(building);
        Remnant& remnant = census[building.owner];
        remnant.buildings |= building.finished() && !kind.wall && !kind.deposit;
        (building.finished() ? remnant.vital : remnant.vital_site) |= kind.vital;
    }
    return census;
}

/// A seat that has had a town cannot hide its last villager: without a vital building it falls at
/// once, or after a last stand if it has soldiers or is rebuilding.
bool is_conquered(Player& player, const Remnant& remnant, Tick now) {
    if (!player.settled) {
        return !remnant.units && !remnant.buildings;
    }
    if (remnant.vital) {
        player.falls_at = 0;
        return false;
    }
    if (player.falls_at == 0) {
        player.falls_at = now + kLastStandTicks;
    }
    return now >= player.falls_at ||
           !(remnant.soldiers || (remnant.builders && remnant.vital_site));
}

SeatSet seats_playing(const World& world) {
    SeatSet seats;
    for (const Seat seat : kPlayerSeats) {
        if (world.players[seat].playing()) {
            seats.insert(seat);
        }
    }
    return seats;
}

void end_match(World& world, Cause cause, SeatSet winners, Events& events) {
    world.course.outcome = {cause, winners, world.tick + 1};
    events.push_back({.type = EventType::MatchEnded});
}

void raze_seat(World& world, Seat seat, Events& events) {
    for (const Unit& unit : world.units) {
        if (unit.owner == seat) {
            kill_unit(world, unit.id, kNature, events);
        }
    }
    for (const Building& building : world.buildings) {
        if (building.owner == seat) {
            destroy_building(world, building.id, kNature, events);
        }
    }
}

/// `fallen` have just left the match, which is over if the rest are one team or none.
void settle(World& world, SeatSet fallen, Cause cause, Events& events) {
    const SeatSet playing = seats_playing(world);
    SeatSet last_team;
    for (const Seat seat : kPlayerSeats) {
        last_team = playing.contains(seat) ? world.allies(seat) : last_team;
    }
    const bool decided = (playing - last_team).empty() && !(fallen - last_team).empty();
    if (decided && world.setup->victory != Victory::None) {
        return end_match(world, cause, last_team, events);
    }
    for (const Seat seat : kPlayerSeats) {
        if (fallen.contains(seat)) {
            raze_seat(world, seat, events);
        }
    }
}

void take_out(World& world, Seat seat, Standing standing, Events& events) {
    world.players[seat].standing = standing;
    world.players[seat].falls_at = 0;
    events.push_back(
        {.type = standing == Standing::Resigned ? EventType::Resigned : EventType::Defeated,
         .seat = seat});
}

void judge_seats(World& world, Events& events) {
    const PerSeat<Remnant> census = take_census(world);
    SeatSet fallen;
    Cause cause = Cause::Conquest;
    for (const Seat seat : kPlayerSeats) {
        Player& player = world.players[seat];
        const bool kingless = player.crowned && !census[seat].king;
        if (player.playing() && (kingless || is_conquered(player, census[seat], world.tick))) {
            take_out(world, seat, Standing::Defeated, events);
            fallen.insert(seat);
            cause = kingless ? Cause::Regicide : cause;
        }
    }
    if (!fallen.empty()) {
        settle(world, fallen, cause, events);
    }
}

/// The wonder that has stood longest wins; wonders of the same tick win together.
void judge_wonders(World& world, Events& events) {
    SeatSet winners;
    Tick earliest = world.tick + 1;
    for (const Building& building : world.buildings) {
        if (const std::optional<Tick> wins_at = wonder_wins_at(world, building);
            wins_at && *wins_at <= earliest) {
            winners = (*wins_at == earliest ? winners : SeatSet{}) | world.allies(building.owner);
            earliest = *wins_at;
        }
    }
    if (!winners.empty()) {
        end_match(world, Cause::Wonder, winners, events);
    }
}

/// Of the teams still playing, those with the best mean score.
SeatSet best_teams(const World& world) {
    const PerSeat<Score> scores = score_seats(world);
    SeatSet winners;
    std::int64_t best = -1;
    for (const Seat seat : kPlayerSeats) {
        if (!world.players[seat].playing()) {
            continue;
        }
        std::int64_t sum = 0;
        std::int64_t members = 0;
        for (const Seat ally : kPlayerSeats) {
            sum += world.allies(seat).contains(ally) ? scores[ally].total() : 0;
            members += world.allies(seat).contains(ally) ? 1 : 0;
        }
        if (const std::int64_t mean = sum / members; mean >= best) {
            winners = (mean == best ? winners : SeatSet{}) | world.allies(seat);
            best = mean;
        }
    }
    return winners;
}

} // namespace

void judge_victory(World& world, Events& events) {
    const MatchSetup& setup = *world.setup;
    const Outcome& outcome = world.course.outcome;
    if (setup.victory == Victory::None || outcome.over()) {
        return;
    }
    if ((world.tick + 1) % kJudgingPeriodTicks == 0) {
        judge_seats(world, events);
    }
    if (setup.victory == Victory::Wonder && !outcome.over()) {
        judge_wonders(world, events);
    }
    if (setup.time_limit_ticks > 0 && world.tick + 1 >= setup.time_limit_ticks && !outcome.over()) {
        end_match(world, Cause::Score, best_teams(world), events);
    }
}

void resign(World& world, Seat seat, Events& events) {
    take_out(world, seat, Standing::Resigned, events);
    settle(world, SeatSet::of(seat), Cause::Conquest, events);
}

std::optional<Tick> wonder_wins_at(const World& world, const Building& building) {
    if (world.setup->victory != Victory::Wonder || !world.kind(building).wonder ||
        !building.finished() || !world.players[building.owner].playing()) {
        return std::nullopt;
    }
    return building.finished_at + world.rules->victory.wonder_ticks;
}

} // namespace cohort::engine
